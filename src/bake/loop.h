#pragma once

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

struct LoopedEffect {
    Effect effect;
    std::int64_t steps = 0;  ///< In a period, for the plan's `repeat_steps`.
};

/// The nearest effect whose births repeat every `period` seconds, prewarmed until its particles do too.
Result<LoopedEffect> make_looping(Effect effect, double period);

}  // namespace mote
