#pragma once

#include "asset/mesh.h"

namespace mote {

/// Materials are left alone.
Result<Mesh> read_obj(const std::string& text);

}  // namespace mote
