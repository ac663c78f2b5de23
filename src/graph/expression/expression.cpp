// A recursive-descent parser. With no loops or branches in the language, it builds the graph as it goes.

#include "graph/expression/expression.h"

#include <algorithm>

#include <fmt/core.h>
#include <numbers>
#include <numeric>

namespace mote {
namespace {

constexpr int deepest_nesting = 100;

struct Operator {
    std::string_view symbol;
    int precedence;
    Num (*function)(Num, Num, Num);
};

Num truth(Num a) {
    return 1 - equal(a, 0);
}

constexpr auto operators = std::to_array<Operator>({
    {"||", 1, [](Num a, Num b, Num) { return select(a, 1, truth(b)); }},
    {"&&", 2, [](Num a, Num b, Num) { return select(a, truth(b), 0); }},
    {"==", 3, [](Num a, Num b, Num) { return equal(a, b); }},
    {"!=", 3, [](Num a, Num b, Num) { return 1 - equal(a, b); }},
    {"<", 4, [](Num a, Num b, Num) { return a < b; }},
    {"<=", 4, [](Num a, Num b, Num) { return a <= b; }},
    {">", 4, [](Num a, Num b, Num) { return b < a; }},
    {">=", 4, [](Num a, Num b, Num) { return b <= a; }},
    {"+", 5, [](Num a, Num b, Num) { return a + b; }},
    {"-", 5, [](Num a, Num b, Num) { return a - b; }},
    {"*", 6, [](Num a, Num b, Num) { return a * b; }},
    {"/", 6, [](Num a, Num b, Num) { return a / b; }},
    {"%", 6, modulus},
});

const Operator* find_operator(std::string_view symbol) {
    const auto found = std::ranges::find(operators, symbol, &Operator::symbol);
    return found == operators.end() ? nullptr : &*found;
}

Typed pick(const Typed& value, const std::vector<std::size_t>& parts) {
    Typed picked{.width = parts.size()};
    for (std::size_t i = 0; i < parts.size(); ++i) picked.parts[i] = value.parts[parts[i]];
    return parts.empty() ? value : picked;
}

class Parser {
public:
    Parser(std::string_view code, Names& names) : tokens_(tokenize(code)), names_(names) {}

    /// All of the code, as one value.
    Typed value() {
        const Typed result = conditional();
        if (peek().kind != Token::Kind::End) expected("an operator");
        return result;
    }

    void statements() {
        while (peek().kind != Token::Kind::End) {
            if (peek().kind != Token::Kind::EndOfStatement) assignment();
            if (peek().kind == Token::Kind::End) return;
            if (peek().kind != Token::Kind::EndOfStatement) expected("an operator, or the end of the statement");
            take();
        }
    }

private:
    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    const Token& take() { return tokens_[next_++]; }

    bool take_if(std::string_view symbol) {
        if (peek().text != symbol) return false;
        take();
        return true;
    }

    [[noreturn]] void expected(std::string_view what) const {
        const bool ended = peek().kind == Token::Kind::End || peek().text == "\n";
        throw ExpressionError(peek(), fmt::format("expected {}, found {}", what,
                                                  ended ? "the end of the line" : fmt::format("\"{}\"", peek().text)));
    }

    void require(std::string_view symbol) {
        if (!take_if(symbol)) expected(fmt::format("\"{}\"", symbol));
    }

    void assignment() {
        if (peek().kind != Token::Kind::Name) expected("a name to assign to");
        const Token& name = take();
        target_ = name.text;
        const Typed before = names_.read(name, true);
        const std::vector<std::size_t> parts = take_if(".") ? swizzle(before) : std::vector<std::size_t>();
        const Token& symbol = peek();
        const bool compound = symbol.text == "+=" || symbol.text == "-=" || symbol.text == "*=" || symbol.text == "/=";
        require(compound ? symbol.text : "=");
        Typed value = conditional();
        if (compound)
            value = each_component(symbol, std::array{pick(before, parts), value},
                                   find_operator(symbol.text.substr(0, 1))->function);
        names_.write(name, parts, value);
    }

    std::vector<std::size_t> swizzle(const Typed& of) {
        if (peek().kind != Token::Kind::Name || peek().text.size() > 4) expected("components, such as x or rgb");
        std::vector<std::size_t> parts;
        for (const char letter : peek().text) {
            const std::size_t place = std::string_view("xyzwrgba").find(letter);
            if (place == std::string_view::npos || place % 4 >= of.width)
                throw ExpressionError(peek(), fmt::format("{} has no \".{}\"", describe_width(of.width), peek().text));
            parts.push_back(place % 4);
        }
        take();
        return parts;
    }

    void descend() {
        if (++depth_ > deepest_nesting) throw ExpressionError(peek(), "this is nested too deeply");
    }

    Typed conditional() {
        descend();
        Typed value = binary(1);
        if (const Token& mark = peek(); take_if("?")) {
            const Typed yes = conditional();
            require(":");
            value = each_component(mark, std::array{value, yes, conditional()},
                                   [](Num c, Num a, Num b) { return select(c, a, b); });
        }
        --depth_;
        return value;
    }

    Typed binary(int least_precedence) {
        Typed value = unary();
        for (const Operator* op = nullptr;
             (op = find_operator(peek().text)) != nullptr && op->precedence >= least_precedence;) {
            const Token& symbol = take();
            value = each_component(symbol, std::array{value, binary(op->precedence + 1)}, op->function);
        }
        return value;
    }

    Typed unary() {
        const Token& sign = peek();
        if (!take_if("-") && !take_if("!") && !take_if("+")) {
            Typed value = primary();
            while (take_if(".")) value = pick(value, swizzle(value));
            return value;
        }
        descend();
        const Typed value = each_component(sign, std::array{Typed{}, unary()},
                                           find_operator(sign.text == "!" ? "==" : sign.text)->function);
        --depth_;
        return value;
    }

    Typed primary() {
        if (peek().kind == Token::Kind::Number) return {{take().number}};
        if (take_if("(")) {
            const Typed value = conditional();
            require(")");
            return value;
        }
        if (peek().kind != Token::Kind::Name) expected("a value");
        const Token& name = take();
        if (!take_if("(")) return names_.read(name, false);
        if (name.text == "sample") return sample();
        std::vector<Typed> arguments;
        while (!take_if(")")) {
            if (!arguments.empty() && !take_if(",")) expected("\",\" or \")\"");
            arguments.push_back(conditional());
        }
        return name.text == "random" ? random(name, arguments) : call_function(name, arguments);
    }

    Typed sample() {
        if (peek().kind != Token::Kind::Name) expected("a texture's name");
        const Token& texture = take();
        require(",");
        const Token& first = peek();
        const Typed place = conditional();
        if (place.width != 2) throw ExpressionError(first, "sample takes a vec2, not " + describe_width(place.width));
        require(")");
        return names_.sample(texture, place);
    }

    Typed random(const Token& name, std::span<const Typed> bounds) {
        if (bounds.empty()) return {{names_.random(name, target_)}};
        if (bounds.size() != 2) throw ExpressionError(name, "random takes no arguments, or a least and a most");
        Typed shares{.width = std::max(bounds[0].width, bounds[1].width)};
        for (std::size_t i = 0; i < shares.width; ++i) shares.parts[i] = names_.random(name, target_);
        return each_component(name, std::array{bounds[0], bounds[1], shares},
                              [](Num a, Num b, Num u) { return mix(a, b, u); });
    }

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    std::string_view target_;
    Names& names_;
};

class OnlyConstants : public Names {
public:
    Typed read(const Token& name, bool /*assigning*/) override {
        if (name.text != "pi") throw ExpressionError(name, "not a constant");
        return {{std::numbers::pi}};
    }
    void write(const Token& name, std::vector<std::size_t> /*parts*/, const Typed& /*value*/) override {
        throw ExpressionError(name, "not a constant");
    }
    Num random(const Token& call, std::string_view /*target*/) override {
        throw ExpressionError(call, "not a constant");
    }
};

}  // namespace

Typed Names::sample(const Token& texture, const Typed& /*place*/) {
    throw ExpressionError(texture, "only a material's expression layer can sample textures");
}

std::vector<std::size_t> assigned_parts(const Token& name, std::vector<std::size_t> parts, std::size_t width,
                                        const Typed& value) {
    if (parts.empty()) {
        parts.resize(name.text == "color" && value.width == 3 ? 3 : width);
        std::iota(parts.begin(), parts.end(), 0);
    }
    if (value.width == 1 || value.width == parts.size()) return parts;
    throw ExpressionError(
        name, fmt::format("{} cannot be assigned to {}", describe_width(value.width), describe_width(parts.size())));
}

Result<void> apply_expression(std::string_view code, Names& names) {
    try {
        Parser(code, names).statements();
        return {};
    } catch (const ExpressionError& error) {
        const Diagnostic place = error_at_offset(code, error.offset, "");
        return failure(fmt::format("line {}, column {}: {}", place.line, place.column, error.what()));
    }
}

Result<float> evaluate_constant(std::string_view code) {
    try {
        OnlyConstants names;
        if (const Typed value = Parser(code, names).value(); value.width == 1) return value[0].constant();
        return failure("not a number");
    } catch (const ExpressionError&) {
        return failure("not a number");
    }
}

}  // namespace mote
