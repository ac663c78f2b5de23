#pragma once

#include "sim/step/placement.h"

namespace mote {

/// Of one of the plan's bodies, in the world.
BodyPlace place_of_body(const State& state, std::size_t index, const Span& span);

/// Where an emitter's particles are during a span, and what acts on them.
class Surroundings {
public:
    /// `bodies` is where it keeps the colliders.
    Surroundings(const State& state, const EmitterPlan& plan, const Span& span, std::vector<PlacedBody>& bodies);

    /// Measures everything from a block's origin.
    void set_origin(const glm::dvec3& origin);

    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] const Uniforms& uniforms() const { return uniforms_; }
    /// Measured from the placement's base. None, unless the emitter collides.
    [[nodiscard]] std::span<const PlacedBody> bodies() const { return bodies_; }

private:
    void place_bodies();

    const State& state_;
    const EmitterPlan& plan_;
    const Span& span_;
    Placement placement_;
    Uniforms uniforms_;
    std::vector<PlacedBody>& bodies_;
};

}  // namespace mote
