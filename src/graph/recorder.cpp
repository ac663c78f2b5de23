#include "graph/recorder.h"

#include <algorithm>
#include <cassert>

#include "graph/interpreter/kernels.h"

namespace mote {
namespace {

/// Runs the instruction itself, so that folding gives the very bits that playing would.
std::uint32_t evaluate(Op op, std::array<std::uint32_t, 4> bits) {
    auto values = std::bit_cast<std::array<float, 4>>(bits);
    Memory memory;
    memory.banks[0] = values.data();
    memory.strides[0] = 1;
    const auto at = [](std::uint32_t index) { return Operand{Bank::Constant, index}; };
    const Instruction instruction{op, 0, at(3), {at(0), at(1), at(2)}};
    scalar_kernels().run({&instruction, 1}, {}, memory, 1);
    return std::bit_cast<std::array<std::uint32_t, 4>>(values)[3];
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

Type type_of(Op op, Type a, [[maybe_unused]] Type b) {
    if (op == Op::Copy || op == Op::Label) return a;
    [[maybe_unused]] const bool takes_integers = op == Op::Since || op == Op::Hash || op == Op::Random;
    assert((a == Type::Integer) == takes_integers && (b == Type::Integer) == takes_integers);
    if (op == Op::Hash || op == Op::PackUnits) return Type::Integer;
    return op == Op::Less || op == Op::LessEqual || op == Op::Equal ? Type::Truth : Type::Float;
}

template <class Item>
std::uint32_t index_among(std::vector<Item>& items, Item item) {
    const auto index = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
    if (index == items.size()) items.push_back(std::move(item));
    return static_cast<std::uint32_t>(index);
}

}  // namespace

Recorder* Recorder::owner_of(std::span<const Num> values) {
    const auto found = std::ranges::find_if_not(values, &Num::is_constant);
    return found == values.end() ? nullptr : found->recorder_;
}

Num Recorder::apply(Op op, Num a, Num b, Num c) {
    Recorder* recorder = owner_of(std::array{a, b, c});
    if (op == Op::PerPixel) {
        const Rate rate = recorder != nullptr ? recorder->graph_.nodes[a.bits_].rate : Rate::Constant;
        if (rate != Rate::Particle && rate != Rate::Vertex) return a;
    }
    if (recorder == nullptr) {
        const bool whole = type_of(op, a.type_, b.type_) == Type::Integer;
        return {nullptr, evaluate(op, {a.bits_, b.bits_, c.bits_}), whole ? Type::Integer : Type::Float};
    }
    if (const std::optional<Num> simpler = shortcut(op, a, b, c)) return *simpler;
    if (op == Op::Select && recorder->node_of(b) == recorder->node_of(c)) return b;
    if (const std::optional<Num> finer = recorder->apply_to_offsets(op, a, b, c)) return *finer;
    return recorder->add(op, 0, a, b, c);
}

Nums Recorder::label(std::string_view name, Nums values) {
    Recorder* recorder = owner_of(values);
    if (recorder == nullptr || recorder->purpose_ != Purpose::Printing) return values;
    auto which = static_cast<std::uint32_t>(recorder->graph_.labels.size()) * widest_value;
    recorder->graph_.labels.emplace_back(name);
    for (Num& value : values) {
        if (!value.is_constant()) value = recorder->add(Op::Label, which, value);
        ++which;
    }
    return values;
}

void Recorder::spell(std::string_view function, std::initializer_list<Num> results,
                     std::initializer_list<std::initializer_list<Num>> arguments) {
    Recorder* recorder = owner_of(results);
    if (recorder == nullptr || recorder->purpose_ != Purpose::Printing) return;
    Spelling spelling{function, recorder->nodes_of(results), {}};
    for (const auto argument : arguments) spelling.arguments.push_back(recorder->nodes_of(argument));
    recorder->add_spelling(std::move(spelling));
}

// Folding may have left results that are older than an argument, or that change less often. The call would then need
// more than they do, so it is not kept.
void Recorder::add_spelling(Spelling spelling) {
    for (const NodeId result : spelling.results) {
        const Node& node = graph_.nodes[result];
        if (node.op < Op::Copy || std::ranges::count(spelling.results, result) > 1) return;
        const auto is_beyond = [&](NodeId in) {
            return graph_.nodes[in].rate > node.rate || (in >= result && graph_.nodes[in].op != Op::Constant);
        };
        for (const NodeIds& argument : spelling.arguments) {
            if (std::ranges::any_of(argument, is_beyond)) return;
        }
    }
    graph_.spellings.push_back(std::move(spelling));
}

Num Recorder::number_of(NodeId node) {
    const Node& held = graph_.nodes[node];
    return held.op == Op::Constant ? Num(nullptr, held.which, held.type) : Num(this, node, held.type);
}

std::optional<std::pair<Num, Num>> Recorder::parts_of(Num value) {
    if (value.is_constant() || graph_.nodes[value.bits_].op != Op::Displaced) return std::nullopt;
    const Node& node = graph_.nodes[value.bits_];
    return std::pair(number_of(node.in[0]), number_of(node.in[1]));
}

std::optional<Num> Recorder::apply_to_offsets(Op op, Num a, Num b, Num c) {
    const auto first = parts_of(op == Op::Select ? b : a);
    const auto second = parts_of(op == Op::Select ? c : b);
    if (first && second && first->second.bits_ == second->second.bits_) {
        if (op == Op::Select) return displaced(apply(op, a, first->first, second->first), first->second);
        if (op == Op::Min || op == Op::Max) return displaced(apply(op, first->first, second->first), first->second);
        if (op == Op::Sub || op == Op::Less || op == Op::LessEqual) return apply(op, first->first, second->first);
    }
    if (first && !second && (op == Op::Add || op == Op::Sub))
        return displaced(apply(op, first->first, b), first->second);
    if (second && !first && op == Op::Add) return displaced(apply(op, a, second->first), second->second);
    return std::nullopt;
}

Num Recorder::displaced(Num offset, Num origin) {
    return add(Op::Displaced, 0, offset, origin);
}

Num Recorder::measured_from(Num value, Num origin) {
    const auto parts = parts_of(value);
    return parts && parts->second.bits_ == origin.bits_ ? parts->first : add(Op::Sub, 0, value, origin);
}

Num Recorder::add(const Node& node) {
    const auto [entry, is_new] = known_.try_emplace(node, static_cast<NodeId>(graph_.nodes.size()));
    if (is_new) graph_.nodes.push_back(node);
    return {this, entry->second, node.type};
}

Num Recorder::add(Op op, std::uint32_t which, Num a, Num b, Num c) {
    Node node{op,
              type_of(op, a.type_, b.type_),
              op == Op::PerPixel ? Rate::Pixel : Rate::Step,
              which,
              {node_of(a), node_of(b), node_of(c)}};
    for (const NodeId in : node.in) node.rate = std::max(node.rate, graph_.nodes[in].rate);
    return add(node);
}

NodeId Recorder::node_of(Num value) {
    return value.is_constant() ? add(Node{Op::Constant, value.type_, Rate::Constant, value.bits_}).bits_ : value.bits_;
}

NodeIds Recorder::nodes_of(std::span<const Num> values) {
    NodeIds nodes;
    for (const Num value : values) nodes.push_back(node_of(value));
    return nodes;
}

Num Recorder::add_source(Source source, const std::vector<Nums>& arguments) {
    Rate rate = source.rate;
    source.arguments.clear();
    for (const Nums& argument : arguments) {
        for (const NodeId in : source.arguments.emplace_back(nodes_of(argument)))
            rate = std::max(rate, graph_.nodes[in].rate);
    }
    const Type type = source.type;
    return add(Node{Op::Source, type, rate, index_among(graph_.sources, std::move(source))});
}

Num Recorder::result_of(Num many, std::uint32_t part, Type type) {
    return add(Node{Op::Result, type, graph_.nodes[many.bits_].rate, part, {many.bits_}});
}

Num Recorder::input(std::string_view name, Rate rate, std::uint32_t part, Type type) {
    return result_of(add_source({std::string(name), rate}, {}), part, type);
}

Nums Recorder::read(Source source, const std::vector<Nums>& arguments) {
    Nums results(source.width);
    const Num all = add_source(std::move(source), arguments);
    for (std::uint32_t part = 0; part < results.size(); ++part) results[part] = result_of(all, part, all.type_);
    return results;
}

void Recorder::output(std::string_view name, std::uint32_t part, Num value) {
    std::erase_if(graph_.outputs,
                  [&](const GraphOutput& earlier) { return earlier.part == part && earlier.name == name; });
    NodeId node = node_of(value);
    const Source* source = graph_.source_of(node);
    if (source != nullptr && source->rate >= Rate::Particle && purpose_ == Purpose::Running) {
        if (source->name == name && graph_.nodes[node].which == part) return;
        node = add(Op::Copy, 0, value).bits_;  // The column that it comes from may be written as well.
    }
    graph_.outputs.push_back({std::string(name), part, node});
}

Num Recorder::lookup(const Table& table, Num index) {
    if (std::ranges::all_of(*table, [&](float entry) { return entry == table->front(); })) return table->front();
    return add(Op::Lookup, index_among(graph_.tables, table), index);
}

Num Recorder::call(std::function<float(float)> function, Num argument) {
    graph_.functions.push_back(std::move(function));
    return add(Op::Call, static_cast<std::uint32_t>(graph_.functions.size() - 1), argument);
}

std::array<Num, 3> Recorder::curl(bool flat, Num x, Num y, Num z) {
    const Num field = add(flat ? Op::FlatCurl : Op::Curl, 0, x, y, z);
    return {result_of(field, 0, Type::Float), result_of(field, 1, Type::Float), result_of(field, 2, Type::Float)};
}

}  // namespace mote
