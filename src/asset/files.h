#pragma once

#include <filesystem>
#include <functional>

#include "effect/diagnostic.h"

namespace mote {

using Path = std::filesystem::path;

inline constexpr std::size_t largest_file_bytes = std::size_t{256} << 20;

/// A browser has none, and what would read one is a tenth of the module.
#if defined(__EMSCRIPTEN__) && MOTE_PACKS_ONLY
inline constexpr bool has_disk = false;
#else
inline constexpr bool has_disk = true;
#endif

/// Paths in presets and messages are UTF-8 with forward slashes, on every system.
Path path_from(std::string_view utf8);
std::string text_of(const Path& path);

/// The error is the cause alone, without the path.
Result<std::string> read_file(const Path& path, std::size_t limit = largest_file_bytes);

/// The names in a folder. Empty if it cannot be listed.
std::vector<std::string> list_folder(const Path& folder);

/// Where assets come from: the disk, unless a game says otherwise.
struct Files {
    std::function<Result<std::string>(const Path&)> read = [](const Path& path) { return read_file(path); };
    std::function<std::vector<std::string>(const Path&)> list = list_folder;
    bool lists_all = true;  ///< False if `read` may have files that `list` does not know of.
};

}  // namespace mote
