#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <string_view>

#include "graph/interpreter/program.h"

namespace mote {

/// Neighbouring columns of floats.
struct Columns {
    float* data = nullptr;
    std::size_t stride = 0;

    [[nodiscard]] float* operator[](std::size_t column) const { return data + column * stride; }
    [[nodiscard]] Columns from(std::size_t column) const { return {(*this)[column], stride}; }
    [[nodiscard]] glm::vec3 vector(std::size_t row) const {
        return {data[row], data[stride + row], data[2 * stride + row]};
    }
    void set_vector(std::size_t row, const glm::vec3& v) const {
        for (int axis = 0; axis < 3; ++axis) (*this)[static_cast<std::size_t>(axis)][row] = v[axis];
    }
};

/// The vector code, built once for each instruction set. All give the same bits.
/// Each may read and write columns up to the end of the vector that holds row `count` - 1.
struct Kernels {
    std::string_view name;

    void (*run)(std::span<const Instruction> instructions, const Program& program, const Memory& memory,
                std::size_t count);
    /// Removes the rows where `keep` is 0, in order. Returns how many are left.
    std::size_t (*compact)(const float* keep, Columns columns, std::size_t column_count, std::size_t count);
    /// Eight columns as `count` records of 32 bytes, and not a byte more.
    void (*interleave)(Columns columns, std::size_t count, void* records);
    /// Sets `near` to 1 where a path starts above -`reach` and ends below `reach`, by height over a moving plane.
    void (*near_plane)(Columns from, Columns to, glm::vec4 plane_before, glm::vec4 plane_after, float reach,
                       std::size_t count, float* near);
    /// Sets `near` to 1 where a path's bounds touch a box.
    void (*near_box)(Columns from, Columns to, glm::vec3 low, glm::vec3 high, std::size_t count, float* near);
};

/// Those that this processor can run, the fastest first and the scalar ones last.
std::span<const Kernels* const> available_kernels();
const Kernels& scalar_kernels();
/// Null if this processor has none of that name.
const Kernels* find_kernels(std::string_view name);

}  // namespace mote
