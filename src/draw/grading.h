#pragma once

#include "draw/draw_recorder.h"

namespace mote {

/// A premultiplied colour in the target's space, with the emitter's grade and its instance's.
Rgba graded(DrawRecorder& draw, const Rgba& color);

/// Likewise for a plain vertex's straight sRGB colour.
Vec graded_tint(DrawRecorder& draw, const Vec& srgb);

}  // namespace mote
