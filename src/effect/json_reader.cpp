#include "effect/json_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace mote {
namespace {

std::optional<glm::dvec4> parse_hex_color(const std::string& text) {
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
    glm::dvec4 color(1);
    for (int i = 0; 2 * i + 1 < std::ssize(text); ++i) {
        const char* digits = &text[2 * static_cast<std::size_t>(i) + 1];
        unsigned level = 0;
        if (std::from_chars(digits, digits + 2, level, 16).ptr != digits + 2) return std::nullopt;
        color[i] = std::round(level / 255.0 * 1e6) / 1e6;
    }
    return color;
}

std::string_view spelling_of(Quantity quantity) {
    switch (quantity) {
        case Quantity::Number: return "a number";
        case Quantity::Size: return "a number or two numbers in a list";
        case Quantity::Vector: return "[x, y, z]";
        case Quantity::Color: return R"([r, g, b, a], "#rrggbb" or "#rrggbbaa")";
    }
    return "";
}

}  // namespace

JsonReader JsonReader::at(std::string_view key) const {
    return {json_.at(key), pointer_ + pointer_step(key), diagnostics_};
}

JsonReader JsonReader::at(std::size_t index) const {
    return {json_.at(index), fmt::format("{}/{}", pointer_, index), diagnostics_};
}

void JsonReader::expected(std::string_view what) const {
    fail(fmt::format("expected {}, but found {}", what, describe_json(json_)));
}

bool JsonReader::is_object() const {
    if (!json_.is_object()) expected("an object");
    return json_.is_object();
}

bool JsonReader::is_list(std::size_t least) const {
    if (!json_.is_array()) {
        expected("a list");
    } else if (json_.size() < least || json_.size() > longest_list) {
        expected(fmt::format("a list of {} to {}", least, longest_list));
    } else {
        return true;
    }
    return false;
}

std::optional<bool> JsonReader::boolean() const {
    if (json_.is_boolean()) return json_.get<bool>();
    expected("true or false");
    return std::nullopt;
}

std::optional<double> JsonReader::number(Range range) const {
    if (!json_.is_number()) {
        expected("a number");
        return std::nullopt;
    }
    const auto value = json_.get<double>();
    if (value >= range.min && value <= range.max) return value;
    fail(value < range.min ? fmt::format("{} is below the minimum, {}", value, range.min)
                           : fmt::format("{} is above the maximum, {}", value, range.max));
    return std::nullopt;
}

std::optional<Integer> JsonReader::integer(Range range) const {
    const std::optional<double> value = number(range);
    if (!value) return std::nullopt;
    if (*value == std::floor(*value)) return static_cast<Integer>(*value);
    expected("a whole number");
    return std::nullopt;
}

std::optional<std::string> JsonReader::text() const {
    if (json_.is_string()) return json_.get<std::string>();
    expected("text in quotes");
    return std::nullopt;
}

std::optional<std::size_t> JsonReader::name_among(std::span<const std::string_view> names) const {
    const std::optional<std::string> name = text();
    if (!name) return std::nullopt;
    const auto found = std::ranges::find(names, *name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    fail(fmt::format("\"{}\" is not one of {}{}", *name, fmt::join(names, ", "), suggestion(*name, names)));
    return std::nullopt;
}

std::optional<glm::dvec4> JsonReader::constant(Quantity quantity, Range range) const {
    const bool is_color = quantity == Quantity::Color;
    if (json_.is_number() && components(quantity) <= 2) {
        const std::optional<double> value = number(range);
        if (!value) return std::nullopt;
        return glm::dvec4(*value, quantity == Quantity::Size ? *value : 0, 0, 0);
    }
    if (json_.is_string() && is_color) {
        if (const auto color = parse_hex_color(json_.get<std::string>())) return color;
    }
    const int count = json_.is_array() ? static_cast<int>(json_.size()) : 0;
    if (count < 2 || (count != components(quantity) && !(is_color && count == 3))) {
        expected(spelling_of(quantity));
        return std::nullopt;
    }
    glm::dvec4 result(0, 0, 0, is_color ? 1 : 0);
    for (int i = 0; i < count; ++i) {
        const std::optional<double> value = at(static_cast<std::size_t>(i)).number(range);
        if (!value) return std::nullopt;
        result[i] = *value;
    }
    return result;
}

UnknownKeys JsonReader::unknown_keys(std::span<const std::string_view> known, bool expected) const {
    UnknownKeys unknown;
    for (const auto& [key, value] : json_.items()) {
        if (std::ranges::find(known, key) != known.end()) continue;
        unknown.push_back({key, value.dump()});
        if (expected || key == "$schema") continue;
        diagnostics_.warn(pointer_ + pointer_step(key),
                          fmt::format("unknown key \"{}\"{}", key, suggestion(key, known)));
    }
    return unknown;
}

}  // namespace mote
