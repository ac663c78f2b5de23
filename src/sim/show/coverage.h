#pragma once

// How much of the screen a batch can reach, judged before it is uploaded.
#include "sim/show/view.h"

namespace mote {

/// False only if nothing of it can be in view.
bool may_be_seen(const Batch& batch, const View& view);

/// Whether to draw an outline around each frame's visible pixels. That doubles the vertices, so it only pays for large
/// sprites.
bool wants_outlines(const Batch& batch, const View& view, int pixels_high);

}  // namespace mote
