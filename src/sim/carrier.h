#pragma once

#include "sim/state.h"

namespace mote {

/// Where an event has put a nested effect, in the world, and the particle that takes it on from there, if one does.
class Carrier {
public:
    Carrier(const State& parent, const Event& event, const Pose& parent_pose);

    /// After each of the parent's whole steps, and once that has reached its pose.
    void follow(const State& parent, const Pose& parent_pose);
    /// Past the parent's last whole step, it is a guess.
    [[nodiscard]] Pose at(double time) const;
    [[nodiscard]] bool is_carried() const { return is_carried_; }
    /// When the particle died.
    [[nodiscard]] double end() const {
        if (is_carried_ && !lives_) return to_.time;
        return forever;
    }

    /// Takes each place to `change` of it.
    void move(const Affine& change);
    /// For a parent with another plan.
    void carry_over(const Plan& before, const Plan& after);

private:
    struct Waypoint {
        double time = 0;
        glm::dvec3 place{0};
        glm::dvec3 velocity{0};
    };

    [[nodiscard]] std::optional<Waypoint> find_particle(const State& parent, const Pose& parent_pose) const;
    void turn_along(const glm::dvec3& up);

    Waypoint from_, to_;  ///< The ends of the last step.
    glm::dvec3 offset_{0};
    glm::dquat rotation_;
    double up_;  ///< -1 if the effect's y is mirrored.
    std::uint32_t emitter_, id_, birth_step_;
    bool is_carried_, lives_, aligns_;
};

}  // namespace mote
