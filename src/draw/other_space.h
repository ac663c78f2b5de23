#pragma once

// Brings an effect near to its own look on a target that blends in the other colour space.
//
// No colour for one pixel of one sprite can be right, since the curve between the spaces applies to the sum. So the
// pixel is taken as one of `overlap` equal layers on the scene. Their result is worked out in the effect's own space
// and converted, and the pixel gets the colour that gives the same after as many blends in the target's. That is exact
// for a sprite alone, and for smoke that only darkens.

#include "draw/draw_recorder.h"

namespace mote {

/// A colour of the target's, in the space in which the draw works.
Vec from_target(DrawRecorder& draw, const Vec& color);
/// What the target is to blend for a premultiplied colour, if it converts or has few blends.
Rgba for_target(DrawRecorder& draw, const Rgba& color);

}  // namespace mote
