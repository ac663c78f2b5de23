#pragma once

// Typed arithmetic with no loops and no branches. A `Recorder` makes one, and a back end runs or prints it.

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "graph/op.h"

namespace mote {

/// A node's place in its graph. Operands come before their readers.
using NodeId = std::uint32_t;
using NodeIds = std::vector<NodeId>;

/// One number.
struct Node {
    Op op = Op::Constant;
    Type type = Type::Float;
    Rate rate = Rate::Constant;
    std::uint32_t which = 0;     ///< A constant's bits, or the index of a source, result, label, table or function.
    std::array<NodeId, 3> in{};  ///< Node 0 is the constant 0, and stands for an operand that is not used.

    auto operator<=>(const Node&) const = default;  // NOLINT(modernize-use-nullptr): it misreads the 0
};

/// Numbers that a back end supplies, by name: a uniform, a set of columns, or a function of the shader library.
struct Source {
    std::string name;
    Rate rate = Rate::Step;
    std::size_t width = 1;
    Type type = Type::Float;
    std::vector<NodeIds> arguments{};

    bool operator==(const Source&) const = default;
};

struct GraphOutput {
    std::string name;
    std::uint32_t part = 0;
    NodeId node = 0;
};

/// Says that some nodes are what a shader function gives, so that printed code can call it in place of spelling it out.
struct Spelling {
    std::string_view function;
    NodeIds results;
    std::vector<NodeIds> arguments;
};

/// A label node's `which` is its label's index times this, plus its part.
inline constexpr std::uint32_t widest_value = 4;

struct Graph {
    std::vector<Node> nodes{Node{}};
    std::vector<Source> sources{};
    std::vector<GraphOutput> outputs{};
    std::vector<Table> tables{};
    std::vector<std::function<float(float)>> functions{};
    /// These two are only kept in a graph that is to be printed.
    std::vector<std::string> labels{};
    std::vector<Spelling> spellings{};

    template <class Visit>
    void for_each_operand(NodeId id, const Visit& visit) const {
        for (const NodeId operand : nodes[id].in) visit(operand);
        if (nodes[id].op != Op::Source) return;
        for (const NodeIds& argument : sources[nodes[id].which].arguments) {
            for (const NodeId operand : argument) visit(operand);
        }
    }

    /// Which nodes the outputs need. What lies behind a node for which `stops` is true is not counted.
    [[nodiscard]] std::vector<bool> needed(const std::function<bool(NodeId)>& stops = {}) const;
    /// The source that a node is a result of, or null.
    [[nodiscard]] const Source* source_of(NodeId id) const;
    /// Whether the outputs need a source of that name.
    [[nodiscard]] bool reads(std::string_view source) const;
};

}  // namespace mote
