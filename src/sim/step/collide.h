#pragma once

#include "sim/step/stepper.h"

namespace mote {

/// After free flight: plays the step again, among the colliders, for those particles that came near one.
void collide(const StepScope& scope, Workspace& workspace, const Block& block);

/// After updaters that write the position: stops those that they moved through a collider.
void confine(const StepScope& scope, Workspace& workspace, const Block& block);

}  // namespace mote
