#pragma once

#include <glm/gtc/quaternion.hpp>

#include "effect/emitter.h"

namespace mote {

struct Affine {
    glm::dmat3 linear{1};
    glm::dvec3 offset{0};

    [[nodiscard]] glm::dvec3 operator*(const glm::dvec3& point) const { return linear * point + offset; }
    [[nodiscard]] Affine operator*(const Affine& inner) const { return {linear * inner.linear, *this * inner.offset}; }
    [[nodiscard]] Affine inverse() const;

    bool operator==(const Affine&) const = default;
};

/// Where a game has put an effect or a collider.
struct Pose {
    glm::dvec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};

    [[nodiscard]] Affine affine() const { return {glm::mat3_cast(rotation), position}; }

    bool operator==(const Pose&) const = default;
};

Pose between(const Pose& from, const Pose& to, double share);

/// A pose that the game sets once a frame, as the fixed steps see it.
struct MovingPose {
    Pose at_step{};   ///< At the end of the last whole step.
    Pose at_frame{};  ///< At the instance's time.
    Pose wanted{};    ///< For the end of the next advance.

    std::uint32_t jumps = 0;

    void jump(const Pose& pose) {
        jumps += pose != at_frame ? 1U : 0U;
        at_step = at_frame = wanted = pose;
    }
    void translate(const glm::dvec3& by) {
        for (Pose* pose : {&at_step, &at_frame, &wanted}) pose->position += by;
    }
};

/// The path's offset and turn, at a time within the loop.
Affine along_path(const EmitterPath& path, double time);

}  // namespace mote
