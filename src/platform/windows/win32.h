#pragma once

// Include this last: windows.h defines `near`, `far` and other common words.
#include "asset/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace mote {

/// In UTF-8, which the standard library's text for it is not.
inline std::string last_windows_error() {
    std::wstring words(1024, 0);
    words.resize(FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, GetLastError(), 0,
                                words.data(), static_cast<DWORD>(words.size()), nullptr));
    words.erase(words.find_last_not_of(L". \r\n") + 1);
    return text_of(words);
}

inline HANDLE handle_of(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);
}  // NOLINT(performance-no-int-to-ptr)

}  // namespace mote
