#pragma once

// With MOTE_PROBE set to a file's path, the editor keeps that file filled with where its controls are and what it is
// showing, as JSON. Tests and the manual's pictures use it to drive the real window without fixed coordinates.

#include <glm/vec2.hpp>
#include <string_view>

namespace mote {

/// Names the last item, if it can be seen.
void probe(std::string_view name);
void probe(std::string_view name, glm::vec2 low, glm::vec2 high);
void probe_value(std::string_view name, double value);

/// Writes the frame's notes, and starts afresh.
void finish_probe();

}  // namespace mote
