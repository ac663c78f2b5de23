#pragma once

#include "draw/draw_recorder.h"

namespace mote {

/// What the geometry hands to the material. Each is a particle's or a vertex's, but for `uv`, which is a pixel's.
struct Surface {
    Vec position{};
    Vec center{};  ///< Of the particle.
    Vec2 uv{};     ///< From the frame's top left.
    Rgba tint{};   ///< sRGB, with straight alpha.
    Num frame{}, next_frame{}, next_share{};
    Num age{}, glow{}, erosion{};
    Num shown = 1;
    Vec right{}, up{};  ///< Of a sprite's texture.
    Vec normal{};       ///< Of a mesh, on the camera's side.
    std::optional<Rgba> vertex_color{};
};

/// Every facing, for sprites, meshes and strips. Plain vertices replace the values that are labelled as in plain.h.
Surface place_vertex(DrawRecorder& draw);

}  // namespace mote
