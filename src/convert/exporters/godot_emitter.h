#pragma once

#include "convert/exporters/exporters.h"
#include "convert/exporters/godot_scene.h"

namespace mote {

/// What all of an emitter's CPUParticles nodes have in common: everything but when they emit, and how much.
/// Its texture is added to `files`.
GodotScene::Properties describe_godot_emitter(const Plan& plan, std::size_t emitter, bool flat, GodotScene& scene,
                                              ExportFiles& files, const std::string& stem);

/// Godot's curves run over one lifetime for all particles, so each gets the mean.
inline double godot_lifetime(const Emitter& emitter) {
    return std::max(emitter.life.middle().x, 0.01);
}

}  // namespace mote
