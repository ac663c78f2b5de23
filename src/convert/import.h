#pragma once

#include "asset/atlas.h"
#include "asset/mesh.h"
#include "effect/effect.h"

namespace mote {

inline constexpr std::size_t largest_import_bytes = std::size_t{32} << 20;
inline constexpr std::size_t largest_inflated_bytes = std::size_t{64} << 20;

inline constexpr auto import_endings =
    std::to_array<std::string_view>({".json", ".plist", ".pex", ".p", ".party", ".tscn", ".prefab", ".unity"});

/// What is not yet a file: an embedded or a generated image, a sheet made of several, or a mesh.
using NewFile = std::variant<Atlas, Mesh>;

/// Until it is placed, the effect names such a file by this and its index.
inline constexpr std::string_view new_file_prefix = "new:";

struct Imported {
    Effect effect;  ///< Its paths are relative to the source's folder.
    std::vector<NewFile> new_files{};
    Diagnostics notes{};         ///< Warnings of all that did not carry over exactly.
    bool wants_texture = false;  ///< Its sizes are multiples of an image that it does not name.
};

struct ImportFailure {
    /// Faulty is a particle preset that cannot be read. Own is one of Mote's. Useless is known, and holds nothing
    /// that Mote can use. Foreign is anything else.
    enum class Kind { Faulty, Own, Useless, Foreign };
    Diagnostic diagnostic;
    Kind kind = Kind::Faulty;
};

/// Reads a Godot scene, a Unity prefab, or a cocos, Starling, libGDX or Pixi preset; the content decides which.
/// `texture` is an image to use in place of those that it names, or an atlas that holds them.
tl::expected<Imported, ImportFailure> import_preset(const Path& file, const Path& texture = {},
                                                    const Files& files = {});

/// Writes it under a name that replaces nothing. Returns the file to use.
Result<Path> place_file(const NewFile& content, const Path& folder, std::string_view stem);

/// Writes the new files into `folder`, and makes all the effect's paths relative to `preset_folder`.
Result<void> place_files(Imported& imported, const Path& source_folder, const Path& folder, std::string_view stem,
                         const Path& preset_folder);

}  // namespace mote
