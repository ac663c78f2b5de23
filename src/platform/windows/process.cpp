#include "platform/process.h"

#include "platform/windows/win32.h"

namespace mote {
namespace {

/// By the rules with which a program's C library splits its command line.
std::wstring quoted_argument(const std::string& argument) {
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0;
    for (const Path wide = path_from(argument); const wchar_t letter : wide.native()) {
        if (letter == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L"\" ";
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::vector<std::string>& arguments, const Path& log) {
    std::wstring line;
    for (const std::string& argument : arguments) line += quoted_argument(argument);
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    HANDLE input = nullptr;
    if (CreatePipe(&startup.hStdInput, &input, &inherited, 0) == 0) return failure(last_windows_error());
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0);
    startup.hStdOutput = startup.hStdError = CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited,
                                                         CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);

    PROCESS_INFORMATION started{};
    const bool runs = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr,
                                     &startup, &started) != 0;
    const std::string cause = last_windows_error();
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdError);
    CloseHandle(runs ? started.hThread : input);
    if (!runs) return failure(cause);
    return std::unique_ptr<Process>(
        new Process(reinterpret_cast<std::intptr_t>(started.hProcess), reinterpret_cast<std::intptr_t>(input)));
}

Process::~Process() {
    if (id_ == 0) return;
    TerminateProcess(handle_of(id_), 1);
    static_cast<void>(finish());
}

bool Process::write(std::string_view bytes) const {
    DWORD count = 0;
    return WriteFile(handle_of(input_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0;
}

bool Process::finish() {
    CloseHandle(handle_of(input_));
    WaitForSingleObject(handle_of(id_), INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(handle_of(id_), &status);
    CloseHandle(handle_of(id_));
    id_ = 0;
    return status == 0;
}

}  // namespace mote
