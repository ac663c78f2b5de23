#include "sim/show/mitre.h"

namespace mote {
namespace {

/// Scaled to look one unit long, unless it points nearly along the line of sight.
glm::vec3 unit_on_screen(const glm::vec3& v, const glm::vec3& forward) {
    const glm::vec3 unit = unit_or_zero(v);
    return unit / std::max(glm::length(glm::cross(unit, forward)), 0.3F);
}

}  // namespace

std::optional<float> mitre_room(const glm::vec3& first, const glm::vec3& second) {
    constexpr float sharpest_cosine = -0.51F;
    if (first == glm::vec3(0) || second == glm::vec3(0)) return 1;
    const float cosine = glm::dot(unit_or_zero(first), unit_or_zero(second));
    if (cosine < sharpest_cosine) return std::nullopt;
    // The square of the true mitre, since a corner looks sharper from some sides.
    return std::min(2 / (1 + cosine), 2.1F);
}

void mitre_corners(std::span<StripVertex> strip, const glm::vec3& forward) {
    for (std::size_t i = 3; i + 3 < strip.size(); ++i) {
        if (strip[i].half_width == 0 || !is_edge_pair(strip, i) || !is_edge_pair(strip, i - 2) ||
            !is_edge_pair(strip, i + 2))
            continue;
        const glm::vec3 first = unit_on_screen(strip[i - 2].position - strip[i].position, forward);
        const glm::vec3 second = unit_on_screen(strip[i].position - strip[i + 2].position, forward);
        if (first == glm::vec3(0) || second == glm::vec3(0) || first + second == glm::vec3(0)) continue;
        const float cosine =
            glm::dot(unit_or_zero(glm::cross(first, forward)), unit_or_zero(glm::cross(second, forward)));
        const float widening = std::min(std::sqrt(2 / std::max(1 + cosine, 1e-6F)), glm::length(strip[i].along));
        for (StripVertex& vertex : strip.subspan(i, 2)) {
            vertex.half_width *= widening;
            vertex.along = unit_or_zero(first + second) / widening;
        }
    }
}

}  // namespace mote
