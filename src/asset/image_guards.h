#pragma once

#include "effect/diagnostic.h"

namespace mote {

/// Refuses, without decoding it, an image past the limits, or one that stb_image would misread or spend unbounded
/// time or memory on.
Result<void> check_before_decoding(std::string_view bytes);

/// The same Radiance image in runs, or nothing if it needs none. Without them, the stb_image of Debian unstable leaves
/// a row as it found that memory.
std::string radiance_in_runs(std::string_view bytes);

}  // namespace mote
