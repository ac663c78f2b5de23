#include "effect/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>

#include <cmath>
#include <iterator>
#include <sstream>

#include "effect/json.h"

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
#if defined(__EMSCRIPTEN__)
    // fast_float's table would be 10 kB of the download. Here strtod is exact too, and knows no locale.
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
    char* end = nullptr;
    const double read = std::strtod(digits.c_str(), &end);
    if (end == digits.c_str() || digits[0] == '+' || !std::isfinite(read)) return false;
    text.remove_prefix(static_cast<std::size_t>(end - digits.c_str()));
#else
    double read = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), read);
    if (error != std::errc() || !std::isfinite(read)) return false;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
#endif
    number = read;
    return true;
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

bool matches_search(std::string_view text, std::string_view search) {
    const std::string lower = lower_case(text);
    std::istringstream words(lower_case(search));
    return std::all_of(std::istream_iterator<std::string>(words), {},
                       [&](const std::string& word) { return lower.find(word) != std::string::npos; });
}

std::string valid_utf8(std::string_view bytes) {
    return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
}

std::string safe_name(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
        --length;  // Keeps the last letter whole.
    std::string name(text.substr(0, length));
    const auto unsafe = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view("\"#$%&'*./:<>?@\\`|\x7f").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(name, unsafe, '_');
    return name.empty() ? "_" : name;
}

std::uint64_t stable_hash(std::string_view bytes, std::uint64_t start) {
    for (const char byte : bytes) start = (start ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    return start;
}

}  // namespace mote
