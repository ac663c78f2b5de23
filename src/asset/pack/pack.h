// A pack is a preset and all that it draws, in one file.
#pragma once

#include "asset/asset_cache.h"
#include "asset/pack/format.h"
#include "effect/preset.h"

namespace mote {

/// By its first bytes, however few are left of them.
bool is_pack(std::string_view bytes);
/// By its name, or else its first bytes.
bool is_pack_file(const Path& path);

/// Gives the pack's textures and meshes to `assets`, where the effect's paths then find them.
/// Returns nothing if it adds an error to `diagnostics`.
std::optional<Effect> read_pack(std::string_view bytes, AssetCache& assets, Diagnostics& diagnostics,
                                std::span<const Override> overrides = {});
std::optional<Effect> read_pack_file(const Path& path, AssetCache& assets, Diagnostics& diagnostics,
                                     std::span<const Override> overrides = {});

}  // namespace mote
