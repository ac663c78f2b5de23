#pragma once

// Whole shaders around printed statements. They hold nothing from a preset but numbers.

#include "draw/variant.h"
#include "graph/shader/stages.h"

namespace mote {

/// Fills in the variant's two shaders, from the rest of it.
void write_opengl_shaders(const Stages& stages, Language language, std::uint32_t options, DrawVariant& variant);

/// Godot's has both stages, and goes in the variant's vertex shader.
void write_godot_shader(const Stages& stages, Language language, std::uint32_t options, DrawVariant& variant);

}  // namespace mote
