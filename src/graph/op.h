#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace mote {

/// What a node or an instruction does with its operands a, b and c.
enum class Op : std::uint8_t {
    // Only in graphs.
    Constant,
    Source,     ///< Something from outside the graph. It is read through its results.
    Result,     ///< One of the results of a.
    Displaced,  ///< a + b, where b is the far origin that the position a is measured from.
    Label,      ///< a, under a name for printed code.
    PerPixel,   ///< a, as it is interpolated across a triangle.

    Copy,
    Add,
    Sub,
    Mul,
    Div,
    MulAdd,  ///< a·b + c, rounded twice.
    Ramp,    ///< a·b + c, held within 0..1.
    Min,
    Max,
    Abs,
    Sqrt,  ///< 0 below 0.
    Floor,
    Less,
    LessEqual,
    Equal,
    Select,  ///< b where a is not 0, else c.
    Finite,  ///< a within ±1e18, and 0 for NaN.
    Sine,    ///< Of whole turns.
    Cosine,  ///< Of whole turns.
    Exp2,
    Log2,
    Atan2,  ///< In radians.
    Noise,  ///< Smooth, within ±1.

    // Only for the interpreter.
    Since,      ///< Integer a less integer b, plus c.
    Hash,       ///< An integer, from two.
    Random,     ///< From 0 up to 1, by two integers.
    Lookup,     ///< The entry of a table at floor(a), or its nearest end.
    Call,       ///< A function that a game registered.
    Curl,       ///< A field with no divergence. It has three results.
    FlatCurl,   ///< The same in the xy plane.
    PackUnits,  ///< An integer that holds a and b, from 0..1, in sixteen bits each.

    // Only in programs: two of those in one, each rounded as it would be alone.
    AddDiv,        ///< (a + b) / c
    AddSub,        ///< a + b - c
    SubMax,        ///< max(a - b, c)
    DivMin,        ///< min(a / b, c)
    MulMul,        ///< a·b·c
    MulFrom,       ///< c - a·b
    MulAddAdd,     ///< a·b + c + d
    MulAddMul,     ///< (a·b + c)·d
    MulAddLess,    ///< a·b + c < d
    RandomMulAdd,  ///< random(a, b)·c + d
};

/// A truth serves as a float of 1 or 0, and a float as a truth by not being 0. The others never mix.
enum class Type : std::uint8_t { Float, Truth, Integer, Texture };

/// How often a value changes. Each is worked out no more often than that.
enum class Rate : std::uint8_t {
    Constant,
    Step,      ///< Once for a step, or for a draw.
    Instance,  ///< With each playing of an effect.
    Particle,
    Vertex,
    Pixel,
};

using Table = std::shared_ptr<const std::vector<float>>;

}  // namespace mote
