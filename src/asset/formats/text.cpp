#include <fmt/core.h>

#include <cmath>

#include "asset/formats/formats.h"

namespace mote {

std::vector<double> read_numbers(std::string_view text, std::size_t count, const std::string& place) {
    constexpr std::string_view between = "{}, \t\r\n";
    std::vector<double> numbers;
    std::size_t at = text.find_first_not_of(between);
    while (at != std::string_view::npos) {
        double number = 0;
        std::string_view rest = text.substr(at);
        if (!take_number(rest, number)) break;
        numbers.push_back(number);
        at = text.find_first_not_of(between, text.size() - rest.size());
    }
    if (at == std::string_view::npos && numbers.size() == count) return numbers;
    throw AtlasError(
        place, fmt::format("expected {} number{}, found \"{}\"", count, count == 1 ? "" : "s", text.substr(0, 60)));
}

}  // namespace mote
