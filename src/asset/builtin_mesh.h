#pragma once

#include "asset/mesh.h"
#include "effect/look.h"

namespace mote {

inline constexpr auto builtin_mesh_names = std::to_array<std::string_view>(
    {"arc", "ring", "cone", "sphere", "dome", "cylinder", "torus", "spiral", "slash", "cube", "rock", "shard"});

/// Each is about one unit across. `number` picks one of a variety.
Result<Mesh> builtin_mesh(std::string_view name, const MeshSettings& settings = {}, Integer number = 0);

}  // namespace mote
