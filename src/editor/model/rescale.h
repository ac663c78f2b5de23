#pragma once

#include "effect/effect.h"

namespace mote {

/// Makes the effect `size` times as large and `time` times as long, and otherwise the same.
Effect rescaled(Effect effect, double size, double time);

/// Multiplies a row's numbers, within its range. Rows of other kinds stay as they are.
void multiply(const Field& field, double factor, int digits = 6);

/// To so many significant digits, so that it is saved as a short decimal.
double rounded(double value, int digits);

}  // namespace mote
