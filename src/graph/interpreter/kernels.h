#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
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
    [[nodiscard]] Columns below(std::size_t rows) const { return {data + rows, stride}; }
    [[nodiscard]] glm::vec3 vector(std::size_t row) const {
        return {data[row], data[stride + row], data[2 * stride + row]};
    }
    void set_vector(std::size_t row, const glm::vec3& v) const {
        for (int axis = 0; axis < 3; ++axis) (*this)[static_cast<std::size_t>(axis)][row] = v[axis];
    }
};

/// The least and the most of each word of some records of eight floats.
struct RecordRange {
    RecordRange() {
        least.fill(std::numeric_limits<float>::max());
        most.fill(std::numeric_limits<float>::lowest());
    }

    std::array<float, 8> least, most;
};

/// The vector code, built once for each instruction set. All give the same bits.
/// Each may read and write columns up to the end of the widest vector that would hold row `count` - 1.
struct Kernels {
    std::string_view name;

    void (*run)(std::span<const Instruction> instructions, const Program& program, const Memory& memory,
                std::size_t count);
    void (*copy)(Columns from, Columns to, std::size_t column_count, std::size_t count);
    std::size_t (*count_kept)(const float* keep, std::size_t count);
    /// Copies the rows where `keep` is not 0, in order, and returns their number. `to` may be `from`.
    std::size_t (*compact)(const float* keep, Columns from, Columns to, std::size_t column_count, std::size_t count);
    /// Whether any has other bits than the first.
    bool (*differ)(const float* values, std::size_t count);
    /// Puts the first value in `counts[0]` rows, the second in the next, and so on. No count may be 0.
    void (*repeat)(const float* values, std::span<const std::uint32_t> counts, float* column);
    /// Eight columns as records of 32 bytes, but for the rows where `keep`, if it is given, is 0. Returns their number.
    /// It writes within `count` records, and not a byte more.
    std::size_t (*interleave)(const float* keep, Columns columns, std::size_t count, void* records);
    /// Widens the range to hold such records. NaN is passed over.
    void (*find_range)(const void* records, std::size_t count, RecordRange& range);
    /// How many of the keys are less than each.
    void (*rank)(const std::int32_t* keys, std::size_t count, std::int32_t* ranks);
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
