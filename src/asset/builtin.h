#pragma once

#include "asset/atlas.h"

namespace mote {

inline constexpr std::string_view builtin_prefix = "builtin:";

/// The textures that ship with Mote, each as a preset names it: "builtin:smoke".
std::vector<std::string> builtin_texture_paths();

/// A built-in flipbook knows its own grid, so it comes as frames.
Result<Atlas> builtin_texture(std::string_view name);

/// The PNG file of one that exists.
std::string_view builtin_png(std::string_view name);

/// For sprites with no texture.
Image soft_disc();
/// For meshes with no texture.
Image plain_white();
/// For a trail with no texture.
Image soft_line();
/// For a texture that cannot be read: loud on purpose.
Image placeholder_image();

}  // namespace mote
