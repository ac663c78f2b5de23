#pragma once

#include "asset/mesh.h"

namespace mote {

struct OrderedTriangle {
    std::size_t first_vertex;
    glm::vec4 plane;  ///< Its dot product with a point is positive on the outer side.
    float winding;    ///< 1 if its corners run anticlockwise as seen from that side, and otherwise -1.
};

/// An order for blending a mesh with no depth buffer, from any side: draw the triangles that face away in this order
/// backward, and then those that face the camera in it forward. That is exact for a convex mesh.
std::vector<OrderedTriangle> blending_order(const Mesh& mesh);

}  // namespace mote
