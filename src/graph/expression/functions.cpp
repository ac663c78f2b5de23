#include "graph/expression/functions.h"

#include <algorithm>

#include <fmt/core.h>

#include <numbers>

#include "effect/diagnostic.h"

namespace mote {
namespace {

using std::numbers::pi;
using Arguments = std::span<const Typed>;

Num sine(Num a) {
    return sin_turns(a * (0.5 / pi));
}
Num cosine(Num a) {
    return cos_turns(a * (0.5 / pi));
}
Num arc_tangent(Num y, Num x) {
    return Recorder::apply(Op::Atan2, y, x);
}

Num power(Num base, Num exponent) {
    // Small whole powers are exact, and keep a negative base's sign.
    for (int whole = 0; whole <= 8; ++whole) {
        if (!exponent.is(static_cast<float>(whole))) continue;
        Num product = 1;
        while (whole-- > 0) product = product * base;
        return product;
    }
    return select(0 < base, exp2(log2(base) * exponent), equal(exponent, 0));
}

struct Componentwise {
    std::string_view name;
    std::size_t arguments;
    Num (*function)(Num, Num, Num);
};

constexpr auto componentwise = std::to_array<Componentwise>({
    {"abs", 1, [](Num a, Num, Num) { return abs(a); }},
    {"sign", 1, [](Num a, Num, Num) { return sign(a); }},
    {"floor", 1, [](Num a, Num, Num) { return floor(a); }},
    {"ceil", 1, [](Num a, Num, Num) { return -floor(-a); }},
    {"round", 1, [](Num a, Num, Num) { return floor(a + 0.5); }},
    {"trunc", 1, [](Num a, Num, Num) { return select(a < 0, -floor(-a), floor(a)); }},
    {"fract", 1, [](Num a, Num, Num) { return fract(a); }},
    {"sqrt", 1, [](Num a, Num, Num) { return sqrt(a); }},
    {"inversesqrt", 1, [](Num a, Num, Num) { return 1 / sqrt(a); }},
    {"exp", 1, [](Num a, Num, Num) { return exp(a); }},
    {"exp2", 1, [](Num a, Num, Num) { return exp2(a); }},
    {"log", 1, [](Num a, Num, Num) { return log2(a) * std::numbers::ln2; }},
    {"log2", 1, [](Num a, Num, Num) { return log2(a); }},
    {"sin", 1, [](Num a, Num, Num) { return sine(a); }},
    {"cos", 1, [](Num a, Num, Num) { return cosine(a); }},
    {"tan", 1, [](Num a, Num, Num) { return sine(a) / cosine(a); }},
    {"asin", 1, [](Num a, Num, Num) { return arc_tangent(a, sqrt(1 - a * a)); }},
    {"acos", 1, [](Num a, Num, Num) { return arc_tangent(sqrt(1 - a * a), a); }},
    {"atan", 1, [](Num a, Num, Num) { return arc_tangent(a, 1); }},
    {"tanh", 1, [](Num a, Num, Num) { return 1 - 2 / (exp(2 * a) + 1); }},
    {"radians", 1, [](Num a, Num, Num) { return a * (pi / 180); }},
    {"degrees", 1, [](Num a, Num, Num) { return a * (180 / pi); }},
    {"atan", 2, [](Num y, Num x, Num) { return arc_tangent(y, x); }},
    {"atan2", 2, [](Num y, Num x, Num) { return arc_tangent(y, x); }},
    {"pow", 2, [](Num a, Num b, Num) { return power(a, b); }},
    {"mod", 2, modulus},
    {"min", 2, [](Num a, Num b, Num) { return min(a, b); }},
    {"max", 2, [](Num a, Num b, Num) { return max(a, b); }},
    {"step", 2, [](Num edge, Num a, Num) { return edge <= a; }},
    {"clamp", 3, [](Num a, Num low, Num high) { return clamp(a, low, high); }},
    {"mix", 3, [](Num a, Num b, Num share) { return mix(a, b, share); }},
    {"smoothstep", 3, [](Num from, Num to, Num a) { return smoothstep(from, to, a); }},
});

constexpr auto whole_vector = std::to_array<std::string_view>(
    {"vec2", "vec3", "vec4", "noise", "length", "normalize", "dot", "distance", "cross", "random"});

Num sum_of_products(const Token& name, const Typed& a, const Typed& b) {
    const Typed products = each_component(name, std::array{a, b}, [](Num x, Num y, Num) { return x * y; });
    return products.parts[0] + products.parts[1] + products.parts[2] + products.parts[3];
}

/// All the arguments' components in a row. There must be from `least` to `most`.
Typed joined(const Token& name, Arguments arguments, std::size_t least, std::size_t most) {
    std::vector<Num> parts;
    for (const Typed& argument : arguments)
        parts.insert(parts.end(), argument.parts.begin(), argument.parts.begin() + argument.width);
    if (parts.size() == 1) parts.resize(least, Num(parts[0]));
    if (parts.size() < least || parts.size() > most) {
        throw ExpressionError(name, fmt::format("{} takes {}{} numbers, not {}", name.text, least < most ? "1 to " : "",
                                                most, parts.size()));
    }
    Typed result{.width = parts.size()};
    std::ranges::copy(parts, result.parts.begin());
    return result;
}

void expect_count(const Token& name, Arguments arguments, std::size_t count) {
    if (arguments.size() != count)
        throw ExpressionError(name, fmt::format("{} takes {} argument{}, not {}", name.text, count,
                                                count == 1 ? "" : "s", arguments.size()));
}

Typed call_on_vectors(const Token& name, Arguments in) {
    if (name.text.starts_with("vec")) {
        const auto width = static_cast<std::size_t>(name.text[3] - '0');
        return joined(name, in, width, width);
    }
    if (name.text == "noise") {
        const Parts place = joined(name, in, 1, 3).parts;
        return {{noise(place[0], place[1], place[2])}};
    }
    expect_count(name, in, name.text == "length" || name.text == "normalize" ? 1 : 2);
    if (name.text == "dot") return {{sum_of_products(name, in[0], in[1])}};
    if (name.text == "cross") {
        if (in[0].width != 3 || in[1].width != 3) throw ExpressionError(name, "cross takes two vec3");
        const Vec product = cross(vec_of(in[0].parts), vec_of(in[1].parts));
        return {{product.x, product.y, product.z}, 3};
    }
    const Typed v = name.text == "distance" ? each_component(name, in, [](Num a, Num b, Num) { return a - b; }) : in[0];
    const Num size = sqrt(sum_of_products(name, v, v));
    if (name.text != "normalize") return {{size}};
    return each_component(name, std::array{v, Typed{{reciprocal(size)}}}, [](Num a, Num b, Num) { return a * b; });
}

}  // namespace

std::string describe_width(std::size_t width) {
    return width == 1 ? "a number" : fmt::format("a vec{}", width);
}

Typed each_component(const Token& where, Arguments values, Num (*function)(Num, Num, Num)) {
    Typed result;
    for (const Typed& value : values) {
        if (value.width > 1 && result.width > 1 && value.width != result.width) {
            throw ExpressionError(where, fmt::format("\"{}\" cannot combine {} with {}", where.text,
                                                     describe_width(result.width), describe_width(value.width)));
        }
        result.width = std::max(result.width, value.width);
    }
    for (std::size_t i = 0; i < result.width; ++i)
        result.parts[i] =
            function(values[0][i], values.size() > 1 ? values[1][i] : 0, values.size() > 2 ? values[2][i] : 0);
    return result;
}

Typed call_function(const Token& name, Arguments arguments) {
    if (std::ranges::count(whole_vector, name.text) > 0) return call_on_vectors(name, arguments);
    std::vector<std::string_view> names(whole_vector.begin(), whole_vector.end());
    std::size_t wanted = 0;
    for (const Componentwise& known : componentwise) {
        if (names.emplace_back(known.name) != name.text) continue;
        wanted = known.arguments;
        if (wanted == arguments.size()) return each_component(name, arguments, known.function);
    }
    if (wanted > 0) expect_count(name, arguments, wanted);
    throw ExpressionError(name, fmt::format("no function is named \"{}\"{}", name.text, suggestion(name.text, names)));
}

}  // namespace mote
