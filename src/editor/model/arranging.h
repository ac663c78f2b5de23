#pragma once

// Changes to an effect's tree.

#include <glm/mat3x3.hpp>
#include "editor/model/parts.h"
#include "effect/diagnostic.h"

namespace mote {

/// What refers to it follows, and its particles stay as they are.
void rename_part(Effect& effect, PartRef part, const std::string& name);
/// A group goes with all that is in it. Events no longer set off what has gone.
void remove_parts(Effect& effect, std::span<const PartRef> parts);
/// Likewise a group is copied with all that is in it. Returns the copies of the parts that were given.
std::vector<PartId> duplicate_parts(Effect& effect, std::span<const PartRef> parts);

PartRef add_group(Effect& effect, std::span<const PartRef> members);
/// Removes a group. Its parts keep their places and their times, but not its path.
void ungroup(Effect& effect, std::size_t group);

/// Adds it with a name of its own, and a seed too if the preset is nested already.
PartRef add_nested(Effect& effect, std::string_view name, std::string path);

/// Makes it the neighbour of a row of the tree, or with none the last of all.
void move_beside(Effect& effect, PartRef part, const std::optional<OutlineRow>& row, bool after);
void move_into_group(Effect& effect, PartRef part, std::size_t group);

/// How a part that is dropped on an emitter is set off.
enum class Trigger { Carried, Birth, Collision, Death, Interval };
/// No other event then sets it off. For a collision, the emitter gets that and a ground to hit if it lacks them.
void put_on_event(Effect& effect, PartRef part, std::size_t emitter, Trigger trigger);

}  // namespace mote
