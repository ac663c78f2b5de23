#pragma once

#include "asset/files.h"
#include "effect/preset.h"

namespace mote {

/// `text`, if there is one, gets the file's own.
std::optional<Effect> read_preset_file(const Path& path, Diagnostics& diagnostics,
                                       std::span<const Override> overrides = {}, std::string* text = nullptr);

/// Absolute, and with links followed, since the system takes ".." from where a folder really is.
Path real_path(const Path& path);
/// How a preset in `folder` names `file`.
std::string path_in_preset(const Path& file, const Path& folder);

/// Rewrites the paths in some rows, and below them, for a preset that moves from one folder to another.
void relocate(const Record& record, const Path& from, const Path& to);

/// Likewise for a whole effect, and its variants.
void relocate(Effect& effect, const Path& from, const Path& to);

/// "fire" for "fire.mote.json".
std::string preset_stem(const Path& path);

}  // namespace mote
