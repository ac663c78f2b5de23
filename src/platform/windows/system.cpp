#include "platform/system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <stb_truetype.h>

#include <utility>

#include "platform/windows/win32.h"
// These need windows.h.
#include <shellapi.h>

namespace mote {
namespace {

Path folder_in(const char* variable) {
    const Path folder = path_in_environment(variable);
    return folder.empty() ? "." : folder;
}

/// A file or a folder, with no right to read or write it.
HANDLE open_for_asking(const Path& path) {
    return CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

/// The file that a link leads to, which is the one to replace.
Path target_of(const Path& path) {
    HANDLE file = open_for_asking(path);
    if (file == INVALID_HANDLE_VALUE) return path;
    std::wstring name(32768, 0);
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    CloseHandle(file);
    return name.empty() ? path : Path(name);
}

/// A game or a virus scanner may hold the old file open for a moment.
bool put_in_place(const Path& draft, const Path& path) {
    for (int tries = 1;
         MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0; ++tries) {
        if (tries == 10) return false;
        Sleep(50);
    }
    return true;
}

bool is_redirected(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    // A program with windows gets no console of its own, so it borrows that of whatever started it.
    const bool has_output = is_redirected(STD_OUTPUT_HANDLE);
    const bool has_errors = is_redirected(STD_ERROR_HANDLE);
    if (!(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
        if (!has_output) std::freopen("CONOUT$", "w", stdout);
        if (!has_errors) std::freopen("CONOUT$", "w", stderr);
    }
    if (has_output) _setmode(_fileno(stdout), _O_BINARY);
    // With nowhere to print, printing would throw.
    for (std::FILE* stream : {stdout, stderr}) {
        if (_fileno(stream) < 0) std::freopen("NUL", "w", stream);
    }

    // Otherwise an ffmpeg.exe among downloaded effects would be run before the one on the PATH.
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");

    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        const std::u8string text = Path(wide[i]).u8string();
        arguments.emplace_back(text.begin(), text.end());
    }
    LocalFree(wide);
    return arguments;
}

void alert_if_unseen(std::string_view message) {
    if (GetConsoleWindow() == nullptr && GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_PIPE &&
        GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_DISK)
        MessageBoxW(nullptr, path_from(message).c_str(), L"Mote", MB_ICONERROR);
}

Result<void> write_file(const Path& named, std::string_view bytes) {
    const Path path = target_of(named);
    const Path draft = Path(path) += fmt::format(".{}.tmp", GetCurrentThreadId());
    HANDLE file = CreateFileW(draft.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return failure(last_windows_error());
    DWORD count = 0;
    const bool written = WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
                         count == bytes.size() && FlushFileBuffers(file) != 0;
    Result<void> result = written ? Result<void>() : failure(last_windows_error());
    CloseHandle(file);
    if (result && !put_in_place(draft, path)) result = failure(last_windows_error());
    if (!result) DeleteFileW(draft.c_str());
    return result;
}

std::optional<FileId> file_id(const Path& path) {
    HANDLE file = open_for_asking(path);
    if (file == INVALID_HANDLE_VALUE) return std::nullopt;
    BY_HANDLE_FILE_INFORMATION facts{};
    const bool known = GetFileInformationByHandle(file, &facts) != 0;
    CloseHandle(file);
    if (!known) return std::nullopt;
    return FileId(facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow);
}

Path path_in_environment(const char* variable) {
    const wchar_t* value = _wgetenv(Path(variable).c_str());
    return value != nullptr ? value : L"";
}

Path home_folder() {
    return folder_in("USERPROFILE");
}
Path settings_folder() {
    return folder_in("APPDATA") / "Mote";
}
Path state_folder() {
    return folder_in("LOCALAPPDATA") / "Mote";
}
bool has_display() {
    return true;
}

std::optional<Path> find_font_with(char32_t character) {
    for (const char* name :
         {"segoeui.ttf", "YuGothM.ttc", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"}) {
        const Path file = folder_in("WINDIR") / "Fonts" / name;
        const Result<std::string> bytes = read_file(file);
        if (!bytes) continue;
        const auto* data = reinterpret_cast<const unsigned char*>(bytes->data());
        stbtt_fontinfo font;
        if (stbtt_InitFont(&font, data, stbtt_GetFontOffsetForIndex(data, 0)) != 0 &&
            stbtt_FindGlyphIndex(&font, static_cast<int>(character)) != 0)
            return file;
    }
    return std::nullopt;
}

std::optional<FileLock> FileLock::take(const Path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return std::nullopt;
    return FileLock(reinterpret_cast<std::intptr_t>(file));
}

FileLock::~FileLock() {
    if (descriptor_ != -1) CloseHandle(handle_of(descriptor_));
}

}  // namespace mote
