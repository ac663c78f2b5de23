#pragma once

#include "sim/step/step_scope.h"

namespace mote {

/// The surfaces that a game's trace has shown to each particle of a block. Each is taken as a plane for the rest of
/// the step, so bouncing, sliding and sticking follow the same rules as among the preset's colliders.
class Walls {
public:
    static constexpr std::size_t most_for_a_particle = 3;

    Walls(const StepScope& scope, Workspace& workspace, double radius)
        : scope_(scope),
          bodies_(workspace.bodies),
          radius_(static_cast<float>(radius)),
          grain_(glm::abs(scope.placement().base()) * 0x1p-23) {}

    /// Adds a path to the next trace.
    void ask(std::size_t row, const glm::dvec3& from, const glm::dvec3& to);
    [[nodiscard]] bool has_questions() const { return asked_ > 0; }
    /// Traces those paths. Returns the rows that met a wall which is new to them.
    std::span<const std::uint16_t> trace();
    [[nodiscard]] bool any(std::size_t row) const { return counts_[row] > 0; }
    /// It met more walls than can be kept.
    [[nodiscard]] bool cornered(std::size_t row) const { return counts_[row] > most_for_a_particle; }
    /// The preset's colliders, then the row's walls. Valid until the next call.
    std::span<const PlacedBody> around(std::size_t row);

private:
    const StepScope& scope_;
    std::vector<PlacedBody>& bodies_;
    float radius_;
    /// The step between the game's floats, far from its origin. Rays reach that much further, and walls stand that much
    /// nearer, or a slow particle would cross one without its ray ever doing so.
    glm::dvec3 grain_;
    std::size_t asked_ = 0;
    std::array<Ray, block_capacity> rays_;
    std::array<glm::vec3, block_capacity> starts_;  ///< Of the rays, from the placement's base.
    std::array<RayHit, block_capacity> hits_;
    std::array<std::uint16_t, block_capacity> asking_, met_;
    std::array<std::uint8_t, block_capacity> counts_{};
    std::array<std::array<RayHit, most_for_a_particle>, block_capacity> walls_;
    std::array<Body, most_for_a_particle> planes_;
};

}  // namespace mote
