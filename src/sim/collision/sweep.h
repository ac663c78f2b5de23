#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <optional>

namespace mote {

/// A ball that moves in a straight line.
struct Sweep {
    glm::dvec3 from;
    glm::dvec3 move;
    double radius = 0;
};

/// A ball that already overlaps a surface hits it at once if it is moving further in, and otherwise not at all.
struct Hit {
    double fraction = 0;  ///< Of the move.
    glm::dvec3 normal{0};
    double depth = 0;  ///< Of the overlap at the start.
};

/// Against the plane y = 0, from above. From `behind` or more below it, the ball passes.
std::optional<Hit> sweep_plane(const Sweep& sweep, double behind);
/// Against a solid at the origin. A ball whose centre starts inside is let out.
std::optional<Hit> sweep_sphere(const Sweep& sweep, double radius);
std::optional<Hit> sweep_box(const Sweep& sweep, const glm::dvec3& half_size);
/// Against either side.
std::optional<Hit> sweep_triangle(const Sweep& sweep, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

}  // namespace mote
