#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote {

std::string_view trimmed(std::string_view text);

/// Takes a finite number off the front of `text`, whatever the locale. False, and nothing changes, if there is none.
bool take_number(std::string_view& text, double& number);

/// To that many significant digits, so that it is written short.
double rounded(double number, int digits);

std::string lower_case(std::string_view text);

/// Orders runs of digits by their value: fire_2 comes before fire_10.
bool natural_less(std::string_view a, std::string_view b);

/// Whether each word of the search is somewhere in the text, in any case.
bool matches_search(std::string_view text, std::string_view search);

/// With a replacement mark for each byte that is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// A user's text as one part of a file name, on any system.
std::string safe_name(std::string_view text);

/// FNV-1a, which is the same in every release. Give one part's hash as the next one's `start`.
std::uint64_t stable_hash(std::string_view bytes, std::uint64_t start = 0xcbf29ce484222325U);

}  // namespace mote
