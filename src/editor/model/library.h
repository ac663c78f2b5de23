#pragma once

#include "effect/effect.h"

namespace mote {

/// The presets that ship with Mote. The fountain comes first.
std::span<const Effect> library_presets();

}  // namespace mote
