#pragma once

#include "asset/image.h"

namespace mote {

/// Turns and mirrors a decoded JPEG or PNG as the orientation in its file's EXIF data says, if it has one.
Image upright_by_exif(Image image, std::string_view file);

}  // namespace mote
