#pragma once

#include "effect/effect.h"

namespace mote {

/// The presets that ship with Mote. The fountain comes first.
std::span<const Effect> library_presets();

std::vector<std::string> words_of(std::string_view text);
/// Whether each word of the search is somewhere in the text, in any case.
bool matches_search(std::string_view text, std::string_view search);

}  // namespace mote
