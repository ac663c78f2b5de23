#pragma once

#include "asset/frame_grid.h"
#include "sim/show/view.h"

namespace mote {

struct PlainVertex {
    glm::vec3 position;
    glm::vec2 uv;
    glm::vec4 color;  ///< Premultiplied, with no alpha for light that only adds.
};

/// A batch as world-space triangles, for engines that cannot run Mote's shaders. It places corners as sprite.vert and
/// strip.vert do. `grid` holds the batch's frames.
void fill_triangles(const Batch& batch, const View& view, const FrameGrid& grid, Buffer<PlainVertex>& vertices);

}  // namespace mote
