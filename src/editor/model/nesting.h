#pragma once

// Turning a nested effect into parts of its parent, and parts into a nested effect.

#include "asset/files.h"
#include "editor/model/parts.h"

namespace mote {

/// Replaces a nested effect by a group of its own parts. `child` is its preset, with paths from the effect's folder.
/// Returns that group, and adds a warning for what will not play the same.
PartRef unpack_nested(Effect& effect, std::size_t index, Effect child, Diagnostics& losses);

/// Moves the parts, and all that is under them, into an effect of their own, which it returns. In their place the
/// effect nests `path`.
Result<Effect> split_off(Effect& effect, std::span<const PartRef> parts, const std::string& name,
                         const std::string& path);

}  // namespace mote
