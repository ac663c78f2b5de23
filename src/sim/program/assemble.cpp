// From a graph to instructions: drops what is unused, joins multiplies to adds, and hands out registers.

#include <algorithm>
#include <bit>

#include "sim/program/graph.h"

namespace mote {
namespace {

using Node = Graph::Node;
using Stores = std::vector<std::pair<Operand, std::uint32_t>>;

/// How many readers each node has. Those with none are left out.
std::vector<int> count_uses(const std::vector<Node>& nodes, const Stores& stores) {
    std::vector<int> uses(nodes.size());
    uses[0] = 1;
    for (const auto& store : stores) ++uses[store.second];
    for (std::size_t i = nodes.size(); i-- > 1;) {
        if (uses[i] == 0) continue;
        for (const std::uint32_t in : nodes[i].in) ++uses[in];
        if (nodes[i].op == Op::Curl || nodes[i].op == Op::FlatCurl) {
            ++uses[i + 1];
            ++uses[i + 2];
        }
    }
    return uses;
}

void join_multiplies(std::vector<Node>& nodes, std::vector<int>& uses) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        Node& sum = nodes[i];
        for (std::size_t side = 0; side < 2 && sum.op == Op::Add && uses[i] > 0; ++side) {
            const Node& product = nodes[sum.in[side]];
            if (product.op != Op::Mul || uses[sum.in[side]] != 1 || product.bank != sum.bank) continue;
            uses[sum.in[side]] = 0;
            sum = {Op::MulAdd, 0, {product.in[0], product.in[1], sum.in[1 - side]}, sum.bank};
        }
    }
}

class Assembler {
public:
    Assembler(std::vector<Node> nodes, Stores stores, Program& program)
        : nodes_(std::move(nodes)),
          stores_(std::move(stores)),
          uses_(count_uses(nodes_, stores_)),
          places_(nodes_.size()),
          program_(program) {
        for (Node& node : nodes_) node.op = node.op == Op::Displaced ? Op::Add : node.op;
        join_multiplies(nodes_, uses_);
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
            if (uses_[i] > 0) place(i);
        }
        for (const auto& [column, node] : stores_) {
            if (places_[node] != column) program_.body.push_back({Op::Copy, 0, column, {places_[node]}});
        }
    }

private:
    void place(std::uint32_t i) {
        const Node& node = nodes_[i];
        if (node.op == Op::Constant) {
            places_[i] = {Bank::Constant, static_cast<std::uint32_t>(program_.constants.size() / widest_vector)};
            program_.constants.insert(program_.constants.end(), widest_vector, std::bit_cast<float>(node.which));
            return;
        }
        if (node.op == Op::Load) {
            places_[i] = {node.bank, node.which};
            return;
        }
        for (const std::uint32_t in : node.in) {
            if (--uses_[in] == 0 && places_[in].bank == Bank::Register && node.op != Op::Also)
                free_.push_back(places_[in].index);
        }
        places_[i] = varies(node.bank) ? place_for_varying(i)
                                       : Operand{Bank::Shared, static_cast<std::uint32_t>(program_.shared_end++)};
        (varies(node.bank)                                    ? program_.body
         : node.op == Op::Uniform || node.op == Op::Parameter ? program_.inputs
                                                              : program_.setup)
            .push_back(
                {node.op, node.which, places_[i], {places_[node.in[0]], places_[node.in[1]], places_[node.in[2]]}});
    }

    /// The column that it is stored to, once nothing needs what that held. Otherwise a register.
    Operand place_for_varying(std::uint32_t i) {
        for (const auto& [column, node] : stores_) {
            if (node != i) continue;
            const auto old = std::ranges::find(nodes_, Node{Op::Load, column.index, {}, column.bank});
            if (old == nodes_.end() || uses_[static_cast<std::size_t>(old - nodes_.begin())] == 0) return column;
        }
        if (free_.empty()) return {Bank::Register, static_cast<std::uint32_t>(program_.registers++)};
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return {Bank::Register, index};
    }

    std::vector<Node> nodes_;
    Stores stores_;
    std::vector<int> uses_;  ///< Counts down as the readers are placed.
    std::vector<Operand> places_;
    std::vector<std::uint32_t> free_;
    Program& program_;
};

}  // namespace

Program Graph::assemble(std::size_t shared_begin) const {
    Program program{
        .tables = tables_, .functions = functions_, .shared_begin = shared_begin, .shared_end = shared_begin};
    const Assembler fills_it(nodes_, stores_, program);
    return program;
}

}  // namespace mote
