// The JSON library skips comments, so they are taken from a file's old text and put into its new one.
#pragma once

#include "effect/json.h"

namespace mote {

/// The text must be valid JSON.
JsonComments find_comments(std::string_view text);

/// Moves comments on `before` to where their values are in `after`, or to the top if those have gone.
JsonComments carry_comments(const JsonComments& comments, const Json& before, const Json& after);

}  // namespace mote
