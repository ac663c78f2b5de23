#pragma once

#include "effect/effect.h"

namespace mote {

/// The group of that name and those around it, the innermost first. A cycle is gone round only once.
std::vector<const Group*> groups_around(const Effect& effect, std::string_view name);

/// Hands each group's start and its muting down to what is in it. Its place stays its own.
void apply_group_timing(Effect& effect);

/// Makes all that the emitter does by itself later by that much.
void delay_emitter(Emitter& emitter, double seconds);

}  // namespace mote
