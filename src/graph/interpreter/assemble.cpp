// From a graph to instructions: drops what is unused, joins multiplies to adds, and hands out registers.

#include "graph/interpreter/assemble.h"

#include <algorithm>
#include <bit>

namespace mote {
namespace {

bool has_three_results(Op op) {
    return op == Op::Curl || op == Op::FlatCurl;
}

/// How many readers each node has. Those with none are left out.
std::vector<int> count_uses(const Graph& graph) {
    std::vector<int> uses(graph.nodes.size());
    uses[0] = 1;
    for (const GraphOutput& output : graph.outputs) ++uses[output.node];
    for (std::size_t i = uses.size(); i-- > 1;) {
        if (uses[i] == 0) continue;
        for (const NodeId in : graph.nodes[i].in) ++uses[in];
    }
    return uses;
}

bool varies(const Node& node) {
    return node.rate >= Rate::Particle;
}

void join_multiplies(std::vector<Node>& nodes, std::vector<int>& uses) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        Node& sum = nodes[i];
        for (std::size_t side = 0; side < 2 && sum.op == Op::Add && uses[i] > 0; ++side) {
            const Node& product = nodes[sum.in[side]];
            if (product.op != Op::Mul || uses[sum.in[side]] != 1 || varies(product) != varies(sum)) continue;
            uses[sum.in[side]] = 0;
            sum = {Op::MulAdd, Type::Float, sum.rate, 0, {product.in[0], product.in[1], sum.in[1 - side]}};
        }
    }
}

class Assembler {
public:
    Assembler(const Graph& graph, const Bind& bind, Program& program)
        : nodes_(graph.nodes), uses_(count_uses(graph)), places_(nodes_.size()), program_(program) {
        for (Node& node : nodes_) node.op = node.op == Op::Displaced ? Op::Add : node.op;
        join_multiplies(nodes_, uses_);
        for (const GraphOutput& output : graph.outputs)
            stores_.emplace_back(std::get<Operand>(bind(output.name, output.part)), output.node);
        for (NodeId id = 0; id < nodes_.size(); ++id) {
            const Source* source = graph.source_of(id);
            if (uses_[id] > 0 && source != nullptr) place_input(id, bind(source->name, nodes_[id].which));
        }
    }

    void write_instructions() {
        for (NodeId id = 0; id < nodes_.size(); ++id) {
            if (uses_[id] > 0 && nodes_[id].op != Op::Source && nodes_[id].op != Op::Result) place(id);
        }
        for (const auto& [column, node] : stores_) {
            if (places_[node] != column) program_.body.push_back({Op::Copy, 0, column, {places_[node]}});
        }
    }

private:
    void place_input(NodeId id, const std::variant<Operand, Word>& bound) {
        if (const auto* column = std::get_if<Operand>(&bound)) {
            places_[id] = *column;
            loads_.emplace_back(*column, id);
        } else {
            places_[id] = room_for(id);
            program_.inputs.push_back({std::get<Word>(bound), places_[id].index});
        }
    }

    void place(NodeId id) {
        const Node& node = nodes_[id];
        if (node.op == Op::Constant) {
            places_[id] = {Bank::Constant, static_cast<std::uint32_t>(program_.constants.size() / widest_vector)};
            program_.constants.insert(program_.constants.end(), widest_vector, std::bit_cast<float>(node.which));
            return;
        }
        for (const NodeId in : node.in) {
            if (--uses_[in] == 0 && places_[in].bank == Bank::Register) free_.push_back(places_[in].index);
        }
        Instruction instruction{
            node.op, node.which, {}, {places_[node.in[0]], places_[node.in[1]], places_[node.in[2]]}};
        if (has_three_results(node.op)) {
            instruction.which = static_cast<std::uint32_t>(program_.results.size());
            program_.results.push_back({place_result(id, 0), place_result(id, 1), place_result(id, 2)});
        } else {
            instruction.out = places_[id] = room_for(id);
        }
        (varies(node) ? program_.body : program_.setup).push_back(instruction);
    }

    /// One that nothing reads is written all the same, and so needs room too.
    Operand place_result(NodeId of, std::uint32_t part) {
        const auto found = std::ranges::find(nodes_, Node{Op::Result, Type::Float, nodes_[of].rate, part, {of}});
        if (found == nodes_.end()) return room_for(of);
        const auto id = static_cast<NodeId>(found - nodes_.begin());
        return places_[id] = room_for(id);
    }

    /// For what varies: the column that it is stored to, once nothing needs what that held, or else a register.
    Operand room_for(NodeId id) {
        if (!varies(nodes_[id])) return {Bank::Shared, static_cast<std::uint32_t>(program_.shared_end++)};
        for (const auto& [column, node] : stores_) {
            if (node != id) continue;
            const auto old = std::ranges::find(loads_, column, &Placed::first);
            if (old == loads_.end() || uses_[old->second] == 0) return column;
        }
        if (free_.empty()) return {Bank::Register, static_cast<std::uint32_t>(program_.registers++)};
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return {Bank::Register, index};
    }

    using Placed = std::pair<Operand, NodeId>;

    std::vector<Node> nodes_;
    std::vector<int> uses_;  ///< Counts down as the readers are placed.
    std::vector<Placed> loads_, stores_;
    std::vector<Operand> places_;
    std::vector<std::uint32_t> free_;
    Program& program_;
};

}  // namespace

Program assemble(Graph graph, const Bind& bind, std::size_t shared_begin) {
    Program program{.shared_begin = shared_begin, .shared_end = shared_begin};
    Assembler(graph, bind, program).write_instructions();
    program.graph = std::move(graph);
    return program;
}

}  // namespace mote
