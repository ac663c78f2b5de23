#pragma once

// One particle's step among colliders. It runs in doubles, and only for particles that came near one.

#include <span>

#include "effect/effect.h"
#include "sim/collision/body.h"

namespace mote {

inline constexpr std::size_t most_hits_in_a_step = 16;

/// (e^-x - 1 + x) / x², which weighs acceleration in a flight with drag. It remembers the last.
class DragWeight {
public:
    double operator()(double x);

private:
    double x_ = 0, weight_ = 0.5;
};

struct FlightRules {
    Collision collision;
    std::span<const PlacedBody> bodies;
    Integrator integrator = Integrator::Exact;
    double drag = 0;
    double whole_step = 0;  ///< In seconds. A rebound shorter than this becomes sliding.
    double this_step = 0;   ///< Less than a whole step when a time between steps is shown.
    /// Most flights start with the whole step, so it is remembered apart from the pieces that hits make.
    mutable DragWeight whole_drag_weight{}, drag_weight{};
};

/// A hit that is more than sliding or resting.
struct Impact {
    double time;  ///< In seconds from the step's start.
    glm::dvec3 position, velocity, normal;
    std::size_t body;
};

/// In world space.
struct Flight {
    glm::dvec3 position{0}, velocity{0}, acceleration{0};
    glm::dvec3 push{0};  ///< The acceleration that updaters are expected to add.
    double time = 0;     ///< In seconds from the step's start.
    double end = 0;
    std::array<Impact, most_hits_in_a_step> impacts;
    std::size_t impact_count = 0;
};

/// Flies to `flight.end`, or to the first impact unless the response is to bounce. False if it touched nothing.
bool fly_among(const FlightRules& rules, Flight& flight);

/// For a particle that an updater has moved to `target` at the step's end: takes it there, unless something is in
/// the way. False if nothing is.
bool shift_among(const FlightRules& rules, Flight& flight, const glm::dvec3& target);

}  // namespace mote
