#pragma once

#include "sim/step/span.h"

namespace mote {

/// Whether floats are fine enough there: their steps are then 0.02 mm at most.
bool is_near(const glm::dvec3& metres);

/// Where an emitter is during a span. Its particles have a space of their own: the world's without the instance's
/// scale and mirroring, or, for a local emitter, one that moves with it. Both it and the world are measured from
/// somewhere near the particles: the first from their block's origin, and the second from `base`.
class Placement {
public:
    Placement(const State& state, const EmitterPlan& plan, const Span& span, const Pose& end);

    struct Moment {
        Affine to_world;     ///< From the particles' space.
        Affine emitter{};    ///< In the particles' space.
        glm::dmat3 turn{1};  ///< Of the effect and the path, in the world.
    };

    void set_origin(const glm::dvec3& origin);
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// In the world. Every `to_world` leaves this out.
    [[nodiscard]] const glm::dvec3& base() const { return base_; }
    /// The origin for a block whose particles are born at `place`: the present one, unless that is far off.
    [[nodiscard]] glm::dvec3 origin_for(const glm::dvec3& place) const;

    [[nodiscard]] bool moves() const { return moves_; }
    /// Only its `to_world` is filled in, unless the plan `needs_place`.
    [[nodiscard]] const Moment& at_end() const { return end_; }
    [[nodiscard]] Moment at(double time) const {
        return moves_ || !plan_.needs_place ? work_out(time, plan_.schedule.loop_start(time + microsecond)) : end_;
    }
    /// The emitter's own, in the world. A path's jump back to its start is not motion.
    [[nodiscard]] const glm::dvec3& velocity() const { return velocity_; }
    /// Likewise for a point that is fixed in the particles' space. Zero unless that is local.
    [[nodiscard]] glm::dvec3 velocity_of(const glm::dvec3& point) const { return drift_ * point; }
    /// Had the effect stood at `pose`.
    [[nodiscard]] Moment at(const Pose& pose, double time) const;
    [[nodiscard]] Uniforms uniforms() const;

private:
    void measure_motion();
    [[nodiscard]] Moment work_out(double time, double loop_start) const;
    [[nodiscard]] Moment work_out(const Affine& pose, double time, double loop_start) const;

    const State& state_;
    const EmitterPlan& plan_;
    const Span& span_;
    Pose pose_to_;
    bool moves_;
    glm::dvec3 origin_{0}, base_{0};
    Moment end_;
    glm::dvec3 velocity_{0};
    Affine drift_{glm::dmat3(0)};
};

/// From an emitter's particles' space, with its origin at 0, as of the last whole step.
Affine space_to_world(const State& state, const EmitterPlan& emitter, const Pose& pose);

}  // namespace mote
