#include "asset/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace mote {
namespace {

/// Takes the leading digits off `text`, and returns them without leading zeros.
std::string_view take_digits(std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

}  // namespace

Path path_from(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string text_of(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Result<std::string> read_file(const Path& path, std::size_t limit) {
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
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error)) {
        names.push_back(text_of(entry->path().filename()));
    }
    std::ranges::sort(names, natural_less);
    return names;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

bool natural_less(std::string_view a, std::string_view b) {
    const bool plain_order = a < b;
    while (!a.empty() && !b.empty()) {
        if (is_digit(a[0]) && is_digit(b[0])) {
            const std::string_view x = take_digits(a);
            const std::string_view y = take_digits(b);
            if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
        } else if (a[0] != b[0]) {
            return a < b;
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? plain_order : a.empty();
}

}  // namespace mote
