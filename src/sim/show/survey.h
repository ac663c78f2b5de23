#pragma once

#include "sim/show/scene.h"

namespace mote {

/// What a quick, thinned playing of an effect shows.
struct Survey {
    Bounds subject{};      ///< Around most of what can be seen, at any time. Strays and faint edges are left out.
    double best_time = 0;  ///< When it shows the most.
    double density = 1;    ///< The thinning that keeps it to a few thousand particles.
};

Survey survey(Context& context, const std::shared_ptr<const Plan>& plan);

}  // namespace mote
