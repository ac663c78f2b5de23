#pragma once

#include "asset/atlas.h"

namespace mote {

struct SheetLayout {
    bool packed = false;  ///< Trims each frame's clear margin and packs them tightly. Otherwise they make a grid.
    int columns = 0;      ///< Of a grid; 0 makes it about square.
    int padding = 0;      ///< Between frames, and around them all.
    bool power_of_two = false;
    bool operator==(const SheetLayout&) const = default;
};

/// One page that holds the images, and a frame for each in their order. A grid's images must be of one size.
Result<Atlas> pack_sheet(std::span<const Image> images, const SheetLayout& layout);

}  // namespace mote
