#pragma once

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

/// The effect with that variant's overrides made, or as it is for an empty name. It still lists its variants.
/// Returns nothing if it adds an error.
std::optional<Effect> with_variant(Effect effect, std::string_view name, Diagnostics& diagnostics);
/// For an effect that is valid. One that has no such variant stays as it is.
Effect with_variant(const Effect& effect, std::string_view name);

/// The effect, and then each of its variants.
std::vector<Effect> all_versions(const Effect& effect);

void check_variants(const Effect& effect, Diagnostics& diagnostics);

}  // namespace mote
