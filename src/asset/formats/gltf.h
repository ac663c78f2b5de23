#pragma once

#include "asset/image.h"
#include "asset/mesh.h"

namespace mote {

/// By its first bytes, as text or binary.
bool is_gltf(std::string_view bytes);
/// The base colour of its first material that has a texture, or else of its first.
Result<Image> read_gltf_base_color(std::string_view bytes, const Path& folder, const Files& files);
/// Buffers that the file names are read from `folder`.
Result<Mesh> read_gltf(std::string_view bytes, const Path& folder, const Files& files);

/// A binary glTF of just these triangles, which reads back to the bit.
std::string write_glb(const Mesh& mesh);

}  // namespace mote
