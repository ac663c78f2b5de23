#include "sim/show/view.h"

namespace mote {

std::optional<glm::vec4> View::cover(const Bounds& bounds) const {
    if (bounds.empty()) return std::nullopt;
    glm::vec2 low(std::numeric_limits<float>::max());
    glm::vec2 high = -low;
    glm::vec4 furthest_in(-1);  // For each side of the view, whether any corner is within it.
    for (int i = 0; i < 8; ++i) {
        const glm::vec3 corner = glm::mix(bounds.low, bounds.high, glm::bvec3(i & 1, i & 2, i & 4));
        const glm::vec4 clip = projection * (view * glm::vec4(corner, 1));
        furthest_in = glm::max(furthest_in, clip.w + glm::vec4(clip.x, clip.y, -clip.x, -clip.y));
        low = glm::min(low, clip.w > 0 ? glm::vec2(clip) / clip.w : glm::vec2(-1));
        high = glm::max(high, clip.w > 0 ? glm::vec2(clip) / clip.w : glm::vec2(1));
    }
    if (glm::any(glm::lessThan(furthest_in, glm::vec4(0)))) return std::nullopt;
    return glm::clamp(glm::vec4(low, high), -1.0F, 1.0F);
}

}  // namespace mote
