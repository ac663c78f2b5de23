#pragma once

#include <optional>

#include "asset/files.h"

namespace mote {

/// Replaces the file all at once, or else leaves it as it was. The error is the cause alone, without the path.
Result<void> write_file(const Path& path, std::string_view bytes);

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

    FileLock(FileLock&& other) noexcept;
    FileLock& operator=(FileLock&& other) noexcept;
    ~FileLock();

private:
    explicit FileLock(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

}  // namespace mote
