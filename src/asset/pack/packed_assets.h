// A pack may come from anyone, so these hold its assets to the rules of the files that they were made from.
// Both throw PackError.
#pragma once

#include "asset/atlas.h"
#include "asset/mesh.h"

namespace mote {

Atlas read_packed_texture(std::string_view bytes);
Mesh read_packed_mesh(std::string_view bytes);

}  // namespace mote
