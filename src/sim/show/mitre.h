// At a corner, a strip's edge must stand further from its middle for both sides of the corner to keep their width.
// How much further depends on the view. So a strip is first written with the most that each corner may need as the
// length of its vertices' `along`, which bounds can allow for. Mitring then widens them, and leaves there the share of
// the new width that is the strip's own, by which a texture is spread evenly across it.
#pragma once

#include <span>

#include "sim/show/batch.h"

namespace mote {

/// For a corner between two pieces. Nothing if it is too sharp to mitre, so that each piece must end square.
std::optional<float> mitre_room(const glm::vec3& first, const glm::vec3& second);

void mitre_corners(std::span<StripVertex> strip, const glm::vec3& forward);

/// Vertices come in pairs, one for each edge. A strip's first and last are repeated, which makes pairs that are not.
inline bool is_edge_pair(std::span<const StripVertex> strip, std::size_t first) {
    return strip[first].uv.y == 0 && strip[first + 1].uv.y == 1;
}

inline glm::vec3 unit_or_zero(const glm::vec3& v) {
    return v / std::max(glm::length(v), 1e-12F);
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
