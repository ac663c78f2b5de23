#pragma once

#include "graph/graph.h"

namespace mote {

/// "float", "vec3", "int".
std::string type_name(Type type, std::size_t width);

/// The body of a function that assigns each of the graph's outputs to a variable of its name. It is written in what
/// GLSL 3.30, GLSL ES 3.00 and Godot's shading language have in common. A source is printed as its name, or as a call.
std::string print_statements(const Graph& graph);

}  // namespace mote
