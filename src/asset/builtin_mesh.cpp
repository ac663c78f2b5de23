#include <fmt/core.h>

#include "asset/mesh.h"
#include "effect/maths.h"

namespace mote {
namespace {

/// A band around the y axis between two circles, each a radius and a height. u runs along it and v across.
Mesh band(double turns, glm::dvec2 top, glm::dvec2 bottom) {
    constexpr int pieces = 48;
    const auto vertex = [&](int piece, int side) {
        const double u = 1.0 * piece / pieces;
        const glm::dvec2 around = unit_circle(u * turns);
        const glm::dvec2 circle = side == 0 ? top : bottom;
        return MeshVertex{glm::dvec3(around.x * circle.x, circle.y, -around.y * circle.x), glm::dvec2(u, side)};
    };
    Mesh mesh;
    for (int i = 0; i < pieces; ++i) {
        mesh.vertices.insert(mesh.vertices.end(), {vertex(i, 0), vertex(i, 1), vertex(i + 1, 1), vertex(i, 0),
                                                   vertex(i + 1, 1), vertex(i + 1, 0)});
    }
    return mesh;
}

}  // namespace

Result<Mesh> builtin_mesh(std::string_view name) {
    if (name == "arc") return band(0.5, {0.3, 0}, {0.5, 0});
    if (name == "ring") return band(1, {0.35, 0}, {0.5, 0});
    if (name == "cone") return band(1, {0.5, 1}, {0, 0});
    return failure(fmt::format("no such built-in mesh{}", suggestion(name, builtin_mesh_names)));
}

}  // namespace mote
