#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "asset/files.h"

namespace mote {

/// Makes the standard streams ready, and returns the program's arguments in UTF-8, without its name.
std::vector<std::string> start_program(int argc, char** argv);
/// Shows an error in a box, on a system where a program started from the desktop has nowhere to print it.
void alert_if_unseen(std::string_view message);

/// Replaces the file all at once, or else leaves it as it was. The error is the cause alone, without the path.
Result<void> write_file(const Path& path, std::string_view bytes);

/// The same for every path to a file, through links of either kind and in any letter case.
using FileId = std::pair<std::uint64_t, std::uint64_t>;
/// Nothing if there is no such file or folder.
std::optional<FileId> file_id(const Path& path);

/// Empty if the variable is not set.
Path path_in_environment(const char* variable);
Path home_folder();
/// Mote's own folders. They may not exist yet.
Path settings_folder();
Path state_folder();

bool has_display();

/// A font file that has the character, if the system has one.
std::optional<Path> find_font_with(char32_t character);

/// A claim on a file that ends with its process, however that ends.
class FileLock {
public:
    /// Nothing if another process holds it. The file is made if it is missing.
    static std::optional<FileLock> take(const Path& path);

    FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileLock& operator=(FileLock&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~FileLock();

private:
    explicit FileLock(std::intptr_t descriptor) : descriptor_(descriptor) {}

    std::intptr_t descriptor_;
};

}  // namespace mote
