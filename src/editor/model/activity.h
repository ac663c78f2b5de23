#pragma once

#include "sim/instance.h"

#include <chrono>

namespace mote {

/// When each of an effect's emitters really gives birth and has living particles. It finds out by playing the effect,
/// a little at a time.
class Activity {
public:
    static constexpr std::size_t slices = 240;

    enum class Level : std::uint8_t { None, Alive, Births };
    using Row = std::array<Level, slices>;

    /// Starts again if the plan is another. False once all is known.
    bool work(Context& context, const std::shared_ptr<const Plan>& plan,
              std::chrono::steady_clock::time_point deadline);

    /// Of some of the plan's `all_emitters` together, over the timeline's length.
    [[nodiscard]] Row of(std::span<const std::size_t> emitters) const;

private:
    void note_slice(const Instance& instance);

    std::shared_ptr<const Plan> plan_;
    std::optional<Instance> instance_;
    std::size_t played_ = 0;
    std::vector<std::uint64_t> spawned_;
    std::vector<Row> rows_;
    std::vector<Row> shown_;  ///< An earlier plan's stay until the new are whole, so that a drag does not flicker.
};

}  // namespace mote
