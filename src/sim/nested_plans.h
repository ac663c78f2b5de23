#pragma once

#include "sim/plan.h"

namespace mote {

/// Fills in the plan's `effect` from its `source`, and notes which parameters that has fixed.
void write_out_effect(Plan& plan);

/// Compiles the plan's nested effects, and counts them in. Its own emitters and bodies must be complete.
void compile_nested(Plan& plan, const Registry& registry, const Plan* previous, Diagnostics& diagnostics);

}  // namespace mote
