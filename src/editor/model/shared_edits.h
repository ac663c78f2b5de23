#pragma once

// Editing several emitters through the one that the inspector shows.

#include <set>

#include "effect/effect.h"

namespace mote {

/// Makes to each of `others` the changes that `leader` has had since `before`, which has the same emitters. A name, a
/// seed, a group and whatever else one of them has had changed stay as they are.
void spread_edit(Effect& effect, Effect before, std::size_t leader, std::span<const std::size_t> others);

/// The leader's rows in which some of the others differ, as pointers from the effect.
std::set<std::string> differing_rows(Effect& effect, std::size_t leader, std::span<const std::size_t> others);

/// Gives the others the leader's value of one of those.
void make_alike(Effect& effect, const std::string& pointer, std::span<const std::size_t> others);

}  // namespace mote
