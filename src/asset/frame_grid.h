#pragma once

#include "asset/flipbook.h"
#include "effect/grade.h"

namespace mote {

/// A flipbook's frames on one image, in cells of one size, as other engines want them.
struct FrameGrid {
    Image image{};  ///< Premultiplied.
    glm::ivec2 cells{1};
    glm::ivec2 cell_size{1};
    int border = 0;  ///< Around each cell, repeating its edge so that filtering takes nothing from a neighbour.

    /// Left, top, right and bottom, as shares of the image.
    [[nodiscard]] glm::vec4 rectangle(std::size_t frame) const;
};

struct GridStyle {
    int border = 0;
    std::optional<ColorRamp> ramp{};  ///< Recolours by brightness, as a material's does.
    std::optional<double> aspect{};   ///< A cell's height over its width, in place of the largest frame's.
    bool full = false;                ///< Leaves no cell empty, however long that makes the image.
    Grade grade{};
};

FrameGrid make_frame_grid(std::span<const Sprite> frames, const GridStyle& style);

}  // namespace mote
