#pragma once

#include <variant>

#include "graph/graph.h"
#include "graph/interpreter/program.h"

namespace mote {

/// Where the interpreter finds a part of a source, or leaves a part of an output.
using Bind = std::function<std::variant<Operand, Word>(std::string_view name, std::uint32_t part)>;

/// Outputs must be bound to columns.
Program assemble(Graph graph, const Bind& bind);

}  // namespace mote
