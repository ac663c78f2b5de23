#pragma once

// What can be told of an effect from its settings, without playing it.

#include "effect/effect.h"

namespace mote {

struct Plan;

struct Lengths {
    /// How long after its start it can still show anything, if it does not loop.
    double showing = 0;
    /// How long a particle and all that it sets off can last. An effect that loops is in its steady state after that.
    double settling = 0;
};

/// Its nested plans must have theirs.
Lengths estimate_lengths(const Plan& plan);

/// How long one playing of a nested effect can last once an event has started it. One that is carried lasts that long
/// after its carrier, at most.
double length_on_event(const Plan& nested, bool carried);

/// With the parameter that multiplies it at the preset's value.
double longest_life(const Effect& effect, const Emitter& emitter);

/// One loop, or all of an effect that plays once.
double timeline_length(const Plan& plan);

/// How many particles the effect's own births keep alive on average, if it loops.
double steady_count(const Plan& plan);

}  // namespace mote
