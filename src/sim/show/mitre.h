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

/// How far from its position the vertex may be drawn.
inline float widest_reach(const StripVertex& vertex) {
    return std::abs(vertex.half_width) * std::max(glm::length(vertex.along), 1.0F);
}

/// Of a mitred vertex. Only its ratio to those of its neighbours matters.
inline float own_width(const StripVertex& vertex) {
    return glm::length(vertex.along) * (vertex.half_width == 0 ? 1 : std::abs(vertex.half_width));
}

}  // namespace mote
