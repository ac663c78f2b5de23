#include "asset/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <regex>

#include "asset/atlas.h"
#include "effect/text.h"

namespace mote {
namespace {

bool is_named_as_image(std::string_view name) {
    const std::string lower = lower_case(name);
    return !name.starts_with('.') &&
           std::ranges::any_of(image_endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

/// For a folder that cannot be listed, such as one in a game's archive: asks for each number in turn.
std::vector<std::string> find_by_counting(const Path& folder, const NumberedName& name, const Files& files) {
    constexpr std::size_t highest_start = 1001;  // Where films' frames begin.
    constexpr std::size_t longest_gap = 100;
    std::vector<std::string> found;
    for (std::size_t number = 0, last = highest_start; number <= last && found.size() <= most_frames; ++number) {
        if (!files.read(folder / path_from(name.with(number)))) continue;
        found.push_back(name.with(number));
        last = number + longest_gap;
    }
    return found;
}

}  // namespace

std::optional<NumberedName> NumberedName::of(const Path& path) {
    static const std::regex numbered("(.*)%([0-9]{0,2})d(.*)");
    const std::string name = text_of(path.filename());
    std::smatch parts;
    if (name.size() >= 256 || !std::regex_match(name, parts, numbered)) return std::nullopt;
    return NumberedName{parts.str(1), parts.str(3), std::stoi("0" + parts.str(2))};
}

std::string NumberedName::with(std::size_t number) const {
    return fmt::format("{}{:0{}}{}", before, number, std::max(digits, 1), after);
}

std::optional<std::size_t> NumberedName::number_in(std::string_view name) const {
    if (name.size() <= before.size() + after.size() || !name.starts_with(before) || !name.ends_with(after))
        return std::nullopt;
    const char* end = name.data() + name.size() - after.size();
    std::size_t number = std::numeric_limits<std::size_t>::max();
    return std::from_chars(name.data() + before.size(), end, number).ptr == end ? std::optional(number) : std::nullopt;
}

Path sequence_folder(const Path& sequence) {
    return NumberedName::of(sequence) ? sequence.parent_path() : sequence;
}

bool belongs_to_sequence(const Path& sequence, std::string_view name) {
    const std::optional<NumberedName> numbered = NumberedName::of(sequence);
    return numbered ? numbered->number_in(name).has_value() : is_named_as_image(name);
}

std::vector<std::string> list_sequence(const Path& sequence, const Files& files) {
    const std::optional<NumberedName> numbered = NumberedName::of(sequence);
    std::vector<std::string> names = files.list(sequence_folder(sequence));
    std::erase_if(names, [&](const std::string& name) {
        return numbered ? !numbered->number_in(name) : !is_named_as_image(name);
    });
    if (!numbered || files.lists_all) return names;
    // Any padding fits a numbered name, so the usual ones are tried after its own.
    for (const int digits : {numbered->digits, 1, 2, 3, 4, 5}) {
        std::vector<std::string> found =
            find_by_counting(sequence.parent_path(), {numbered->before, numbered->after, digits}, files);
        if (!found.empty()) return found;
    }
    return names;
}

}  // namespace mote
