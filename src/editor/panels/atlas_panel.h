#pragma once

#include "asset/grid_guess.h"
#include "editor/workbench.h"

namespace mote {

/// The selected emitter's sheet, with its frames outlined and a preview that plays them.
class AtlasPanel {
public:
    void draw(Workbench& bench);

private:
    void draw_guess(Workbench& bench, Emitter& emitter, const Atlas& atlas);
    void draw_page(Workbench& bench, Emitter& emitter, const Flipbook& book, std::size_t playing);

    std::optional<Grid> guess_;
    bool on_black_ = false;
    const Atlas* guessed_for_ = nullptr;
    std::size_t page_ = 0;
    float zoom_ = 1;
};

}  // namespace mote
