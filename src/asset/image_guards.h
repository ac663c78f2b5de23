#pragma once

#include "effect/diagnostic.h"

namespace mote {

/// Refuses, without decoding it, an image past the limits, or one that stb_image would misread or spend unbounded
/// time or memory on.
Result<void> check_before_decoding(std::string_view bytes);

}  // namespace mote
