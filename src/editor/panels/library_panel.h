#pragma once

#include "editor/panels/preview.h"
#include "editor/workbench.h"

namespace mote {

/// The presets that ship with Mote, as pictures that play under the pointer.
class LibraryPanel {
public:
    void draw(Workbench& bench);

private:
    void draw_card(Workbench& bench, const Effect& effect, glm::vec2 size, bool& may_load);

    std::string search_, tag_;
    std::map<const Effect*, Preview> previews_;
};

}  // namespace mote
