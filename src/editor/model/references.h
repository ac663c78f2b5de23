#pragma once

// Variants and bindings point at rows, so they must follow an edit that moves one.

#include "editor/model/parts.h"

namespace mote {

enum class Moves { OfParts, OfAllItems };

/// Where a row of `before` is in `after`, or nothing if it has gone. Parts are known by their ids.
std::optional<std::string> follow_pointer(Effect& before, Effect& after, const std::string& pointer, Moves moves);

/// Has the variants and bindings that `after` took over from `before` follow their rows, and drops those of rows that
/// have gone.
void follow_references(Effect before, Effect& after, Moves moves = Moves::OfAllItems);

/// Gives a copy of a part the bindings and the overrides that the part has. Those of a parameter or a variant that
/// `to` lacks are left out.
void copy_references(const Effect& from, PartRef part, Effect& to, PartRef copy);

}  // namespace mote
