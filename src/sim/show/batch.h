#pragma once

// What is handed to a renderer. Everything is in world space, and nothing depends on the camera but the order.

#include "sim/plan.h"
#include "sim/show/light.h"
#include "sim/show/piece.h"

namespace mote {

/// One draw. What it points to is its scene's.
struct Batch {
    std::shared_ptr<const Plan> plan{};
    std::size_t emitter = 0;
    bool strip = false;
    glm::mat3 turn{1};  ///< Of the effect, for facings that are fixed to it.
    float reach = 0;    ///< How far from its position a particle of size 1 can be drawn.
    std::size_t alive = 0;
    /// May hold some of no size, in the place of particles that have just died.
    std::span<const SpriteInstance> instances{};
    std::span<const SpriteExtra> extras{};
    std::span<const StripVertex> vertices{};
    std::span<const glm::vec4> values{};  ///< The draw's, for each particle or vertex in turn.
    std::span<const Light> lights{};      ///< Its instance's, if it is lit.
    std::span<const Piece> sample{};      ///< All that its first instance shows, here and in other batches.

    [[nodiscard]] const EmitterPlan& source() const { return plan->emitters[emitter]; }
    [[nodiscard]] const std::shared_ptr<const DrawPlan>& draw() const {
        return strip ? source().trail_draw : source().particle_draw;
    }
    [[nodiscard]] std::size_t count() const { return strip ? vertices.size() : instances.size(); }
};

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    void add(const glm::vec3& point, float reach = 0) {
        if (!(std::abs(point.x + point.y + point.z) + reach < 1e18F)) return;
        low = glm::min(low, point - reach);
        high = glm::max(high, point + reach);
    }
};

enum class Roll { Any, None };
/// Around all that can be seen of it. With a camera that never rolls, upright sprites need less room.
void add_bounds(const Batch& batch, Bounds& bounds, Roll roll = Roll::Any);
/// Likewise as a ball for each thing in it: its place, and how far it reaches.
void for_each_reach(const Batch& batch, Roll roll, const std::function<void(const glm::vec3&, float)>& visit);
/// A quicker box, which may be larger. It is not finite if some particle is not.
Bounds rough_bounds(const Piece& piece, const Emitter& emitter, const Kernels& kernels);

}  // namespace mote
