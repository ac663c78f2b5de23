#pragma once

#include "editor/model/tab.h"
#include "editor/panels/preview.h"
#include "editor/workbench/studio.h"

#include <deque>

namespace mote {

/// The effect and each of its variants playing side by side, in the viewport's place.
class VariantSheet {
public:
    /// False once the artist has picked one, or there are none.
    bool draw(Tab& tab, Studio& studio, glm::vec2 size);

private:
    Playhead playhead_;
    std::shared_ptr<const Plan> shown_;
    std::deque<Preview> previews_;
};

}  // namespace mote
