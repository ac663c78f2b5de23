#pragma once

#include "effect/diagnostic.h"

namespace mote {

/// Refuses, without decoding it, an image past the limits or one on which stb_image would spend unbounded time or
/// memory.
Result<void> check_before_decoding(std::string_view bytes);

}  // namespace mote
