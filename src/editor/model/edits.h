#pragma once

// Changes to an effect that must keep several parts of it in step.

#include "asset/atlas.h"
#include "effect/effect.h"

namespace mote {

/// Something that looks good at once, and is a short way from fire, smoke or sparks.
Emitter starter_emitter();
Effect blank_effect();

/// Adds it after `after`, or at the end, with a name and a seed of its own. Returns its place.
std::size_t add_emitter(Effect& effect, Emitter emitter, std::optional<std::size_t> after = std::nullopt);

/// Sets the texture, and for an atlas of several frames a clip that plays as its own tool would play it.
void adopt_texture(Emitter& emitter, std::string path, const Atlas& atlas);

/// Where dragging one value has taken it past its partner, moves the partner along. A new trail lingers.
void settle_pairs(Effect& effect, const Effect& before);

/// Reads a typed number: "0.5", "0,5" or "2*3".
std::optional<double> parse_number(std::string text);

}  // namespace mote
