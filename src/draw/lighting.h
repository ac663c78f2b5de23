#pragma once

#include "draw/sprite_reader.h"

namespace mote {

/// Where a pixel is in the world, and how its surface lies.
struct Spot {
    Vec position;
    Vec view;    ///< Toward the camera.
    Basis axes;  ///< Toward the texture's right, toward its top, and the normal on the camera's side.
    Vec2 bulge;  ///< How far a ball or a tube that filled the sprite would lean here. Zero on a mesh.
    Num facing;  ///< The cosine between `view` and that ball's normal, or the mesh's.
};

Spot find_spot(DrawRecorder& draw, const Surface& surface);

/// `frame` is where the texture is read. The normal has any roundness and normal map in it.
Vec shading_normal(DrawRecorder& draw, const Spot& spot, SpriteReader& sprite, const Place& frame);
/// The factor on a lit pixel's colour.
Vec received_light(DrawRecorder& draw, const Spot& spot, SpriteReader& sprite, const Place& frame);

}  // namespace mote
