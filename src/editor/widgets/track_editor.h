#pragma once

#include "editor/widgets/basics.h"
#include "editor/widgets/number.h"

namespace mote {

struct TrackExtras {
    std::function<void()> menu{};  ///< Further items for the right-click menu.
    bool is_large = false;         ///< It then has scales, and Bézier handles at the selected key.
    /// Drawn behind, each as high as the box.
    std::vector<std::pair<const Track*, ImU32>> others{};
    ImU32 shade = color::accent;
};

/// A curve, or for colours a gradient, with keys to drag. A double click adds one, and a right click offers easing and
/// deleting. Returns the selected key.
std::size_t track_editor(Track& track, const NumberStyle& style, glm::vec2 size, const std::string& name,
                         const TrackExtras& extras);

/// Whether one that is in view was the last thing to be clicked. Delete is then for its key.
bool is_editing_a_track();

/// A picture of it, with nothing to drag.
void draw_track(const Track& track, glm::vec2 low, glm::vec2 high, ImU32 shade = color::accent);

}  // namespace mote
