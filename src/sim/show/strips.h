#pragma once

#include "sim/show/batch.h"
#include "sim/show/viewer.h"

namespace mote {

/// Appends an emitter's trails, ribbon, sheet or beams. The viewer must run the plan's `look`.
void fill_strips(Viewer& viewer, Batch& batch);

}  // namespace mote
