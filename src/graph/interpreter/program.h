#pragma once

// The interpreter runs a graph as a program: a straight list of instructions, each of which runs over a whole block of
// rows. Only these few instructions need vector code, and so only they must agree between instruction sets.
// Every column holds floats, or an integer's bits.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/compiler.h"
#include "graph/graph.h"

namespace mote {

/// Floats in the widest vector. Every column has room for a whole last vector.
inline constexpr std::size_t widest_vector = 16;
/// Particles in a full block. A block's columns and a program's registers then fit in the first-level cache.
inline constexpr std::size_t block_capacity = 256;
inline constexpr std::size_t register_stride = block_capacity + widest_vector;

enum class Bank : std::uint8_t {
    Constant,  ///< One vector each, in the program.
    Shared,    ///< One vector each: what is the same for every particle in this step.
    Register,
    Scratch,  ///< Columns that a program's caller fills or reads.
    Column,   ///< The block's own.
};
inline constexpr std::size_t bank_count = 5;

struct Operand {
    Bank bank = Bank::Constant;
    std::uint32_t index = 0;

    bool operator==(const Operand&) const = default;
};

struct Instruction {
    Op op = Op::Copy;
    std::uint32_t which = 0;  ///< The table, the function or the results.
    Operand out{};
    std::array<Operand, 4> in{};
};

/// Four bytes of one of the blocks of numbers that a program's caller holds, such as its uniforms.
struct Word {
    std::uint32_t block = 0;
    std::uint32_t index = 0;
};

struct Input {
    Word from;
    std::uint32_t shared_place = 0;
};

/// Where the body reads the shared bank.
struct SharedRead {
    std::uint32_t place = 0;
    std::uint32_t instruction = 0;
    std::uint32_t operand = 0;
};

struct Program {
    Graph graph{};                     ///< That it was assembled from.
    std::vector<Input> inputs{};       ///< Are brought into the shared bank.
    std::vector<Instruction> setup{};  ///< Fills the rest of it, whenever those change.
    std::vector<Instruction> body{};   ///< Runs on each block.
    std::vector<float> constants{};
    std::vector<std::array<Operand, 3>> results{};  ///< Of the instructions that have three.
    std::vector<SharedRead> shared_reads{};         ///< In order of place.
    std::size_t registers = 0;
    std::size_t shared_places = 0;
    std::size_t shared_begin = 0;  ///< The programs of one plan keep their shared values apart.
};

struct ByteRange {
    const char* next = nullptr;
    const char* end = nullptr;
};

/// Memory that will be wanted soon: the next blocks, whose columns are too short for the processor to see coming.
/// Asking for a little with each instruction lets the fetching overlap the arithmetic.
struct Ahead {
    ByteRange now{};
    std::span<const ByteRange> later{};

    [[nodiscard]] bool has_any() const { return now.next < now.end || !later.empty(); }
    /// Into the second-level cache: the block in hand fills the first.
    void fetch_some() {
        constexpr std::ptrdiff_t line = 64;
        constexpr std::ptrdiff_t lines = 14;
        if (now.next >= now.end) {
            if (later.empty()) return;
            now = later[0];
            later = later.subspan(1);
        }
        for (std::ptrdiff_t i = 0; i < lines; ++i) prefetch_line<Fetch::ToReadLater>(now.next + i * line);
        now.next += std::min(lines * line, now.end - now.next);
    }
};

/// Where a running program finds its operands.
struct Memory {
    std::array<float*, bank_count> banks{};
    std::array<std::size_t, bank_count> strides{widest_vector, widest_vector, register_stride, register_stride, 0};
    Bank first_varying = Bank::Register;  ///< Banks before it hold one vector for all rows.
    Ahead* ahead = nullptr;

    [[nodiscard]] float* at(Operand operand) const {
        const auto bank = static_cast<std::size_t>(operand.bank);
        return banks[bank] + operand.index * strides[bank];
    }
};

}  // namespace mote
