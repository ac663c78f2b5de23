#pragma once

// The other nodes of a scene that act on its particles.
#include "convert/importers/godot/particles.h"

namespace mote {

void add_godot_attractors(std::span<const GodotNode> nodes, const GodotParticles& from, Emitter& emitter);
void add_godot_colliders(std::span<const GodotNode> nodes, Import& import);
/// Godot takes a touching particle's speed away from a collider, as well as its speed toward it. Mote lets it leave.
void note_births_on_colliders(std::span<const Cycle> cycles, Import& import);
/// Notes each particle node that an animation changes or moves.
void note_godot_animations(std::span<const GodotNode> nodes, Import& import);

}  // namespace mote
