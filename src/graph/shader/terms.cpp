// Sources, labels and spelled vectors are terms from the start. From there and from the outputs, each operand that is a
// vector suggests that its nodes be one term too. A node joins the first term that asks for it, and only if the terms
// then still form no cycle. What is left over stands alone.

#include "graph/shader/terms.h"

#include <algorithm>
#include <map>

namespace mote {
namespace {

std::size_t operand_count(Op op) {
    constexpr std::array with_one = {Op::Label,  Op::PerPixel, Op::Copy,   Op::Abs,  Op::Sqrt, Op::Floor,
                                     Op::Finite, Op::Sine,     Op::Cosine, Op::Exp2, Op::Log2};
    if (op == Op::Ramp || op == Op::Select || op == Op::Noise) return 3;
    return std::ranges::count(with_one, op) > 0 ? 1 : 2;
}

}  // namespace

Terms::Terms(const Graph& graph, const std::vector<NodeIds>& outputs)
    : graph_(graph), spellings_(graph.nodes.size()), needed_(graph.nodes.size()), places_(graph.nodes.size()) {
    for (const Spelling& spelling : graph.spellings) {
        if (std::ranges::any_of(spelling.results, [&](NodeId id) { return spellings_[id] != nullptr; })) continue;
        for (const NodeId id : spelling.results) spellings_[id] = &spelling;
    }
    find_needed(outputs);
    gather_given();
    for (const NodeIds& output : outputs) gather_within(output);
    for (std::size_t next = 0; next < terms_.size(); ++next) {
        for (const NodeIds& operand : std::vector(terms_[next].operands)) gather_within(operand);
    }
    for (auto id = static_cast<NodeId>(graph.nodes.size()); id-- > 0;) {
        if (!needed_[id] || places_[id] || graph.nodes[id].op == Op::Constant) continue;
        std::size_t next = terms_.size();
        for (gather({id}); next < terms_.size(); ++next) {
            for (const NodeIds& operand : std::vector(terms_[next].operands)) gather_within(operand);
        }
    }
    std::vector<bool> seen(terms_.size());
    for (const NodeIds& output : outputs) put_in_order(output, seen);
}

Term Terms::alone(NodeId id) const {
    const Node& node = graph_.nodes[id];
    if (const Source* source = graph_.source_of(id))
        return {Op::Source, source->name, source->arguments, source->width, node.type};
    if (const Spelling* spelling = spellings_[id])
        return {Op::Call, spelling->function, spelling->arguments, spelling->results.size()};
    Term term{.op = node.op, .type = node.type};
    for (std::size_t i = 0; node.op != Op::Constant && i < operand_count(node.op); ++i)
        term.operands.push_back({node.in[i]});
    if (node.op == Op::Label) term.label = graph_.labels[node.which / widest_value];
    return term;
}

void Terms::find_needed(const std::vector<NodeIds>& outputs) {
    const auto need = [this](const std::vector<NodeIds>& operands) {
        for (const NodeIds& operand : operands) {
            for (const NodeId id : operand) needed_[id] = true;
        }
    };
    need(outputs);
    for (auto id = static_cast<NodeId>(needed_.size()); id-- > 0;) {
        if (needed_[id]) need(alone(id).operands);
    }
}

void Terms::gather_given() {
    std::map<NodeId, std::size_t> term_by_first;
    std::map<std::uint32_t, std::map<std::uint32_t, NodeId>> labelled;
    for (NodeId id = 0; id < needed_.size(); ++id) {
        const Node& node = graph_.nodes[id];
        if (!needed_[id]) continue;
        if (node.op == Op::Label) labelled[node.which / widest_value][node.which] = id;
        const Spelling* spelling = spellings_[id];
        if (node.op != Op::Result && (spelling == nullptr || spelling->results.size() == 1)) continue;
        const auto [entry, is_new] =
            term_by_first.try_emplace(spelling != nullptr ? spelling->results[0] : node.in[0], terms_.size());
        if (is_new) terms_.push_back(alone(id));
        const auto part = spelling != nullptr ? std::ranges::find(spelling->results, id) - spelling->results.begin()
                                              : static_cast<std::ptrdiff_t>(node.which);
        places_[id] = {entry->second, static_cast<std::uint32_t>(part)};
    }
    for (const auto& [label, parts] : labelled) {
        NodeIds members;
        for (const auto& [which, id] : parts) members.push_back(id);
        gather(members);
    }
}

void Terms::gather(const NodeIds& members) {
    Term term = alone(members[0]);
    term.width = members.size();
    if (members.size() > 1) term.type = Type::Float;
    for (std::uint32_t part = 0; part < members.size(); ++part) {
        places_[members[part]] = {terms_.size(), part};
        const Term member = alone(members[part]);
        for (std::size_t i = 0; part > 0 && i < term.operands.size(); ++i)
            term.operands[i].push_back(member.operands[i][0]);
    }
    terms_.push_back(std::move(term));
}

bool Terms::go_together(NodeId a, NodeId b) const {
    if (places_[a] || places_[b]) return false;
    const Term first = alone(a);
    const Term second = alone(b);
    constexpr std::array single = {Op::Constant, Op::Finite, Op::Atan2, Op::Noise};
    return first.op == second.op && first.function == second.function && first.type == Type::Float &&
           second.type == Type::Float && std::ranges::count(single, first.op) == 0 && first.operands[0].size() == 1 &&
           (first.op != Op::Select || first.operands[0] == second.operands[0]);
}

bool Terms::are_independent(const NodeIds& members) const {
    std::vector<bool> seen(places_.size());
    NodeIds waiting = members;
    while (!waiting.empty()) {
        const NodeId id = waiting.back();
        waiting.pop_back();
        for (const NodeIds& operand : places_[id] ? terms_[places_[id]->term].operands : alone(id).operands) {
            for (const NodeId in : operand) {
                if (std::ranges::count(members, in) > 0) return false;
                if (!seen[in]) waiting.push_back(in);
                seen[in] = true;
            }
        }
    }
    return true;
}

void Terms::gather_within(const NodeIds& operand) {
    for (auto first = operand.begin(); first != operand.end();) {
        auto last = first + 1;
        while (last != operand.end() && std::count(first, last, *last) == 0 && go_together(*first, *last)) ++last;
        if (const NodeIds members(first, last); members.size() > 1 && are_independent(members)) gather(members);
        first = last;
    }
}

std::vector<Run> Terms::runs_of(const NodeIds& nodes) const {
    std::vector<Run> runs;
    for (const NodeId id : nodes) {
        const std::optional<Place>& place = places_[id];
        if (!place) {
            runs.push_back({std::nullopt, {0}, id});
        } else if (runs.empty() || runs.back().term != place->term || terms_[place->term].width == 1) {
            runs.push_back({place->term, {place->part}});
        } else {
            runs.back().parts.push_back(place->part);
        }
    }
    return runs;
}

void Terms::put_in_order(const NodeIds& nodes, std::vector<bool>& seen) {
    for (const NodeId id : nodes) {
        const std::optional<Place>& place = places_[id];
        if (!place || seen[place->term]) continue;
        seen[place->term] = true;
        for (const NodeIds& operand : terms_[place->term].operands) put_in_order(operand, seen);
        order_.push_back(place->term);
    }
}

}  // namespace mote
