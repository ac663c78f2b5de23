#include "graph/shader/statements.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

#include "graph/shader/terms.h"

namespace mote {
namespace {

enum class Binds { Choice, Comparison, Sum, Product, Sign, Whole };

struct Text {
    std::string code{};
    Binds binds = Binds::Whole;
    std::size_t width = 1;
    Type type = Type::Float;

    /// In brackets, unless it binds at least that tightly.
    [[nodiscard]] std::string within(Binds least) const { return binds < least ? "(" + code + ")" : code; }
    [[nodiscard]] std::string widened(std::size_t to) const {
        return width == to ? code : fmt::format("{}({})", type_name(Type::Float, to), code);
    }
};

Text print_constant(const Node& node) {
    if (node.type == Type::Integer) return {std::to_string(node.which), Binds::Whole, 1, Type::Integer};
    const auto number = std::bit_cast<float>(node.which);
    std::string code = fmt::format("{}", std::isnan(number) ? 0 : std::clamp(number, -1e38F, 1e38F));
    if (code.find_first_of(".e") == std::string::npos) code += ".0";
    return {code, code[0] == '-' ? Binds::Sign : Binds::Whole};
}

Text as_number(const Text& text) {
    return text.type == Type::Truth ? Text{"float(" + text.code + ")"} : text;
}

Text infix(const Text& a, std::string_view symbol, const Text& b, Binds binds) {
    const auto tighter = static_cast<Binds>(static_cast<int>(binds) + 1);
    return {fmt::format("{} {} {}", a.within(binds), symbol, b.within(tighter)), binds, std::max(a.width, b.width)};
}

Text print_call(std::string_view function, const std::vector<Text>& arguments) {
    std::vector<std::string> codes(arguments.size());
    std::ranges::transform(arguments, codes.begin(), &Text::code);
    return {fmt::format("{}({})", function, fmt::join(codes, ", "))};
}

/// `in` are numbers, but for a choice's condition.
Text print_op(const Term& term, std::vector<Text> in) {
    const auto widen = [&](std::size_t i) {
        in[i] = {in[i].widened(term.width), in[i].width == term.width ? in[i].binds : Binds::Whole, term.width};
    };
    const auto at_least = [&](const char* least) { return print_call("max", {in[0], {least}}); };
    const auto radians = [&] { return infix({"6.2831853"}, "*", in[0], Binds::Product); };
    switch (term.op) {
        case Op::Label:
        case Op::PerPixel:
        case Op::Copy: widen(0); return in[0];
        case Op::Add: return infix(in[0], "+", in[1], Binds::Sum);
        case Op::Sub:
            return in[0].code == "0.0" ? Text{"-" + in[1].within(Binds::Whole), Binds::Sign}
                                       : infix(in[0], "-", in[1], Binds::Sum);
        case Op::Mul: return infix(in[0], "*", in[1], Binds::Product);
        case Op::Div: return infix(in[0], "/", in[1], Binds::Product);
        case Op::Less: return infix(in[0], "<", in[1], Binds::Comparison);
        case Op::LessEqual: return infix(in[0], "<=", in[1], Binds::Comparison);
        case Op::Equal: return infix(in[0], "==", in[1], Binds::Comparison);
        case Op::Ramp:
            if (in[1].code != "1.0") in[0] = infix(in[0], "*", in[1], Binds::Product);
            if (in[2].code != "0.0") in[0] = infix(in[0], "+", in[2], Binds::Sum);
            return print_call("clamp", {in[0], {"0.0"}, {"1.0"}});
        case Op::Min:
        case Op::Max: widen(0); return print_call(term.op == Op::Min ? "min" : "max", in);
        case Op::Select:
            if (in[0].type != Type::Truth) in[0] = infix(in[0], "!=", {"0.0"}, Binds::Comparison);
            widen(1);
            widen(2);
            return {fmt::format("{} ? {} : {}", in[0].code, in[1].within(Binds::Sum), in[2].within(Binds::Sum)),
                    Binds::Choice};
        case Op::Abs: return print_call("abs", in);
        case Op::Floor: return print_call("floor", in);
        case Op::Exp2: return print_call("exp2", in);
        case Op::Sqrt: return print_call("sqrt", {at_least("0.0")});
        case Op::Log2: return print_call("log2", {at_least("1.2e-38")});
        case Op::Sine: return print_call("sin", {radians()});
        case Op::Cosine: return print_call("cos", {radians()});
        case Op::Finite: return print_call("mote_finite", in);
        case Op::Atan2: return print_call("mote_atan2", in);
        case Op::Noise: return print_call("mote_noise", in);
        case Op::Source: return in.empty() ? Text{std::string(term.function)} : print_call(term.function, in);
        case Op::Call:
            if (term.function == "mix") {
                widen(0);
                widen(1);
            }
            return print_call(term.function, in);
        default: throw std::logic_error("only the interpreter has this operation");
    }
}

class StatementPrinter {
public:
    StatementPrinter(const Graph& graph, const std::vector<NodeIds>& outputs)
        : graph_(graph), terms_(graph, outputs), uses_(terms_.size()), texts_(terms_.size()) {
        for (const Source& source : graph.sources) names_.insert(source.name);
        for (const GraphOutput& output : graph.outputs) names_.insert(output.name);
        for (const NodeIds& output : outputs) count_uses(output, true);
        for (const std::size_t index : terms_.in_order()) {
            for (const NodeIds& operand : terms_[index].operands) count_uses(operand, terms_[index].op == Op::Label);
        }
        for (const std::size_t index : terms_.in_order()) define(index);
    }

    void assign(std::string_view name, const NodeIds& nodes) {
        code += fmt::format("    {} = {};\n", name, as_number(read(nodes)).widened(nodes.size()));
    }

    std::string code;

private:
    static bool is_one_number(const NodeIds& nodes) { return std::ranges::count(nodes, nodes[0]) == std::ssize(nodes); }

    void count_uses(const NodeIds& nodes, bool is_assigned) {
        const std::vector<Run> runs = terms_.runs_of(is_one_number(nodes) ? NodeIds{nodes[0]} : nodes);
        for (const Run& run : runs) {
            if (run.term) ++uses_[*run.term];
            if (run.term && is_assigned && runs.size() == 1) has_own_line_.insert(*run.term);
        }
    }

    [[nodiscard]] Text read(const Run& run) const {
        if (!run.term) return print_constant(graph_.nodes[run.constant]);
        const Text& whole = texts_[*run.term];
        std::string letters;
        for (const std::uint32_t part : run.parts) letters += "xyzw"[part];
        if (letters == std::string_view("xyzw", whole.width)) return whole;
        return {whole.within(Binds::Whole) + "." + letters, Binds::Whole, letters.size()};
    }

    /// The same number in every part is left as one number.
    [[nodiscard]] Text read(const NodeIds& nodes) const {
        const std::vector<Run> runs = terms_.runs_of(is_one_number(nodes) ? NodeIds{nodes[0]} : nodes);
        if (runs.size() == 1) return read(runs[0]);
        std::vector<Text> parts(runs.size());
        std::ranges::transform(runs, parts.begin(), [this](const Run& run) { return as_number(read(run)); });
        return {print_call(type_name(Type::Float, nodes.size()), parts).code, Binds::Whole, nodes.size()};
    }

    void define(std::size_t index) {
        const Term& term = terms_[index];
        const bool takes_vectors = term.op == Op::Source || (term.op == Op::Call && term.function != "mix");
        std::vector<Text> in;
        for (const NodeIds& operand : term.operands) {
            const bool keeps_truth =
                term.op == Op::Select ? in.empty() : term.op == Op::Label && term.type == Type::Truth;
            Text text = keeps_truth ? read(operand) : as_number(read(operand));
            if (takes_vectors) text.code = text.widened(operand.size());
            in.push_back(std::move(text));
        }
        Text& text = texts_[index] = print_op(term, std::move(in));
        text.width = term.width;
        text.type = term.type;

        constexpr std::size_t longest_within_a_line = 60;
        const bool is_a_name = term.op == Op::Source && term.operands.empty();
        const bool fits = text.code.size() <= longest_within_a_line || has_own_line_.contains(index);
        if (is_a_name || (term.label.empty() && uses_[index] == 1 && fits)) return;
        const std::string name = new_name(term.label);
        code += fmt::format("    {} {} = {};\n", type_name(term.type, term.width), name, text.code);
        text = {name, Binds::Whole, term.width, term.type};
    }

    std::string new_name(std::string_view label) {
        std::string stem(label.empty() ? "v" : label);
        int& number = numbers_[stem];
        if (!label.empty() && number == 0) {
            number = 1;
            if (names_.insert(stem).second) return stem;
        }
        while (!names_.insert(stem + std::to_string(++number)).second) {
        }
        return stem + std::to_string(number);
    }

    const Graph& graph_;
    Terms terms_;
    std::vector<int> uses_;
    std::set<std::size_t> has_own_line_;  ///< Terms that are all of what a name is given.
    std::vector<Text> texts_;
    std::set<std::string> names_;
    std::map<std::string, int> numbers_;
};

}  // namespace

std::string type_name(Type type, std::size_t width) {
    if (type == Type::Float) return width == 1 ? "float" : fmt::format("vec{}", width);
    return type == Type::Truth ? "bool" : type == Type::Integer ? "int" : "sampler2D";
}

std::string print_statements(const Graph& graph) {
    std::vector<std::string_view> names;
    std::vector<NodeIds> outputs;
    for (const GraphOutput& output : graph.outputs) {
        if (names.empty() || names.back() != output.name) {
            names.push_back(output.name);
            outputs.emplace_back();
        }
        outputs.back().push_back(output.node);
    }
    StatementPrinter printer(graph, outputs);
    for (std::size_t i = 0; i < names.size(); ++i) printer.assign(names[i], outputs[i]);
    return printer.code;
}

}  // namespace mote
