#pragma once

#include "graph/graph.h"

namespace mote {

/// An output of the vertex graph, and a source of the pixel graph.
struct Varying {
    std::string name;
    std::size_t width = 1;
    bool flat = false;  ///< The same at each of a triangle's vertices.
};

struct Stages {
    Graph vertex, pixel;
    std::vector<Varying> varyings;
};

/// Parts a graph by its rates. What changes with each particle or vertex is worked out for vertices, and passed on
/// where pixels need it. What is the same for a whole draw is worked out wherever it is read.
Stages split_into_stages(const Graph& graph, std::string_view vertex_output, std::string_view pixel_output);

}  // namespace mote
