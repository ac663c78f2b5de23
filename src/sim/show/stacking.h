#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>

namespace mote {

/// For each cell of the screen, how many batches there are up to the last that draws in it.
class Stacking {
public:
    static constexpr std::size_t most_batches = INT16_MAX;

    void clear() { any_ = covering_ = {}; }
    /// Chooses the cells that the next calls are about. `part` is left, bottom, right and top, from -1 to 1.
    void select(const glm::vec4& part);
    /// Light that is only added can go under other such light, but not under what covers.
    [[nodiscard]] std::size_t height(bool only_adds) const;
    void raise(std::size_t height, bool only_adds);

private:
    // Eight neighbours are always taken together, under a mask, which a compiler turns into a vector instruction.
    using Eight = std::array<std::int16_t, 8>;
    static constexpr std::size_t bands = 16;
    static constexpr std::size_t rows = 48;
    using Cells = std::array<std::array<Eight, rows>, bands>;

    [[nodiscard]] Eight mask_of(std::size_t band) const;

    Cells any_{}, covering_{};
    std::size_t left_ = 0, right_ = 0, bottom_ = 0, top_ = 0;
};

}  // namespace mote
