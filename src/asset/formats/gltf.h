#pragma once

#include "asset/mesh.h"

namespace mote {

/// By its first bytes, as text or binary.
bool is_gltf(std::string_view bytes);
/// Buffers that the file names are read from `folder`. Images and materials are left alone.
Result<Mesh> read_gltf(std::string_view bytes, const Path& folder, const Files& files);

/// A binary glTF of just these triangles, which reads back to the bit.
std::string write_glb(const Mesh& mesh);

}  // namespace mote
