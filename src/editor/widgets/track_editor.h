#pragma once

#include "editor/widgets/number.h"

namespace mote {

/// A curve, or for colours a gradient, with keys to drag. A double click adds one, and a right click offers ready
/// shapes, easing and deleting. Returns the selected key.
std::size_t track_editor(Track& track, const NumberStyle& style, float width, const std::string& name);

}  // namespace mote
