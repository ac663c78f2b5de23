#pragma once

#include "editor/workbench.h"

namespace mote {

/// Draws each panel in its place in the window.
void draw_panels(Workbench& bench);

}  // namespace mote
