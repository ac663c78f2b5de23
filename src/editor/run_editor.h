#pragma once

#include <span>

#include "asset/files.h"

namespace mote {

/// Opens the editor's window on these presets, and returns when it is closed.
Result<void> run_editor(std::span<const Path> files);

}  // namespace mote
