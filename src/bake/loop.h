#pragma once

#include "sim/plan.h"

namespace mote {

struct LoopedEffect {
    Effect effect;
    Assets assets;
    std::int64_t steps = 0;  ///< In a period, for the plan's `repeat_steps`.
};

/// The nearest effect whose births repeat every `period` seconds, prewarmed until its particles do too.
Result<LoopedEffect> make_looping(const Plan& plan, double period);

}  // namespace mote
