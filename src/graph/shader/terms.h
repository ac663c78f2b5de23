#pragma once

// A graph is all single numbers, and a shader reads better in vectors. So nodes that do the same thing side by side
// are gathered into terms, each of which is printed as one operation.

#include <optional>

#include "graph/graph.h"

namespace mote {

struct Term {
    Op op = Op::Copy;
    std::string_view function{};  ///< If not empty, it is called in place of the op.
    std::vector<NodeIds> operands{};
    std::size_t width = 1;
    Type type = Type::Float;
    std::string_view label{};
};

/// Some neighbouring parts of an operand that one term gives, or else a constant.
struct Run {
    std::optional<std::size_t> term;
    std::vector<std::uint32_t> parts{};
    NodeId constant = 0;
};

class Terms {
public:
    /// The graph must outlive it. `outputs` are the vectors that are to be printed.
    Terms(const Graph& graph, const std::vector<NodeIds>& outputs);

    [[nodiscard]] const Term& operator[](std::size_t index) const { return terms_[index]; }
    [[nodiscard]] std::size_t size() const { return terms_.size(); }
    /// Those that the outputs need, each after its operands.
    [[nodiscard]] const std::vector<std::size_t>& in_order() const { return order_; }
    [[nodiscard]] std::vector<Run> runs_of(const NodeIds& nodes) const;

private:
    struct Place {
        std::size_t term;
        std::uint32_t part;
    };

    [[nodiscard]] Term alone(NodeId id) const;
    [[nodiscard]] bool go_together(NodeId a, NodeId b) const;
    [[nodiscard]] bool are_independent(const NodeIds& members) const;
    void find_needed(const std::vector<NodeIds>& outputs);
    void gather_given();
    void gather(const NodeIds& members);
    void gather_within(const NodeIds& operand);
    void put_in_order(const NodeIds& nodes, std::vector<bool>& seen);

    const Graph& graph_;
    std::vector<const Spelling*> spellings_;  ///< By node.
    std::vector<bool> needed_;
    std::vector<std::optional<Place>> places_;
    std::vector<Term> terms_;
    std::vector<std::size_t> order_;
};

}  // namespace mote
