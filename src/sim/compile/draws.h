#pragma once

#include "sim/plan.h"

namespace mote {

/// Fills in the plan's draws. Its layout must be complete, since layers read attributes.
void compile_draws(const Effect& effect, const PlanOptions& options, EmitterPlan& plan, const std::string& pointer,
                   const Plan* previous, Diagnostics& diagnostics);

}  // namespace mote
