#pragma once

#include "asset/image.h"

namespace mote {

/// Its first image. It inflates no more than the size in its header holds.
Result<Image> decode_png(std::string_view bytes);

}  // namespace mote
