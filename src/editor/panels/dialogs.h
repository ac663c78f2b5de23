#pragma once

#include "editor/workbench.h"

namespace mote {

/// The command palette, the list of shortcuts and the question of how much to scale.
class Dialogs {
public:
    void draw(Workbench& bench);

private:
    // Each returns whether it has finished.
    bool draw_palette(Workbench& bench);
    bool draw_rescale(Workbench& bench);

    std::string search_;
    int highlighted_ = 0;
    double size_ = 1;
    double time_ = 1;
};

}  // namespace mote
