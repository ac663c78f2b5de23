#pragma once

#include "asset/image.h"

namespace mote {

struct GifFrame {
    Image image;
    double duration = 0;
};

bool is_gif(std::string_view bytes);

/// Each frame whole, as a browser shows it.
Result<std::vector<GifFrame>> decode_gif(std::string_view bytes);

}  // namespace mote
