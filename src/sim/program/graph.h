#pragma once

// Arithmetic on `Num` records a graph, which becomes a program. What is constant is worked out at once, what is
// repeated is kept once, and what is never stored is left out: so a feature at its default costs nothing.

#include <map>
#include <optional>

#include "sim/program/program.h"

namespace mote {

class Graph;

/// One number for each particle.
class Num {
public:
    Num(double constant = 0) : constant_(static_cast<float>(constant)) {}  // NOLINT(google-explicit-constructor)
    static Num bits(std::uint32_t integer);

    [[nodiscard]] bool is_constant() const { return graph_ == nullptr; }
    [[nodiscard]] bool is(float constant) const { return is_constant() && constant_ == constant; }
    [[nodiscard]] float constant() const { return constant_; }

private:
    friend class Graph;
    Graph* graph_ = nullptr;
    std::uint32_t node_ = 0;
    float constant_ = 0;
};

class Graph {
public:
    Graph() = default;
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    static Num apply(Op op, Num a, Num b = {}, Num c = {});

    /// `offset` + `origin`. Sums, differences and choices of such numbers are worked out on their offsets, where
    /// floats still have digits to spare.
    Num displaced(Num offset, Num origin);
    /// `value` - `origin`, without rounding if it is displaced by that.
    Num measured_from(Num value, Num origin);

    Num load(Operand column);
    Num uniform(std::size_t byte_offset);
    Num parameter(std::size_t float_index);
    Num lookup(const Table& table, Num index);
    Num call(std::function<float(float)> function, Num argument);
    std::array<Num, 3> curl(bool flat, Num x, Num y, Num z);
    /// Stores happen after every load, whatever their order here.
    void store(Operand column, Num value);

    /// The program's part of the shared bank starts at `shared_begin`.
    [[nodiscard]] Program assemble(std::size_t shared_begin) const;

    struct Node {
        Op op = Op::Constant;
        std::uint32_t which = 0;  ///< As an instruction's; a constant's bits; a loaded column's index.
        std::array<std::uint32_t, 3> in{};
        Bank bank = Bank::Constant;

        auto operator<=>(const Node&) const = default;  // NOLINT(modernize-use-nullptr): it misreads the 0
    };

private:
    Num add(const Node& node);
    Num add(Op op, std::uint32_t which, Num a, Num b = {}, Num c = {});
    std::uint32_t node_of(Num value);
    Num number_of(std::uint32_t node);
    /// Its offset and its origin, if it is displaced.
    std::optional<std::pair<Num, Num>> parts_of(Num value);
    std::optional<Num> apply_to_offsets(Op op, Num a, Num b, Num c);

    std::vector<Node> nodes_{Node{}};  ///< Node 0 is the constant 0, which stands for an unused operand.
    std::map<Node, std::uint32_t> known_{{Node{}, 0}};
    std::vector<std::pair<Operand, std::uint32_t>> stores_;
    std::vector<Table> tables_;
    std::vector<std::function<float(float)>> functions_;
};

}  // namespace mote
