#pragma once

#include "asset/grid_guess.h"
#include "editor/inspector/row_context.h"

namespace mote {

/// The selected emitter's sheet, with its frames outlined and a preview that plays them.
class AtlasPanel {
public:
    explicit AtlasPanel(RowContext& rows) : rows_(rows) {}

    void draw();
    /// Offers a grid for a plain sheet, for as long as that is the one shown.
    void guess(const Atlas& atlas);

private:
    void draw_guess(Emitter& emitter, const Atlas& atlas);
    void draw_page(Emitter& emitter, const Flipbook& book, std::size_t playing);

    RowContext& rows_;
    std::optional<Grid> guess_;
    bool on_black_ = false;
    const Atlas* guessed_for_ = nullptr;
    std::size_t page_ = 0;
    float zoom_ = 1;
};

}  // namespace mote
