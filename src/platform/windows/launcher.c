/* mote.com. A shell does not wait for a program with windows, but it runs this one first, which does. */

#include <wchar.h>
#include <windows.h>

int main(void) {
    static wchar_t program[32768];
    const DWORD length = GetModuleFileNameW(NULL, program, ARRAYSIZE(program));
    if (length < 3) return 1;
    wcscpy(program + length - 3, L"exe");

    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started;
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started)) {
        static const char message[] = "mote: mote.exe must be in the same folder as mote.com\n";
        DWORD written = 0;
        WriteFile(startup.hStdError, message, sizeof message - 1, &written, NULL);
        return 1;
    }
    WaitForSingleObject(started.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(started.hProcess, &status);
    return (int)status;
}
