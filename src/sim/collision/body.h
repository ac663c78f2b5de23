#pragma once

#include "effect/world.h"
#include "sim/collision/bvh.h"
#include "sim/pose.h"

namespace mote {

/// A collider, ready to be swept against.
struct Body {
    enum class Kind { Nothing, Plane, Sphere, Box, Mesh };

    Kind kind = Kind::Nothing;
    glm::dvec3 center{0};
    glm::dmat3 turn{1};
    glm::dvec3 half_size{0};  ///< A sphere's radius, or a mesh's scale, is x.
    std::shared_ptr<const Bvh> bvh{};
    bool goes_with_effect = false;
};

/// A mesh collider without its `bvh` stops nothing.
Body make_body(const Collider& collider, std::shared_ptr<const Bvh> bvh);

/// Where a body's centre goes in one step.
struct BodyPlace {
    Pose from, to;
    glm::dvec3 scale{1};  ///< The same along each axis, but negative where it is mirrored.
};

/// Where a body is during one step. Times are shares of the step.
class PlacedBody {
public:
    PlacedBody(const Body& body, const BodyPlace& place);

    [[nodiscard]] bool is_plane() const { return body_->kind == Body::Kind::Plane; }
    [[nodiscard]] bool moves() const { return moves_; }
    /// A plane's normal and offset, at the step's start or end.
    [[nodiscard]] glm::vec4 plane(bool at_end) const;
    /// A box around everywhere that a solid goes.
    [[nodiscard]] std::pair<glm::dvec3, glm::dvec3> bounds() const;

    /// For a ball that moves from time `start` to `end`. `closing` is set to how far it moves into the surface hit.
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, double start, double end, double& closing) const;
    /// The motion that takes what is fixed to the body from one time to another.
    [[nodiscard]] Affine carry(double start, double end) const;

private:
    [[nodiscard]] Affine at(double time) const;

    [[nodiscard]] Affine placed_at(const Pose& pose) const;
    [[nodiscard]] glm::dvec3 half_size() const { return body_->half_size * std::abs(scale_.x); }

    const Body* body_;
    Pose from_, to_;
    glm::dvec3 scale_;
    Affine start_, end_;
    bool moves_;
};

/// How far off a surface a particle rests: some twenty times what rounding its position to floats can undo.
inline double clearance(double distance_from_origin) {
    return std::max(1e-5, distance_from_origin * 2.5e-6);
}

}  // namespace mote
