#pragma once

#include "editor/commands.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/modes.h"

namespace mote {

/// The command palette, the list of shortcuts and the question of how much to scale.
class Dialogs {
public:
    Dialogs(Documents& documents, Commands& commands, Dialog& dialog)
        : documents_(documents), commands_(commands), dialog_(dialog) {}

    void draw();

private:
    // Each returns whether it has finished.
    bool draw_palette();
    bool draw_rescale();

    Documents& documents_;
    Commands& commands_;
    Dialog& dialog_;
    std::string search_;
    int highlighted_ = 0;
    double size_ = 1;
    double time_ = 1;
};

}  // namespace mote
