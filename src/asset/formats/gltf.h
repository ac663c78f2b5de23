#pragma once

#include "asset/mesh.h"

namespace mote {

/// Buffers that the file names are read from `folder`. Images and materials are left alone.
Result<Mesh> read_gltf(std::string_view bytes, const Path& folder, const Files& files);

}  // namespace mote
