#pragma once

#include "sim/show/scene.h"

namespace mote {

/// What a quick, thinned playing of an effect shows.
struct Survey {
    /// Most of what can be seen at any time, as places and reaches. Strays and faint edges are left out.
    std::vector<glm::vec4> subject{};
    std::vector<glm::vec4> at_best{};  ///< Likewise at its best time.
    double best_time = 0;              ///< When it shows the most.
    double density = 1;                ///< The thinning that keeps it to a few thousand particles.
};

Survey survey(Context& context, const std::shared_ptr<const Plan>& plan);

/// When an effect that plays once is last seen, to a 120th of a second. If that takes too long to find out, an
/// estimate.
double measure_length(Context& context, const std::shared_ptr<const Plan>& plan);

}  // namespace mote
