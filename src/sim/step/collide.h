#pragma once

#include "sim/step/step_scope.h"

namespace mote {

/// After free flight: plays the step again, among the colliders, for those particles that came near one.
void collide(const Slice& slice);

/// After updaters that write the position: stops those that they moved through a collider.
void confine(const Slice& slice);

}  // namespace mote
