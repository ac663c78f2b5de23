#include "sim/program/graph.h"

#include <algorithm>
#include <bit>

#include "sim/simd/kernels.h"

namespace mote {
namespace {

/// Runs the instruction itself, so that folding gives the very bits that playing would.
float evaluate(Op op, float a, float b, float c) {
    std::array<float, 4> values = {a, b, c, 0};
    Memory memory;
    memory.banks[0] = values.data();
    memory.strides[0] = 1;
    const auto at = [](std::uint32_t index) { return Operand{Bank::Constant, index}; };
    const Instruction instruction{op, 0, at(3), {at(0), at(1), at(2)}};
    scalar_kernels().run({&instruction, 1}, {}, memory, 1);
    return values[3];
}

std::optional<Num> shortcut(Op op, Num a, Num b, Num c) {
    if (op == Op::Add && a.is(0)) return b;
    if ((op == Op::Add || op == Op::Sub) && b.is(0)) return a;
    if (op == Op::Mul && (a.is(0) || b.is(0))) return 0;
    if (op == Op::Mul && a.is(1)) return b;
    if ((op == Op::Mul || op == Op::Div) && b.is(1)) return a;
    if (op == Op::Select && a.is_constant()) return a.is(0) ? c : b;
    return std::nullopt;
}

}  // namespace

Num Num::bits(std::uint32_t integer) {
    Num result;
    result.constant_ = std::bit_cast<float>(integer);
    return result;
}

Num Graph::apply(Op op, Num a, Num b, Num c) {
    Graph* graph = a.graph_ != nullptr ? a.graph_ : b.graph_ != nullptr ? b.graph_ : c.graph_;
    if (graph == nullptr)
        return Num::bits(std::bit_cast<std::uint32_t>(evaluate(op, a.constant_, b.constant_, c.constant_)));
    if (const std::optional<Num> simpler = shortcut(op, a, b, c)) return *simpler;
    if (op == Op::Select && graph->node_of(b) == graph->node_of(c)) return b;
    if (const std::optional<Num> finer = graph->apply_to_offsets(op, a, b, c)) return *finer;
    return graph->add(op, 0, a, b, c);
}

Num Graph::number_of(std::uint32_t node) {
    return nodes_[node].op == Op::Constant ? Num::bits(nodes_[node].which) : add(Node(nodes_[node]));
}

std::optional<std::pair<Num, Num>> Graph::parts_of(Num value) {
    if (value.is_constant() || nodes_[value.node_].op != Op::Displaced) return std::nullopt;
    const Node node = nodes_[value.node_];
    return std::pair(number_of(node.in[0]), number_of(node.in[1]));
}

std::optional<Num> Graph::apply_to_offsets(Op op, Num a, Num b, Num c) {
    const auto first = parts_of(op == Op::Select ? b : a);
    const auto second = parts_of(op == Op::Select ? c : b);
    if (first && second && first->second.node_ == second->second.node_) {
        if (op == Op::Select) return displaced(apply(op, a, first->first, second->first), first->second);
        if (op == Op::Min || op == Op::Max) return displaced(apply(op, first->first, second->first), first->second);
        if (op == Op::Sub || op == Op::Less || op == Op::LessEqual) return apply(op, first->first, second->first);
    }
    if (first && !second && (op == Op::Add || op == Op::Sub))
        return displaced(apply(op, first->first, b), first->second);
    if (second && !first && op == Op::Add) return displaced(apply(op, a, second->first), second->second);
    return std::nullopt;
}

Num Graph::displaced(Num offset, Num origin) {
    return add(Op::Displaced, 0, offset, origin);
}

Num Graph::measured_from(Num value, Num origin) {
    const auto parts = parts_of(value);
    return parts && parts->second.node_ == origin.node_ ? parts->first : add(Op::Sub, 0, value, origin);
}

Num Graph::add(const Node& node) {
    const auto [entry, is_new] = known_.try_emplace(node, static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) nodes_.push_back(node);
    Num result;
    result.graph_ = this;
    result.node_ = entry->second;
    return result;
}

Num Graph::add(Op op, std::uint32_t which, Num a, Num b, Num c) {
    Node node{op, which, {node_of(a), node_of(b), node_of(c)}, Bank::Shared};
    if (std::ranges::any_of(node.in, [&](std::uint32_t in) { return varies(nodes_[in].bank); }))
        node.bank = Bank::Register;
    return add(node);
}

std::uint32_t Graph::node_of(Num value) {
    return value.is_constant() ? add(Node{Op::Constant, std::bit_cast<std::uint32_t>(value.constant_)}).node_
                               : value.node_;
}

Num Graph::load(Operand column) {
    return add(Node{Op::Load, column.index, {}, column.bank});
}

Num Graph::uniform(std::size_t byte_offset) {
    return add(Op::Uniform, static_cast<std::uint32_t>(byte_offset), {});
}

Num Graph::parameter(std::size_t float_index) {
    return add(Op::Parameter, static_cast<std::uint32_t>(float_index), {});
}

Num Graph::lookup(const Table& table, Num index) {
    if (std::ranges::all_of(*table, [&](float entry) { return entry == table->front(); })) return table->front();
    if (std::ranges::count(tables_, table) == 0) tables_.push_back(table);
    return add(Op::Lookup, static_cast<std::uint32_t>(std::ranges::find(tables_, table) - tables_.begin()), index);
}

Num Graph::call(std::function<float(float)> function, Num argument) {
    functions_.push_back(std::move(function));
    return add(Op::Call, static_cast<std::uint32_t>(functions_.size() - 1), argument);
}

std::array<Num, 3> Graph::curl(bool flat, Num x, Num y, Num z) {
    const Num first = add(flat ? Op::FlatCurl : Op::Curl, 0, x, y, z);
    return {first, add(Op::Also, 1, first), add(Op::Also, 2, first)};
}

void Graph::store(Operand column, Num value) {
    std::erase_if(stores_, [&](const auto& earlier) { return earlier.first == column; });
    const Node source = nodes_[node_of(value)];
    if (source.op == Op::Load) {
        if (column == Operand{source.bank, source.which}) return;
        value = add(Op::Copy, 0, value);  // The column that it comes from may be stored to as well.
    }
    stores_.emplace_back(column, node_of(value));
}

}  // namespace mote
