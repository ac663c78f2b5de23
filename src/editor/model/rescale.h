#pragma once

#include "effect/effect.h"
#include "effect/text.h"

namespace mote {

/// Makes the effect `size` times as large and `time` times as long, and otherwise the same.
Effect rescaled(Effect effect, double size, double time);

/// Multiplies a row's numbers, within its range. Rows of other kinds stay as they are.
void multiply(const Field& field, double factor, int digits = 6);

}  // namespace mote
