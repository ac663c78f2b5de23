#pragma once

#include "sim/plan.h"

namespace mote {

/// Fills in the plan's draws and programs, and adds the columns that its stages write. `pointer` is the emitter's.
void compile_programs(const Effect& effect, const PlanOptions& options, const Registry& registry, EmitterPlan& plan,
                      const std::string& pointer, const Plan* previous, Diagnostics& diagnostics);

}  // namespace mote
