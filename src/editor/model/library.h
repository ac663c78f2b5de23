#pragma once

#include "editor/model/document.h"

namespace mote {

/// The presets that ship with Mote. The fountain comes first. The paths of those that they nest start from
/// `library_folder`.
std::span<const Effect> library_presets();

/// Where the library's files wait, for an effect that nests one and has no folder of its own yet. They are written
/// there when it is first asked for.
const Path& library_folder();
/// Of one of `library_presets`.
Path library_file(const Effect& preset);
/// One of them, for an effect in that folder.
Effect library_copy(const Effect& preset, const Path& folder);

bool is_waiting_in_library(const Path& file);
/// Copies the library presets that the effect nests, and theirs, to beside `preset`, and has it use those. A later
/// release then cannot change it. `folder` is where its paths start now.
Result<void> bring_library_along(Effect& effect, const Path& folder, const Path& preset);

}  // namespace mote
