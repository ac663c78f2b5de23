#include "graph/shader/stages.h"

#include <algorithm>
#include <map>

#include "graph/recorder.h"

namespace mote {
namespace {

Graph with_only(Graph graph, std::string_view name) {
    std::erase_if(graph.outputs, [name](const GraphOutput& output) { return output.name != name; });
    return graph;
}

/// The parts of one label travel together under its name. Single numbers share vectors, as drivers have few of those.
std::vector<std::pair<Varying, NodeIds>> pack_varyings(const Graph& graph, const NodeIds& passed) {
    std::map<std::pair<std::uint32_t, bool>, NodeIds> by_label;
    std::array<NodeIds, 2> singles;
    const auto is_flat = [&](NodeId id) { return graph.nodes[id].rate == Rate::Particle; };
    for (const NodeId id : passed) {
        const Node& node = graph.nodes[id];
        (node.op == Op::Label ? by_label[{node.which / widest_value, is_flat(id)}] : singles[is_flat(id) ? 1 : 0])
            .push_back(id);
    }
    std::vector<std::pair<Varying, NodeIds>> packed;
    std::map<std::string, int> counts;
    const auto add = [&](const std::string& stem, const NodeIds& nodes) {
        const int count = ++counts[stem];
        packed.emplace_back(
            Varying{"passed_" + stem + (count > 1 ? std::to_string(count) : ""), nodes.size(), is_flat(nodes[0])},
            nodes);
    };
    for (const auto& [key, nodes] : by_label) {
        nodes.size() == 1 ? singles[key.second ? 1 : 0].push_back(nodes[0]) : add(graph.labels[key.first], nodes);
    }
    for (const std::span<const NodeId> all : singles) {
        for (std::size_t first = 0; first < all.size(); first += widest_value) {
            const auto some = all.subspan(first, std::min<std::size_t>(widest_value, all.size() - first));
            add(is_flat(some[0]) ? "flat" : "smooth", {some.begin(), some.end()});
        }
    }
    return packed;
}

}  // namespace

Stages split_into_stages(const Graph& graph, std::string_view vertex_output, std::string_view pixel_output) {
    const Graph pixel = with_only(graph, pixel_output);
    const auto is_passed = [&](NodeId id) {
        return graph.nodes[id].rate == Rate::Particle || graph.nodes[id].rate == Rate::Vertex;
    };
    const std::vector<bool> needed = pixel.needed(is_passed);
    NodeIds passed;
    for (NodeId id = 0; id < needed.size(); ++id) {
        if (needed[id] && is_passed(id)) passed.push_back(id);
    }

    Stages stages{with_only(graph, vertex_output), {}, {}};
    std::map<NodeId, std::pair<std::size_t, std::size_t>> places;
    for (const auto& [varying, nodes] : pack_varyings(graph, passed)) {
        for (std::uint32_t part = 0; part < nodes.size(); ++part) {
            stages.vertex.outputs.push_back({varying.name, part, nodes[part]});
            places[nodes[part]] = {stages.varyings.size(), part};
        }
        stages.varyings.push_back(varying);
    }
    stages.pixel = Recorder::rewrite(pixel, Recorder::Purpose::Printing, [&](Recorder& recorder, NodeId id) {
        const Node& node = graph.nodes[id];
        const NodeId from = node.op == Op::PerPixel ? node.in[0] : id;
        if (!is_passed(from)) return std::optional<Num>();
        const auto [index, part] = places.at(from);
        const Varying& varying = stages.varyings[index];
        const Num value = recorder.read({varying.name, Rate::Pixel, varying.width})[part];
        if (graph.nodes[from].op != Op::Label) return std::optional(value);
        const std::string& name = graph.labels[graph.nodes[from].which / widest_value];
        return std::optional(varying.name.starts_with("passed_" + name) ? value : Recorder::label(name, {value})[0]);
    });
    return stages;
}

}  // namespace mote
