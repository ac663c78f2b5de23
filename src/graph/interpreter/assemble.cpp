// From a graph to instructions: drops what is unused, joins pairs of operations, and hands out registers.

#include "graph/interpreter/assemble.h"
#include "effect/sorting.h"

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

/// A node, with room for the operands of two.
struct Step {
    Op op;
    std::array<NodeId, 4> in;
};

/// Where `outer` is all that reads `inner`, as one of the operands in `sides`, they become `joined`. That takes the
/// inner's operands, and then the outer's others. Each instruction saved is a column less through the cache.
struct Joining {
    Op inner;
    std::size_t inner_operands;
    Op outer;
    unsigned sides;
    Op joined;
};

constexpr unsigned left = 1, right = 2;
/// The earlier ones are tried first, on the whole graph.
constexpr auto joinings = std::to_array<Joining>({{Op::Mul, 2, Op::Add, left | right, Op::MulAdd},
                                                  {Op::Random, 2, Op::MulAdd, left | right, Op::RandomMulAdd},
                                                  {Op::MulAdd, 3, Op::Add, left | right, Op::MulAddAdd},
                                                  {Op::MulAdd, 3, Op::Mul, left | right, Op::MulAddMul},
                                                  {Op::MulAdd, 3, Op::Less, left, Op::MulAddLess},
                                                  {Op::Mul, 2, Op::Sub, right, Op::MulFrom},
                                                  {Op::Mul, 2, Op::Mul, left | right, Op::MulMul},
                                                  {Op::Add, 2, Op::Div, left, Op::AddDiv},
                                                  {Op::Add, 2, Op::Sub, left, Op::AddSub},
                                                  {Op::Sub, 2, Op::Max, left, Op::SubMax},
                                                  {Op::Div, 2, Op::Min, left, Op::DivMin}});

std::vector<Step> join_pairs(const std::vector<Node>& nodes, std::vector<int>& uses) {
    std::vector<Step> steps;
    steps.reserve(nodes.size());
    for (const Node& node : nodes)
        steps.push_back({node.op == Op::Displaced ? Op::Add : node.op, {node.in[0], node.in[1], node.in[2]}});
    for (const Joining& joining : joinings) {
        for (std::size_t i = 0; i < steps.size(); ++i) {
            for (std::size_t side = 0; side < 2 && steps[i].op == joining.outer && uses[i] > 0; ++side) {
                const std::array<NodeId, 4> outer = steps[i].in;
                const NodeId inner = outer[side];
                if ((joining.sides >> side & 1) == 0 || steps[inner].op != joining.inner || uses[inner] != 1 ||
                    varies(nodes[inner]) != varies(nodes[i]))
                    continue;
                uses[inner] = 0;
                steps[i] = {joining.joined, steps[inner].in};
                steps[i].in[joining.inner_operands] = outer[1 - side];
                if (joining.outer == Op::MulAdd) steps[i].in[3] = outer[2];
            }
        }
    }
    return steps;
}

class Assembler {
public:
    Assembler(const Graph& graph, const Bind& bind, Program& program)
        : nodes_(graph.nodes),
          uses_(count_uses(graph)),
          steps_(join_pairs(nodes_, uses_)),
          places_(nodes_.size()),
          program_(program) {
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
        Instruction instruction{steps_[id].op, node.which};
        for (std::size_t i = 0; const NodeId in : steps_[id].in) {
            instruction.in[i++] = places_[in];
            if (in != 0 && --uses_[in] == 0 && places_[in].bank == Bank::Register) free_.push_back(places_[in].index);
        }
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
        if (!varies(nodes_[id])) return {Bank::Shared, static_cast<std::uint32_t>(program_.shared_places++)};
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

    const std::vector<Node>& nodes_;
    std::vector<int> uses_;  ///< Counts down as the readers are placed.
    std::vector<Step> steps_;
    std::vector<Placed> loads_, stores_;
    std::vector<Operand> places_;
    std::vector<std::uint32_t> free_;
    Program& program_;
};

}  // namespace

Program assemble(Graph graph, const Bind& bind) {
    Program program;
    Assembler(graph, bind, program).write_instructions();
    for (std::uint32_t i = 0; i < program.body.size(); ++i) {
        for (std::uint32_t operand = 0; const Operand& in : program.body[i].in) {
            if (in.bank == Bank::Shared) program.shared_reads.push_back({in.index, i, operand});
            ++operand;
        }
    }
    sort_in_any_way(program.shared_reads, {}, &SharedRead::place);
    program.graph = std::move(graph);
    return program;
}

}  // namespace mote
