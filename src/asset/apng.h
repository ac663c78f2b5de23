#pragma once

#include "asset/image.h"

namespace mote {

/// Whether it is a PNG with an animation of several frames.
bool is_apng(std::string_view bytes);
/// Each frame whole, as a browser shows it.
Result<std::vector<TimedImage>> decode_apng(std::string_view bytes);

}  // namespace mote
