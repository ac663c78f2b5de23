#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "asset/formats/formats.h"

namespace mote {

std::vector<double> read_numbers(std::string_view text, std::size_t count, const std::string& place) {
    constexpr std::string_view between = "{}, \t\r\n";
    std::vector<double> numbers;
    std::size_t at = text.find_first_not_of(between);
    while (at != std::string_view::npos) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), number);
        if (error != std::errc() || !std::isfinite(number)) break;
        numbers.push_back(number);
        at = text.find_first_not_of(between, static_cast<std::size_t>(end - text.data()));
    }
    if (at == std::string_view::npos && numbers.size() == count) return numbers;
    throw AtlasError(
        place, fmt::format("expected {} number{}, found \"{}\"", count, count == 1 ? "" : "s", text.substr(0, 60)));
}

}  // namespace mote
