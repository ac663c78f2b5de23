#include "asset/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "effect/text.h"

namespace mote {

Path path_from(std::string_view utf8) {
    // Windows has no name for bytes that are not UTF-8, and its paths throw on them.
    const std::string text = std::is_same_v<Path::value_type, char> ? std::string(utf8) : valid_utf8(utf8);
    return std::u8string(text.begin(), text.end());
}

std::string text_of(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Result<std::string> read_file(const Path& path, std::size_t limit) {
    if (!has_disk) return failure("there is no disk to read");
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return failure(error.message());
    if (size > limit) return failure(fmt::format("larger than the limit of {} MB", limit >> 20));
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file) return failure(std::generic_category().message(errno));
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) return failure("it changed while being read");
    return bytes;
}

std::vector<std::string> list_folder(const Path& folder) {
    std::vector<std::string> names;
    if (!has_disk) return names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error)) {
        names.push_back(text_of(entry->path().filename()));
    }
    std::ranges::sort(names, natural_less);
    return names;
}

}  // namespace mote
