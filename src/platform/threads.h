#pragma once

#include "sim/context.h"

namespace mote {

/// Threads for a simulation. A count of 0 means one for each processor.
Threads make_threads(int count = 0);

}  // namespace mote
