#pragma once

#include <string>

#include "render/gl.h"

namespace mote {

/// Returns what the driver said if it refuses them, and otherwise nothing.
std::string link_program(GLuint program, const char* vertex_shader, const char* fragment_shader);

}  // namespace mote
