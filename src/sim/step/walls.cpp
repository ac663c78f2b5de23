#include "sim/step/walls.h"

#include <algorithm>

#include "effect/maths.h"

namespace mote {

void Walls::ask(std::size_t row, const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3& base = scope_.placement().base();
    rays_[asked_] = {base + from, base + to + 2.0 * grain_ * glm::sign(to - from), radius_};
    starts_[asked_] = from;
    asking_[asked_] = static_cast<std::uint16_t>(row);
    if (rays_[asked_].from != rays_[asked_].to) ++asked_;
}

std::span<const std::uint16_t> Walls::trace() {
    const std::size_t count = std::exchange(asked_, 0);
    std::fill_n(hits_.begin(), count, RayHit{glm::vec3(0), glm::vec3(0)});
    if (count > 0) scope_.context.trace(scope_.state.inputs.tracer, {rays_.data(), count}, {hits_.data(), count});

    std::size_t met = 0;
    for (std::size_t i = 0; i < count; ++i) {
        RayHit wall = hits_[i];
        const float length = glm::length(wall.normal);
        if (!(length > 0 && length + glm::length(wall.position) < 1e18F)) continue;
        wall.normal /= length;
        const glm::dvec3 normal = wall.normal;
        wall.position =
            glm::dvec3(wall.position) - scope_.placement().base() + normal * glm::dot(glm::abs(normal), grain_);
        // A game's rounding may put the surface a little past the start, where a plane would stop nothing.
        wall.position += wall.normal * std::min(glm::dot(starts_[i] - wall.position, wall.normal), 0.0F);

        const std::uint16_t row = asking_[i];
        const auto is_same = [&wall](const RayHit& known) {
            return glm::dot(known.normal, wall.normal) > 0.9999F &&
                   glm::dot(wall.position - known.position, known.normal) < clearance(glm::length(wall.position));
        };
        if (std::any_of(walls_[row].begin(), walls_[row].begin() + counts_[row], is_same)) continue;
        if (counts_[row] < most_for_a_particle) walls_[row][counts_[row]] = wall;
        ++counts_[row];
        met_[met++] = row;
    }
    return {met_.data(), met};
}

std::span<const PlacedBody> Walls::around(std::size_t row) {
    bodies_.assign(scope_.around.bodies().begin(), scope_.around.bodies().end());
    for (std::size_t i = 0; i < std::min<std::size_t>(counts_[row], most_for_a_particle); ++i) {
        const RayHit& wall = walls_[row][i];
        planes_[i] = {Body::Kind::Plane, wall.position, basis_around(glm::normalize(glm::dvec3(wall.normal)))};
        bodies_.emplace_back(planes_[i], BodyPlace{{wall.position}, {wall.position}});
    }
    return bodies_;
}

}  // namespace mote
