#pragma once

// What is handed to a renderer. Everything is in world space, and nothing depends on the camera but the order.

#include <glm/gtc/type_precision.hpp>

#include "sim/allocator.h"
#include "sim/plan.h"

namespace mote {

struct SpriteInstance {
    glm::vec3 position;
    std::uint16_t angle;  ///< 65535 is a whole turn, anticlockwise.
    std::uint16_t frame;
    glm::vec2 size;      ///< Negative where the sprite is flipped.
    glm::u16vec4 color;  ///< sRGB with straight alpha. 65535 is 1.
};

/// Only for emitters whose look needs it.
struct SpriteExtra {
    glm::vec3 direction;  ///< By the facing: the motion, the surface's normal, or the tilt in degrees.
    float age;
    float glow;
    float erosion;
    float next_frame;
    float next_share;
};

/// Of one triangle strip, in which repeated vertices part one trail from the next.
struct StripVertex {
    glm::vec3 position;
    float half_width;  ///< Signed. The renderer moves the vertex this far across both `along` and the line of sight.
    glm::vec3 along;   ///< Its length is explained in mitre.h.
    float glow;
    glm::vec2 uv;
    glm::u16vec4 color;
};

static_assert(sizeof(SpriteInstance) == 32 && sizeof(SpriteExtra) == 32 && sizeof(StripVertex) == 48);

/// One draw.
struct Batch {
    explicit Batch(const Allocator& allocator) : instances(allocator), extras(allocator) {}

    std::shared_ptr<const Plan> plan;
    std::size_t emitter = 0;
    bool strip = false;
    glm::mat3 turn{1};  ///< Of the effect, for facings that are fixed to it.
    std::size_t alive = 0;
    Buffer<SpriteInstance> instances;  ///< May hold some of no size, in the place of particles that have just died.
    Buffer<SpriteExtra> extras;
    std::vector<StripVertex> vertices;

    [[nodiscard]] const EmitterPlan& source() const { return plan->emitters[emitter]; }
    [[nodiscard]] const std::shared_ptr<const Flipbook>& flipbook() const {
        return strip ? source().assets.trail : source().assets.sprites;
    }
    /// Whether its texture wraps along it.
    [[nodiscard]] bool repeats() const {
        const std::optional<Trail>& trail = source().emitter->trail;
        return strip && trail && (trail->tile > 0 || trail->scroll != 0);
    }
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

}  // namespace mote
