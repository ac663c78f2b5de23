// At a corner, a strip's edge must stand further from its middle for both sides of the corner to keep their width.
// How much further depends on the view. So a strip is first written with the most that each corner may need as the
// length of its vertices' `along`, which bounds can allow for. Mitring then widens them, and leaves there the share of
// the new width that is the strip's own, by which a texture is spread evenly across it.
#pragma once

#include <span>

#include "sim/show/batch.h"

namespace mote {

/// For a corner between two pieces, given their unit directions or zero. Nothing if it is too sharp to mitre, so that
/// each piece must end square.
inline std::optional<float> mitre_room(const glm::vec3& first, const glm::vec3& second) {
    constexpr float sharpest_cosine = -0.51F;
    const float cosine = glm::dot(first, second);
    if (cosine == 0 && (first == glm::vec3(0) || second == glm::vec3(0))) return 1;
    if (cosine < sharpest_cosine) return std::nullopt;
    // The square of the true mitre, since a corner looks sharper from some sides.
    return std::min(2 / (1 + cosine), 2.1F);
}

void mitre_corners(std::span<StripVertex> strip, const glm::vec3& forward);

/// Vertices come in pairs, one for each edge. A strip's first and last are repeated, which makes pairs that are not.
inline bool is_edge_pair(std::span<const StripVertex> strip, std::size_t first) {
    return strip[first].uv.y == 0 && strip[first + 1].uv.y == 1;
}

inline glm::vec3 unit_or_zero(const glm::vec3& v) {
    return v * (1 / std::max(glm::length(v), 1e-12F));
}

/// How far from its position the vertex may be drawn.
inline float widest_reach(const StripVertex& vertex) {
    return std::abs(vertex.half_width) * std::max(glm::length(vertex.along), 1.0F);
}

/// Of a mitred vertex. Only its ratio to those of its neighbours matters.
inline float own_width(const StripVertex& vertex) {
    return glm::length(vertex.along) * (vertex.half_width == 0 ? 1 : std::abs(vertex.half_width));
}

}  // namespace mote
