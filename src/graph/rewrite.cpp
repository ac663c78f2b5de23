#include <algorithm>

#include "graph/recorder.h"

namespace mote {

Num Recorder::copy(const Graph& from, NodeId id, std::span<const std::optional<Num>> copies) {
    const Node& node = from.nodes[id];
    const auto in = [&](std::size_t i) { return copies[node.in[i]].value_or(0); };
    switch (node.op) {
        case Op::Constant: return {nullptr, node.which, node.type};
        case Op::Result: return result_of(in(0), node.which, node.type);
        case Op::Label:
            return in(0).is_constant() || purpose_ != Purpose::Printing ? in(0) : add(node.op, node.which, in(0));
        case Op::Source: {
            std::vector<Nums> arguments;
            for (const NodeIds& argument : from.sources[node.which].arguments) {
                arguments.emplace_back();
                for (const NodeId part : argument) arguments.back().push_back(copies[part].value_or(0));
            }
            return add_source(from.sources[node.which], arguments);
        }
        case Op::Displaced:
        case Op::Lookup:
        case Op::Call:
        case Op::Curl:
        case Op::FlatCurl: return add(node.op, node.which, in(0), in(1), in(2));
        default: return apply(node.op, in(0), in(1), in(2));
    }
}

Graph Recorder::rewrite(const Graph& graph, Purpose purpose, const Replace& replace) {
    Recorder recorder(purpose);
    recorder.graph_.tables = graph.tables;
    recorder.graph_.functions = graph.functions;
    if (purpose == Purpose::Printing) recorder.graph_.labels = graph.labels;

    std::vector<std::optional<Num>> copies(graph.nodes.size());
    const std::vector<bool> needed = graph.needed([&](NodeId id) {
        copies[id] = replace(recorder, id);
        return copies[id].has_value();
    });
    for (NodeId id = 0; id < copies.size(); ++id) {
        if (!copies[id] && (needed[id] || graph.nodes[id].op == Op::Constant))
            copies[id] = recorder.copy(graph, id, copies);
    }
    for (const GraphOutput& output : graph.outputs)
        recorder.output(output.name, output.part, copies[output.node].value_or(0));

    for (Spelling spelling : purpose == Purpose::Printing ? graph.spellings : std::vector<Spelling>()) {
        bool whole = true;
        const auto move_over = [&](NodeIds& nodes) {
            for (NodeId& node : nodes) {
                whole &= copies[node].has_value();
                node = recorder.node_of(copies[node].value_or(0));
            }
        };
        move_over(spelling.results);
        std::ranges::for_each(spelling.arguments, move_over);
        if (whole) recorder.add_spelling(std::move(spelling));
    }
    return std::move(recorder).finish();
}

}  // namespace mote
