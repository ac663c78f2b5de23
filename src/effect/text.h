#pragma once

#include <string_view>

namespace mote {

std::string_view trimmed(std::string_view text);

/// Takes a finite number off the front of `text`, whatever the locale. False, and nothing changes, if there is none.
bool take_number(std::string_view& text, double& number);

/// To that many significant digits, so that it is written short.
double rounded(double number, int digits);

}  // namespace mote
