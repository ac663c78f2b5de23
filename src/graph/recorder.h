#pragma once

// Arithmetic on `Num` records a graph. What is constant is worked out at once, what is repeated is kept once, and back
// ends leave out what no output needs: so a feature at its default costs nothing.

#include <bit>
#include <map>
#include <optional>
#include <span>

#include "graph/graph.h"

namespace mote {

class Recorder;

/// A constant, or a node of a graph that is being recorded.
class Num {
public:
    // NOLINTNEXTLINE(google-explicit-constructor)
    Num(double constant = 0) : bits_(std::bit_cast<std::uint32_t>(static_cast<float>(constant))) {}
    static Num integer(std::uint32_t value) { return {nullptr, value, Type::Integer}; }

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is_constant() const { return recorder_ == nullptr; }
    [[nodiscard]] bool is(float value) const { return is_constant() && type_ == Type::Float && constant() == value; }
    [[nodiscard]] float constant() const { return std::bit_cast<float>(bits_); }

private:
    friend class Recorder;
    Num(Recorder* recorder, std::uint32_t bits, Type type) : recorder_(recorder), bits_(bits), type_(type) {}

    Recorder* recorder_ = nullptr;
    std::uint32_t bits_;  ///< Of a constant, or else the node.
    Type type_ = Type::Float;
};

using Nums = std::vector<Num>;

class Recorder {
public:
    enum class Purpose { Running, Printing };

    explicit Recorder(Purpose purpose = Purpose::Running) : purpose_(purpose) {}
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    static Num apply(Op op, Num a, Num b = {}, Num c = {});
    /// Gives them a name in printed code. It changes no value.
    static Nums label(std::string_view name, Nums values);
    /// See `Spelling`.
    static void spell(std::string_view function, std::initializer_list<Num> results,
                      std::initializer_list<std::initializer_list<Num>> arguments);

    /// One part of a source that takes no arguments, and has as many parts as its back end likes.
    Num input(std::string_view name, Rate rate, std::uint32_t part, Type type = Type::Float);
    /// All of a source's results. They change at least as often as its arguments do.
    Nums read(Source source, const std::vector<Nums>& arguments = {});
    /// Outputs are written after every input has been read, even where they share a name. The last value counts.
    void output(std::string_view name, std::uint32_t part, Num value);

    /// `offset` + `origin`. Sums, differences and choices of such numbers are worked out on their offsets, where
    /// floats still have digits to spare.
    Num displaced(Num offset, Num origin);
    /// `value` - `origin`, without rounding if it is displaced by that.
    Num measured_from(Num value, Num origin);

    Num lookup(const Table& table, Num index);
    Num call(std::function<float(float)> function, Num argument);
    std::array<Num, 3> curl(bool flat, Num x, Num y, Num z);

    /// Gives the value that is to stand for a node of the old graph, or nothing to keep it.
    using Replace = std::function<std::optional<Num>(Recorder&, NodeId)>;
    /// Records what a graph's outputs need again, with some nodes replaced. What has become constant folds away.
    static Graph rewrite(const Graph& graph, Purpose purpose, const Replace& replace);

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] Graph finish() && { return std::move(graph_); }

private:
    static Recorder* owner_of(std::span<const Num> values);
    Num add(const Node& node);
    Num add(Op op, std::uint32_t which, Num a, Num b = {}, Num c = {});
    Num add_source(Source source, const std::vector<Nums>& arguments);
    Num result_of(Num many, std::uint32_t part, Type type);
    void add_spelling(Spelling spelling);
    Num copy(const Graph& from, NodeId id, std::span<const std::optional<Num>> copies);
    NodeId node_of(Num value);
    NodeIds nodes_of(std::span<const Num> values);
    Num number_of(NodeId node);
    /// Its offset and its origin, if it is displaced.
    std::optional<std::pair<Num, Num>> parts_of(Num value);
    std::optional<Num> apply_to_offsets(Op op, Num a, Num b, Num c);

    Purpose purpose_;
    Graph graph_;
    std::map<Node, NodeId> known_{{Node{}, 0}};
};

}  // namespace mote
