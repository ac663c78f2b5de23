#pragma once

#include "editor/panels/preview.h"
#include "editor/workbench/composer.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/studio.h"

namespace mote {

/// The preset that has just been dragged from the library and dropped on the last item, or null.
const Effect* dropped_preset();

/// The presets that ship with Mote, as pictures that play under the pointer.
class LibraryPanel {
public:
    LibraryPanel(Documents& documents, Composer& composer, Studio& studio)
        : documents_(documents), composer_(composer), studio_(studio) {}

    void draw();

private:
    void draw_card(const Effect& effect, glm::vec2 size, bool& may_load);

    Documents& documents_;
    Composer& composer_;
    Studio& studio_;
    std::string search_, tag_;
    std::map<const Effect*, Preview> previews_;
};

}  // namespace mote
