#include "sim/show/mitre.h"

namespace mote {
namespace {

/// The stretch of a strip between two pairs of vertices, as the camera sees it.
struct Seen {
    glm::vec3 along{0};   ///< Scaled to look one unit long, unless it points nearly along the line of sight.
    glm::vec3 across{0};  ///< One unit long.
    bool has_length = false;
};

Seen see(const glm::vec3& stretch, const glm::vec3& forward) {
    const glm::vec3 across = glm::cross(stretch, forward);
    const float on_screen = glm::dot(across, across);
    const float whole = glm::dot(stretch, stretch);
    constexpr float least_share = 0.3F;
    const float to_unit = 1 / std::max(std::sqrt(on_screen), 1e-18F);
    const float least = whole * least_share * least_share;
    return {stretch * (on_screen >= least ? to_unit : 1 / std::max(std::sqrt(least), 1e-18F)), across * to_unit,
            whole > 0};
}

}  // namespace

void mitre_corners(std::span<StripVertex> strip, const glm::vec3& forward) {
    Seen second;
    std::size_t second_at = 0;
    for (std::size_t i = 3; i + 3 < strip.size(); ++i) {
        if (!is_edge_pair(strip, i) || strip[i].half_width == 0 || !is_edge_pair(strip, i - 2) ||
            !is_edge_pair(strip, i + 2))
            continue;
        const Seen first = second_at == i - 2 ? second : see(strip[i - 2].position - strip[i].position, forward);
        second = see(strip[i].position - strip[i + 2].position, forward);
        second_at = i;
        const glm::vec3 along = first.along + second.along;
        const float along_squared = glm::dot(along, along);
        if (!first.has_length || !second.has_length || along_squared == 0) continue;
        const float squared = std::min(2 / std::max(1 + glm::dot(first.across, second.across), 1e-6F),
                                       glm::dot(strip[i].along, strip[i].along));
        const float widening = std::sqrt(squared);
        const glm::vec3 narrowed = along * (1 / (std::sqrt(along_squared) * widening));
        for (StripVertex& vertex : strip.subspan(i++, 2)) {
            vertex.half_width *= widening;
            vertex.along = narrowed;
        }
    }
}

}  // namespace mote
