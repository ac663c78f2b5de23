#pragma once

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

/// Checks the rules that involve more than one key. Each key's own type and range is checked as it is read.
void validate(const Effect& effect, Diagnostics& diagnostics);

/// The emitters' indices, each before those that its events emit. The effect must have no cycle of events.
std::vector<std::size_t> parents_first(const Effect& effect);

}  // namespace mote
