#pragma once

// Colours here are premultiplied, so additive light is simply a colour with no alpha.

#include "draw/geometry.h"

namespace mote {

Rgba shade_pixel(DrawRecorder& draw, const Surface& surface);

/// The part of that which needs no shader. It is to be multiplied by the texture.
Rgba shade_plain_vertex(DrawRecorder& draw, const Surface& surface);

/// Whether a sprite is clear wherever its frame is.
bool keeps_within_its_frame(const DrawRequest& request);

}  // namespace mote
