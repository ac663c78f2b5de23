#include "sim/collision/sweep.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote {
namespace {

using glm::dvec3;

/// Sliding along a surface is never exactly parallel to it, so the least hint of approach does not count.
bool approaches(const dvec3& move, const dvec3& normal) {
    const double into = -glm::dot(move, normal);
    return into > 0 && into * into > 1e-22 * glm::dot(move, move);
}

/// Against a flat surface that the ball starts `gap` clear of.
std::optional<Hit> close_gap(double gap, const dvec3& move, const dvec3& normal) {
    const double into = -glm::dot(move, normal);
    if (gap > into || !approaches(move, normal)) return std::nullopt;
    return Hit{std::max(gap, 0.0) / into, normal, std::max(-gap, 0.0)};
}

/// Where a point that moves from `from` comes within `reach` of the origin.
std::optional<Hit> come_within(const dvec3& from, const dvec3& move, double reach) {
    const double distance = glm::length(from);
    if (distance == 0 || !approaches(move, from / distance)) return std::nullopt;
    if (distance <= reach) return Hit{0, from / distance, reach - distance};
    // Working from the nearest approach keeps the digits that a small reach needs.
    const double speed_squared = glm::dot(move, move);
    const double nearest = -glm::dot(from, move) / speed_squared;
    const dvec3 miss = from + move * nearest;
    const double slack = reach * reach - glm::dot(miss, miss);
    if (slack <= 0) return std::nullopt;
    const double fraction = std::max(nearest - std::sqrt(slack / speed_squared), 0.0);
    if (fraction > 1) return std::nullopt;
    return Hit{fraction, glm::normalize(from + move * fraction)};
}

std::optional<Hit> sweep_edge(const Sweep& sweep, const dvec3& a, const dvec3& b) {
    const dvec3 edge = b - a;
    const double length_squared = glm::dot(edge, edge);
    if (length_squared == 0) return std::nullopt;
    const double start = glm::dot(sweep.from - a, edge) / length_squared;
    const double slide = glm::dot(sweep.move, edge) / length_squared;
    const std::optional<Hit> hit = come_within(sweep.from - a - edge * start, sweep.move - edge * slide, sweep.radius);
    const double along = hit ? start + slide * hit->fraction : -1;
    return along >= 0 && along <= 1 ? hit : std::nullopt;
}

}  // namespace

std::optional<Hit> sweep_plane(const Sweep& sweep, double behind) {
    if (sweep.from.y <= -behind) return std::nullopt;
    return close_gap(sweep.from.y - sweep.radius, sweep.move, {0, 1, 0});
}

std::optional<Hit> sweep_sphere(const Sweep& sweep, double radius) {
    if (glm::length(sweep.from) < radius * (1 - 1e-6)) return std::nullopt;
    return come_within(sweep.from, sweep.move, radius + sweep.radius);
}

std::optional<Hit> sweep_box(const Sweep& sweep, const dvec3& half_size) {
    const dvec3 outside = glm::abs(sweep.from) - half_size;
    const int farthest = outside.x > std::max(outside.y, outside.z) ? 0 : outside.y > outside.z ? 1 : 2;
    if (outside[farthest] < -1e-6 * half_size[farthest]) return std::nullopt;
    const auto face = [&](int axis) {
        dvec3 normal(0);
        normal[axis] = sweep.from[axis] < 0 ? -1 : 1;
        return close_gap(outside[axis] - sweep.radius, sweep.move, normal);
    };
    if (outside[farthest] <= sweep.radius) return face(farthest);
    // The box is grown by the radius, corners and all. The ball enters by the last of its slabs that it reaches.
    std::optional<Hit> entry;
    double exit = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (outside[axis] > sweep.radius) {
            const std::optional<Hit> hit = face(axis);
            if (!hit) return std::nullopt;
            if (!entry || hit->fraction > entry->fraction) entry = hit;
        }
        if (sweep.move[axis] != 0)
            exit = std::min(exit, (std::copysign(half_size[axis] + sweep.radius, sweep.move[axis]) - sweep.from[axis]) /
                                      sweep.move[axis]);
    }
    return entry && entry->fraction <= exit ? entry : std::nullopt;
}

std::optional<Hit> sweep_triangle(const Sweep& sweep, const dvec3& a, const dvec3& b, const dvec3& c) {
    const std::array<dvec3, 4> corners = {a, b, c, a};
    const dvec3 across = glm::cross(b - a, c - a);
    if (const double area = glm::length(across); area > 0) {
        const double side = glm::dot(sweep.from - a, across) / area;
        const dvec3 normal = across / (side < 0 ? -area : area);
        const std::optional<Hit> face = close_gap(std::abs(side) - sweep.radius, sweep.move, normal);
        if (!face && std::abs(side) > sweep.radius) return std::nullopt;
        const dvec3 point = sweep.from + sweep.move * (face ? face->fraction : 0);
        double inset = 0;
        for (std::size_t i = 0; i < 3; ++i)
            inset = std::min(inset, glm::dot(glm::cross(corners[i + 1] - corners[i], point - corners[i]), across));
        if (inset >= 0) return face;
    }
    std::optional<Hit> first;
    for (std::size_t i = 0; i < 3; ++i) {
        for (const std::optional<Hit>& hit : {sweep_edge(sweep, corners[i], corners[i + 1]),
                                              come_within(sweep.from - corners[i], sweep.move, sweep.radius)}) {
            if (hit && (!first || std::pair(hit->fraction, -hit->depth) < std::pair(first->fraction, -first->depth)))
                first = hit;
        }
    }
    return first;
}

}  // namespace mote
