#pragma once

#include "sim/step/part.h"

namespace mote {

/// Floats that start on a cache line and only ever grow.
class AlignedFloats {
public:
    /// Growing loses the content.
    float* reserve(std::size_t count);
    [[nodiscard]] float* data() { return lines_.empty() ? nullptr : lines_[0].floats.data(); }

private:
    struct alignas(64) Line {
        std::array<float, widest_vector> floats;
    };
    std::vector<Line> lines_;
};

/// Runs programs on blocks, and holds the memory that they work in. It is for one thread.
class Runner {
public:
    explicit Runner(const Kernels& chosen);

    /// Makes room for the plan's programs.
    void bind(const Plan& plan);
    void run(const Program& program, const Block& block, std::span<const Part> parts);

    [[nodiscard]] Columns scratch() { return {scratch_.data(), register_stride}; }

    const Kernels& kernels;
    Ahead ahead;

private:
    void set_up_for_one(const Program& program, const Part& part, Memory& memory);
    void set_up_for_many(const Program& program, std::span<const Part> parts, Memory& memory);
    /// Returns the body to run.
    std::span<const Instruction> spread_differences(const Program& program, std::span<const Part> parts);

    AlignedFloats registers_, scratch_;

    /// The shared values that each of the plan's programs last ran with. Most blocks need the same again.
    AlignedFloats shared_;
    std::vector<std::uint64_t> last_runs_;  ///< By each program's first place there.

    AlignedFloats table_;            ///< One program's shared values, with a row for each part.
    std::vector<Instruction> body_;  ///< The program's, but reading from registers what differs between parts.
};

}  // namespace mote
