#pragma once

#include "effect/effect.h"

namespace mote {

/// A valid effect in which any parameter may be set, at a scale that plays quickly. The same seed gives the same one.
Effect random_effect(std::uint32_t seed);

}  // namespace mote
