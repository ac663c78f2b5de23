#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// `key` as one step of a JSON pointer, with its slash.
std::string pointer_step(std::string_view key);

/// Nothing unless it is a JSON pointer.
std::optional<std::vector<std::string>> steps_of(std::string_view pointer);

}  // namespace mote
