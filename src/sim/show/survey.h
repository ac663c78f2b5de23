#pragma once

#include "sim/show/scene.h"

namespace mote {

/// How long after its start an effect that does not loop can still show anything, going by its settings.
double longest_showing(const Effect& effect);

/// How long a particle and its descendants can last. An effect that loops is in its steady state after that.
double settling_time(const Effect& effect);

/// One loop, or all of an effect that plays once.
double timeline_length(const Effect& effect);

/// What a quick, thinned playing of an effect shows.
struct Survey {
    Bounds subject{};      ///< Around most of what can be seen, at any time. Strays and faint edges are left out.
    double best_time = 0;  ///< When it shows the most.
    double density = 1;    ///< The thinning that keeps it to a few thousand particles.
};

Survey survey(Context& context, const std::shared_ptr<const Plan>& plan);

/// How many particles the effect's own births keep alive on average, if it loops.
double steady_count(const Effect& effect);

}  // namespace mote
