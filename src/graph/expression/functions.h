#pragma once

#include <span>

#include "graph/algebra.h"
#include "graph/expression/tokens.h"

namespace mote {

/// A number, or a vector of two to four.
struct Typed {
    Parts parts{};
    std::size_t width = 1;

    /// A number stands for itself in every component.
    [[nodiscard]] Num operator[](std::size_t i) const { return parts[width == 1 ? 0 : i]; }
};

/// "a number", "a vec3".
std::string describe_width(std::size_t width);

/// Applies `function` to up to three values, a component at a time.
Typed each_component(const Token& where, std::span<const Typed> values, Num (*function)(Num, Num, Num));

/// Any function other than `random`.
Typed call_function(const Token& name, std::span<const Typed> arguments);

/// GLSL's mod: the result has the sign of b.
inline Num modulus(Num a, Num b, Num /*unused*/) {
    return a - b * floor(a / b);
}

}  // namespace mote
