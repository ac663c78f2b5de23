#pragma once

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

/// Plain warnings for the usual reasons why an emitter shows less than its artist expects.
/// `dropped` is how many births each emitter has lost to its cap.
void advise(const Effect& effect, std::span<const std::uint64_t> dropped, Diagnostics& diagnostics);

}  // namespace mote
