#pragma once

// Include this last: windows.h defines `near`, `far` and other common words.
#include <string>
#include <system_error>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace mote {

inline std::string last_windows_error() {
    return std::system_category().message(static_cast<int>(GetLastError()));
}

inline HANDLE handle_of(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);
}  // NOLINT(performance-no-int-to-ptr)

}  // namespace mote
