#pragma once

#include "asset/image.h"

namespace mote {

struct Grid {
    int columns = 1;
    int rows = 1;
    int frames = 1;  ///< Up to the last cell that is not empty.

    bool operator==(const Grid&) const = default;
};

/// The grid of a plain sheet, from its pixels alone. One sprite is a grid of 1 by 1.
Grid guess_grid(const Image& sheet);

}  // namespace mote
