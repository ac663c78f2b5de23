#pragma once

#include "asset/image.h"

namespace mote {

bool is_gif(std::string_view bytes);

/// Each frame whole, as a browser shows it.
Result<std::vector<TimedImage>> decode_gif(std::string_view bytes);

}  // namespace mote
