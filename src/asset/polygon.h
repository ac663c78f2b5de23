#pragma once

#include <span>

#include "asset/mesh.h"

namespace mote {

/// Adds a face as triangles that cover it exactly, whether it is convex or not.
void add_polygon(std::span<const MeshVertex> corners, Mesh& mesh);

}  // namespace mote
