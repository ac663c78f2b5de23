#pragma once

#include "sim/convoy.h"

namespace mote {

/// An instance, and where its particles are.
struct Whereabouts {
    const Instance* instance = nullptr;
    const Convoy* convoy = nullptr;  ///< Null unless it is aboard one.
    std::uint32_t seat = 0;
    std::uint32_t descendants = 0;  ///< In a list of those to show: how many of the next are nested in it.

    [[nodiscard]] const Plan& plan() const { return convoy != nullptr ? convoy->plan() : instance->plan(); }
};

/// Some instances of one plan, by their places in a list.
struct Troop {
    const Plan* plan = nullptr;
    const Convoy* convoy = nullptr;  ///< If they are aboard one, they have its seats. Otherwise they have the first.
    Seats seats = 0;
    std::size_t load = 0;
    std::array<std::uint32_t, troop_size> places{};  ///< By seat.

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(std::popcount(seats)); }
};

/// Sorts instances into troops, and shares those out among threads. It keeps its memory.
class Troops {
public:
    void clear();
    void add(const Whereabouts& where, std::size_t place) {
        if (where.convoy == nullptr) return add_loose(*where.instance, place);
        const Seats seat = Seats{1} << where.seat;
        std::size_t& index = where.convoy->troop;
        if (index >= troops_.size() || troops_[index].convoy != where.convoy || (troops_[index].seats & seat) != 0) {
            index = troops_.size();
            troops_.push_back({&where.convoy->plan(), where.convoy});
        }
        troops_[index].seats |= seat;
        troops_[index].places[where.seat] = static_cast<std::uint32_t>(place);
    }

    /// Calls `task(troop, workspace)` for each troop of small instances, perhaps on several threads.
    template <class Task>
    void spread_small(Context& context, const Task& task) const {
        context.spread(context.workspace(), troops_.size(), [&](std::size_t index, Workspace& workspace) {
            // Another thread may be changing the next one.
            const std::size_t soon = context.workspaces().size() == 1 ? index + 1 : index;
            if (soon < troops_.size() && troops_[soon].convoy != nullptr) troops_[soon].convoy->prefetch(workspace);
            task(troops_[index], workspace);
        });
    }
    /// Likewise on this thread for each instance that is large enough to need the threads for itself.
    template <class Task>
    void for_each_large(Context& context, const Task& task) const {
        for (const Troop& troop : large_) task(troop, context.workspace());
    }

private:
    struct Open {
        const Plan* plan;
        std::size_t troop;
    };

    void add_loose(const Instance& instance, std::size_t place);

    std::vector<Troop> troops_, large_;
    std::vector<Open> open_;  ///< In order of address.
};

/// Asks for the memory of instances that are about to be played. Each holds a chain of small pieces, and waiting for
/// them in turn would take longer than its arithmetic.
void prefetch(std::span<const Instance* const> troop, Workspace& workspace);

}  // namespace mote
