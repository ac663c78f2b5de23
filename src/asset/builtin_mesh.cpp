#include "asset/builtin_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "effect/maths.h"

namespace mote {
namespace {

using glm::dvec2;
using glm::dvec3;

/// At a distance from the y axis and a height, some turns anticlockwise from +x as seen from above.
dvec3 around_y(double turns, const dvec2& profile) {
    const dvec2 around = unit_circle(turns);
    return {around.x * profile.x, profile.y, -around.y * profile.x};
}

/// The surface that `point` gives for u and v from 0 to 1. Seen from outside, u runs right and v down.
template <class Point>
Mesh surface(Integer columns, Integer rows, const Point& point) {
    const auto vertex = [&](Integer column, Integer row) {
        const dvec2 uv = dvec2(column, row) / dvec2(columns, rows);
        // Just inside the edge, where a pole or a tip has no normal of its own.
        constexpr double reach = 1e-4;
        const dvec2 at = glm::clamp(uv, 2 * reach, 1 - 2 * reach);
        const dvec3 normal = glm::cross(point(at.x, at.y + reach) - point(at.x, at.y - reach),
                                        point(at.x + reach, at.y) - point(at.x - reach, at.y));
        return MeshVertex{point(uv.x, uv.y), uv, packed_normal(normal)};
    };
    Mesh mesh;
    for (Integer i = 0; i < columns * rows; ++i) {
        const Integer x = i / rows;
        const Integer y = i % rows;
        for (const auto& corners : {std::array{vertex(x, y), vertex(x, y + 1), vertex(x + 1, y + 1)},
                                    std::array{vertex(x, y), vertex(x + 1, y + 1), vertex(x + 1, y)}})
            mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
    }
    return mesh;
}

/// Round the y axis between two circles, each a radius and a height.
Mesh band(double turns, dvec2 top, dvec2 bottom) {
    return surface(48, 1, [&](double u, double v) {
        return around_y(u * turns, v == 0 ? top : v == 1 ? bottom : glm::mix(top, bottom, v));
    });
}

/// Six grids, each with the whole of the texture, moved by `shape` from the cube that runs from -1 to 1.
template <class Shape>
Mesh from_cube(Integer pieces, const Shape& shape) {
    Mesh mesh;
    for (const dvec3& turn :
         {dvec3(0), dvec3(0, 90, 0), dvec3(0, 180, 0), dvec3(0, 270, 0), dvec3(90, 0, 0), dvec3(-90, 0, 0)}) {
        const glm::dmat3 axes = rotation_matrix(turn);
        const Mesh face =
            surface(pieces, pieces, [&](double u, double v) { return shape(axes * dvec3(2 * u - 1, 1 - 2 * v, 1)); });
        mesh.vertices.insert(mesh.vertices.end(), face.vertices.begin(), face.vertices.end());
    }
    return mesh;
}

/// A ball with slices cut off at random, and flat faces.
Mesh stone(std::uint32_t seed, bool is_shard) {
    std::mt19937 random(seed);  // The standard fixes its numbers, though not its distributions'.
    const auto share = [&] { return static_cast<double>(random()) / 0x1p32; };
    std::vector<glm::dvec4> cuts;
    for (int i = 0; i < (is_shard ? 9 : 14); ++i) {
        const double height = 2 * share() - 1;
        const dvec3 direction = around_y(share(), {std::sqrt(1 - height * height), height});
        cuts.emplace_back(direction, 0.55 + 0.3 * share());
    }
    const double flatness = 0.7 + 0.3 * share();
    Mesh mesh = from_cube(is_shard ? 2 : 3, [&](const dvec3& on_cube) {
        const dvec3 direction = glm::normalize(on_cube);
        double reach = 1;
        for (const glm::dvec4& cut : cuts)
            reach = std::min(reach, cut.w / std::max(glm::dot(dvec3(cut), direction), 1e-9));
        if (!is_shard) return direction * reach * dvec3(0.6, 0.6 * flatness, 0.6);
        const double width = reach * (1 - 0.55 * std::abs(direction.y)) * 0.22;
        return direction * dvec3(width, direction.y > 0 ? 0.6 : 0.4, width * flatness);
    });
    for (MeshVertex& vertex : mesh.vertices) vertex.normal = {};
    return mesh;
}

}  // namespace

Result<Mesh> builtin_mesh(std::string_view name, const MeshSettings& settings, Integer number) {
    if (name == "arc") return band(0.5, {0.3, 0}, {0.5, 0});
    if (name == "ring") return band(1, {0.35, 0}, {0.5, 0});
    if (name == "cone") return band(1, {0.5, 1}, {0, 0});

    const Integer around = settings.segments;
    const Integer across = std::max<Integer>(around / 2, 2);
    const double turns = settings.arc / 360;
    const double thickness = settings.thickness;
    const auto radius_at = [&](double height) { return 0.5 * glm::mix(1.0, settings.taper, height); };
    if (name == "sphere" || name == "dome") {
        return surface(around, across, [&](double u, double v) {
            const dvec2 down = unit_circle(v * (name == "dome" ? 0.25 : 0.5)) / 2.0;
            return around_y(u * turns, {down.y, down.x});
        });
    }
    if (name == "cylinder")
        return surface(around, across, [&](double u, double v) {
            return around_y(u * turns, {radius_at(1 - v), 1 - v});
        });
    if (name == "torus") {
        return surface(around, across, [&](double u, double v) {
            return around_y(u * turns, dvec2(0.5 - thickness / 4, 0) + unit_circle(0.5 - v) * (thickness / 4));
        });
    }
    if (name == "spiral") {
        return surface(around * static_cast<Integer>(std::ceil(settings.turns)), 2, [&](double u, double v) {
            const double height = u * (1 - thickness) + (1 - v) * thickness;
            return around_y(u * settings.turns, {radius_at(height), height});
        });
    }
    if (name == "slash") {
        // A crescent whose outer edge is the texture's top.
        return surface(around, 4, [&](double u, double v) {
            return around_y(0.25 + (0.5 - u) * turns / 2, {0.5 - v * thickness * unit_circle(u / 2).y, 0});
        });
    }
    if (name == "cube") return from_cube(1, [](const dvec3& on_cube) { return on_cube / 2.0; });
    if (name == "rock" || name == "shard")
        return stone(static_cast<std::uint32_t>(settings.seed * 64 + number), name == "shard");
    return failure(fmt::format("no such built-in mesh{}", suggestion(name, builtin_mesh_names)));
}

}  // namespace mote
