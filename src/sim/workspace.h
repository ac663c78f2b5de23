#pragma once

#include "sim/event.h"
#include "sim/remains.h"
#include "sim/step/runner.h"

namespace mote {

/// An event on its way to its instance.
struct Raised {
    Event event;
    std::size_t member = 0;  ///< The instance's place in its troop.
    std::size_t row = 0;
};

/// One thread's working memory. It is kept, so that a steady frame allocates nothing.
struct alignas(64) Workspace {
    Workspace(const Kernels& kernels, std::size_t number);
    Workspace(Workspace&&) noexcept;
    ~Workspace();

    /// Makes room for playing the plan.
    void bind(const std::shared_ptr<const Plan>& plan);
    /// An empty block that belongs to no pool.
    [[nodiscard]] Block spare() { return {{spare_block.data(), register_stride}}; }
    void forget_news() {
        events.clear();
        settled_events = 0;
        deaths.clear();
        remains.clear();
    }
    /// The events of the block in hand.
    [[nodiscard]] std::span<Raised> fresh_events() { return std::span(events).subspan(settled_events); }

    std::size_t index;
    std::weak_ptr<const Plan> bound;
    Runner runner;
    AlignedFloats spare_block, gathered_block;
    std::vector<Raised> events;
    std::size_t settled_events = 0;
    std::vector<ByteRange> wanted_soon;
    std::vector<PlacedBody> bodies;
    std::vector<double> deaths;  ///< Their times, while an emitter is near its cap.
    Remains remains;             ///< Of the emitter in hand.
    std::unique_ptr<struct Seating> seating;
};

}  // namespace mote
