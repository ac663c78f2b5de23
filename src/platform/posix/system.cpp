#include "platform/system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include <atomic>
#include <utility>

namespace mote {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

Path xdg_folder(const char* variable, const char* usual) {
    const Path chosen = environment(variable);
    return (chosen.is_absolute() ? chosen : home_folder() / usual) / "mote";
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
    std::signal(SIGXFSZ,
                SIG_IGN);  // A limit on file size then fails the write, which is reported, and not the program.
    return {argv + 1, argv + argc};
}

void alert_if_unseen(std::string_view /*message*/) {}

Result<void> write_file(const Path& path, std::string_view bytes) {
    const auto last_error = [] { return failure(std::generic_category().message(errno)); };
    std::error_code unresolved;
    const Path resolved = std::filesystem::canonical(path, unresolved);
    const Path& target = unresolved ? path : resolved;  // A link stays a link.
    struct stat old {};
    const bool exists = ::stat(target.c_str(), &old) == 0;
    if (exists && ::access(target.c_str(), W_OK) != 0) return last_error();

    // A device or a pipe cannot be replaced, and must not be.
    const bool in_place = exists && !S_ISREG(old.st_mode);
    static std::atomic<unsigned> drafts = 0;
    const Path draft = in_place ? target : target.parent_path() / fmt::format(".mote-{}-{}.tmp", ::getpid(), drafts++);
    const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0) return last_error();
    if (exists && !in_place) ::fchmod(descriptor, old.st_mode & 07777);
    const bool written = write_all(descriptor, bytes) &&
                         (in_place || (::fsync(descriptor) == 0 && ::rename(draft.c_str(), target.c_str()) == 0));
    Result<void> result = written ? Result<void>() : last_error();
    ::close(descriptor);
    if (!written && !in_place) ::unlink(draft.c_str());
    return result;
}

std::optional<FileId> file_id(const Path& path) {
    struct stat facts {};
    return ::stat(path.c_str(), &facts) == 0 ? std::optional(FileId(facts.st_dev, facts.st_ino)) : std::nullopt;
}

Path path_in_environment(const char* variable) {
    return environment(variable);
}

Path home_folder() {
    return environment("HOME").empty() ? "." : environment("HOME");
}

Path settings_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

Path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

bool has_display() {
#ifdef __APPLE__
    return true;
#else
    return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
#endif
}

std::optional<Path> find_font_with(char32_t character) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(
            fmt::format("sans-serif:scalable=true:color=false:charset={:x}", std::uint32_t{character}).c_str())),
        FcPatternDestroy);
    if (!pattern) return std::nullopt;
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> font(FcFontMatch(nullptr, pattern.get(), &result),
                                                                FcPatternDestroy);
    FcCharSet* characters = nullptr;
    FcChar8* file = nullptr;
    if (!font || FcPatternGetCharSet(font.get(), FC_CHARSET, 0, &characters) != FcResultMatch ||
        FcCharSetHasChar(characters, character) == FcFalse ||
        FcPatternGetString(font.get(), FC_FILE, 0, &file) != FcResultMatch)
        return std::nullopt;
    return reinterpret_cast<const char*>(file);
}

std::optional<FileLock> FileLock::take(const Path& path) {
    FileLock lock(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (lock.descriptor_ < 0 || ::flock(static_cast<int>(lock.descriptor_), LOCK_EX | LOCK_NB) != 0)
        return std::nullopt;
    return lock;
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) ::close(static_cast<int>(descriptor_));
}

}  // namespace mote
