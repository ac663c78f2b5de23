#pragma once

#include "convert/exporters/godot_scene.h"
#include "effect/emitter.h"

namespace mote {

/// The code of a spatial shader for sprites that face their velocity. Godot's own materials play a flipbook only on
/// billboards, which ignore the velocity. Its one uniform is `sheet`.
std::string godot_streak_shader(const Emitter& emitter, glm::ivec2 cells, const GodotScene& scene);

}  // namespace mote
