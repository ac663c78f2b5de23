#pragma once

// What a variant's files are called, when all of an effect's are written at once.

#include "asset/files.h"
#include "effect/value.h"

namespace mote {

/// "fire_ice" for "fire". With no variant, the stem as it is.
std::string variant_stem(std::string_view stem, std::string_view variant);
/// "fire_ice.png" for "fire.png", and "fire_ice_%04d.png" for "fire_%04d.png".
Path variant_path(const Path& path, std::string_view variant);

/// Fails if two would write over each other.
Result<void> check_variant_file_names(const Variants& variants);

}  // namespace mote
