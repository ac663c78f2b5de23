#pragma once

#include "asset/atlas.h"
#include "effect/effect.h"

namespace mote {

inline constexpr std::size_t largest_import_bytes = std::size_t{32} << 20;
inline constexpr std::size_t largest_inflated_bytes = std::size_t{64} << 20;

struct Imported {
    Effect effect;  ///< Its paths are relative to the source's folder.
    /// Textures that are not yet files, by emitter: embedded ones, and sheets made of several images.
    std::vector<std::pair<std::size_t, Atlas>> textures{};
    Diagnostics notes{};         ///< Warnings of all that did not carry over exactly.
    bool wants_texture = false;  ///< Its sizes are multiples of an image that it does not name.
};

struct ImportFailure {
    /// Faulty is a particle preset that cannot be read. Own is one of Mote's, and Foreign anything else.
    enum class Kind { Faulty, Own, Foreign };
    Diagnostic diagnostic;
    Kind kind = Kind::Faulty;
};

/// Reads a cocos, Starling, libGDX or Pixi preset; the content decides which. `texture` is an image to use in place
/// of those that it names, or an atlas that holds them.
tl::expected<Imported, ImportFailure> import_preset(const Path& file, const Path& texture = {},
                                                    const Files& files = {});

/// Writes an image, or an atlas's sheet and its JSON, under a name that replaces nothing. Returns the file to use.
Result<Path> place_texture(Atlas atlas, const Path& folder, std::string_view stem);

/// Writes the new textures into `folder`, and makes all the effect's paths relative to `preset_folder`.
Result<void> place_textures(Imported& imported, const Path& source_folder, const Path& folder, std::string_view stem,
                            const Path& preset_folder);

}  // namespace mote
