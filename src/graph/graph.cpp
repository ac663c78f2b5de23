#include "graph/graph.h"

namespace mote {

std::vector<bool> Graph::needed(const std::function<bool(NodeId)>& stops) const {
    std::vector<bool> is_needed(nodes.size());
    for (const GraphOutput& output : outputs) is_needed[output.node] = true;
    for (auto id = static_cast<NodeId>(nodes.size()); id-- > 1;) {
        if (is_needed[id] && !(stops && stops(id))) for_each_operand(id, [&](NodeId in) { is_needed[in] = true; });
    }
    return is_needed;
}

const Source* Graph::source_of(NodeId id) const {
    const Node& from = nodes[nodes[id].in[0]];
    return nodes[id].op == Op::Result && from.op == Op::Source ? &sources[from.which] : nullptr;
}

bool Graph::reads(std::string_view source) const {
    const std::vector<bool> is_needed = needed();
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (is_needed[id] && nodes[id].op == Op::Source && sources[nodes[id].which].name == source) return true;
    }
    return false;
}

}  // namespace mote
