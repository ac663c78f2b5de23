#pragma once

#include "sim/show/strip_writer.h"
#include "sim/show/viewer.h"

namespace mote {

/// Appends an emitter's trails, ribbon, sheet or beams, and returns where they are.
Stretch write_strips(const Instance& instance, std::size_t emitter, Workspace& workspace, Streams& streams,
                     StripMemory& memory);

}  // namespace mote
