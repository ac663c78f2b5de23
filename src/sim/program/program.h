#pragma once

// Shapes, forces, tracks and expressions all compile to programs: straight lists of instructions, each of which runs
// over a whole block of particles. Only these few instructions need vector code, and so only they must agree between
// instruction sets.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "sim/compiler.h"

namespace mote {

/// Floats in the widest vector. Every column has room for a whole last vector.
inline constexpr std::size_t widest_vector = 16;
/// Particles in a full block. A block's columns and a program's registers then fit in the first-level cache.
inline constexpr std::size_t block_capacity = 256;
inline constexpr std::size_t register_stride = block_capacity + widest_vector;

/// The operands are a, b and c. Truth is 1 or 0. Integers travel as the bits of a float.
enum class Op : std::uint8_t {
    Constant,   ///< Only in graphs.
    Load,       ///< Only in graphs.
    Displaced,  ///< Only in graphs: a + b, where b is the far origin that the position a is measured from.
    Uniform,
    Parameter,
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
    Sqrt,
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
    Atan2,      ///< In radians.
    Since,      ///< Integer a less integer b, plus c.
    Hash,       ///< Of two integers.
    Random,     ///< From 0 up to 1, by two integers.
    Lookup,     ///< The entry of a table at floor(a), or its nearest end.
    Call,       ///< A function that a game registered.
    Noise,      ///< Smooth, within ±1.
    Curl,       ///< A field with no divergence. Its y and z go to the two instructions that follow.
    FlatCurl,   ///< The same in the xy plane.
    Also,       ///< A further result of the instruction before.
    PackUnits,  ///< a and b, from 0..1 to sixteen bits each.
};

enum class Bank : std::uint8_t {
    Constant,  ///< One vector each, in the program.
    Shared,    ///< One vector each: what is the same for every particle in this step.
    Register,
    Scratch,  ///< Columns that a program's caller fills or reads.
    Column,   ///< The block's own.
};
inline constexpr std::size_t bank_count = 5;

constexpr bool varies(Bank bank) {
    return bank >= Bank::Register;
}

struct Operand {
    Bank bank = Bank::Constant;
    std::uint32_t index = 0;

    bool operator==(const Operand&) const = default;
};

struct Instruction {
    Op op = Op::Copy;
    std::uint32_t which = 0;  ///< The uniform, parameter, table or function.
    Operand out{};
    std::array<Operand, 3> in{};
};

using Table = std::shared_ptr<const std::vector<float>>;

struct Program {
    std::vector<Instruction> inputs{};  ///< Bring uniforms and parameters into the shared bank.
    std::vector<Instruction> setup{};   ///< Fills the rest of it, whenever those change.
    std::vector<Instruction> body{};    ///< Runs on each block.
    std::vector<float> constants{};
    std::vector<Table> tables{};
    std::vector<std::function<float(float)>> functions{};
    std::size_t registers = 0;
    std::size_t shared_begin = 0;
    std::size_t shared_end = 0;  ///< The programs of one plan use separate parts of the shared bank.
};

/// Memory that will be wanted soon: the next block, whose columns are too short for the processor to see coming.
/// Asking for a little with each instruction lets the fetching overlap the arithmetic.
struct Ahead {
    const char* next = nullptr;
    const char* end = nullptr;

    /// Into the second-level cache: the block in hand fills the first.
    void fetch_some() {
        constexpr std::ptrdiff_t line = 64;
        constexpr std::ptrdiff_t lines = 12;
        if (next >= end) return;
        for (std::ptrdiff_t i = 0; i < lines; ++i) prefetch_line<Fetch::ToReadLater>(next + i * line);
        next += std::min(lines * line, end - next);
    }
};

/// Where a running program finds its operands.
struct Memory {
    std::array<float*, bank_count> banks{};
    std::array<std::size_t, bank_count> strides{widest_vector, widest_vector, register_stride, register_stride, 0};
    Ahead* ahead = nullptr;

    [[nodiscard]] float* at(Operand operand) const {
        const auto bank = static_cast<std::size_t>(operand.bank);
        return banks[bank] + operand.index * strides[bank];
    }
};

}  // namespace mote
