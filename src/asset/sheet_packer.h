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

/// A one-page atlas as TexturePacker's JSON, which `load_atlas` reads back. `more_meta` is a JSON object.
std::string write_json_atlas(const Atlas& atlas, std::string_view more_meta = "{}");

}  // namespace mote
