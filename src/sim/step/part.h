#pragma once

#include "sim/step/surroundings.h"

namespace mote {

/// The most instances that are played together, and so the most parts of a block.
inline constexpr std::size_t troop_size = 64;

/// An instance of a troop, and the span that it is to play.
struct Member {
    const State* state = nullptr;
    Span span{};
    StepClock clock{};
    std::uint16_t place = 0;  ///< In its troop.
    /// Members with the same number have the same surroundings, for an emitter that does not depend on its place.
    std::uint16_t kin = 0;
};

/// The rows of a block that are one member's.
struct Part {
    static constexpr std::uint64_t no_run = 0;

    const Member* member = nullptr;
    const Surroundings* around = nullptr;  ///< They may be those of its kin.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// The blocks of one run of a pool have the same number, and so the same shared values.
    std::uint64_t run = no_run;

    [[nodiscard]] Part with_rows(std::size_t rows) const {
        return {member, around, first, static_cast<std::uint32_t>(rows), run};
    }
};

}  // namespace mote
