// What can be told of an effect from its settings, without playing it.
#pragma once

#include "effect/effect.h"

namespace mote {

/// How long after its start an effect that does not loop can still show anything, going by its settings.
double longest_showing(const Effect& effect);

/// How long a particle and its descendants can last. An effect that loops is in its steady state after that.
double settling_time(const Effect& effect);

/// One loop, or all of an effect that plays once.
double timeline_length(const Effect& effect);

/// How many particles the effect's own births keep alive on average, if it loops.
double steady_count(const Effect& effect);

}  // namespace mote
