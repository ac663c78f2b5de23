#pragma once

#include "editor/model/mutate.h"
#include "editor/panels/preview.h"
#include "editor/workbench.h"

namespace mote {

/// Nine live mutations of the effect, in the viewport's place.
class Variations {
public:
    void draw_tools(Workbench& bench);
    void draw(Workbench& bench, glm::vec2 size);

private:
    Mutation mutation_;
    Playhead playhead_;  ///< One for all nine, so that they can be compared.
    std::uint32_t round_ = 0;
    std::tuple<std::shared_ptr<const Effect>, Mutation, std::uint32_t> shown_;
    std::deque<Preview> previews_;
};

}  // namespace mote
