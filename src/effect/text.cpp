#include "effect/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>

#include <cmath>

namespace mote {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

double rounded(double number, int digits) {
    const std::string text = fmt::format("{:.{}g}", number, digits);
    std::string_view rest = text;
    take_number(rest, number);
    return number;
}

bool take_number(std::string_view& text, double& number) {
    double read = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), read);
    if (error != std::errc() || !std::isfinite(read)) return false;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    number = read;
    return true;
}

}  // namespace mote
