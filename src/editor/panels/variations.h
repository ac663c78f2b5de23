#pragma once

#include <deque>

#include "editor/model/mutate.h"
#include "editor/model/tab.h"
#include "editor/panels/preview.h"
#include "editor/workbench/studio.h"

namespace mote {

/// Nine live mutations of the effect, in the viewport's place.
class Variations {
public:
    /// Returns whether the artist is done with them.
    bool draw_tools();
    void draw(Tab& tab, Studio& studio, glm::vec2 size);

private:
    Mutation mutation_;
    Playhead playhead_;  ///< One for all nine, so that they can be compared.
    std::uint32_t round_ = 0;
    std::tuple<std::shared_ptr<const Effect>, Mutation, std::uint32_t> shown_;
    std::deque<Preview> previews_;
};

}  // namespace mote
