#pragma once

#include <bit>

#include "sim/instance.h"
#include "sim/step/cohort.h"

namespace mote {

/// A bit for each seat of a convoy.
using Seats = std::uint64_t;
static_assert(troop_size == 8 * sizeof(Seats));

template <class Visit>
void for_each_seat(Seats seats, const Visit& visit) {
    for (; seats != 0; seats &= seats - 1) visit(static_cast<std::size_t>(std::countr_zero(seats)));
}

/// Instances that coast, with their particles end to end in shared blocks and their clocks in one table. Most of a
/// one-shot's life is spent so, and a frame then costs it no copying and no visit to its own scattered memory.
/// While an instance is aboard, its pools are empty and its time stands: it must alight before it is used.
class Convoy {
public:
    /// With no one aboard. It is for instances like that one.
    explicit Convoy(const Instance& model);

    /// When no one is aboard: frees all its seats, for instances like that one, which must have its plan.
    void refit(const Instance& model);
    /// Whether it is like the model. It must coast, and have the same plan.
    [[nodiscard]] bool suits(const Instance& instance) const;
    /// Seats are not used twice, so that rows stay in the order of their seats.
    [[nodiscard]] bool is_full() const { return seats_used_ == troop_size; }
    [[nodiscard]] Seats aboard() const { return aboard_; }
    /// Returns its seat.
    std::size_t board(Instance& instance, double time_scale);
    /// The instance gets back its particles and its time, just as if it had played on alone.
    void alight(std::size_t seat);

    /// Returns those that have no particle left.
    Seats advance(double seconds, Workspace& workspace);

    /// Readies those seats to be shown. Returns the ones that are between steps.
    Seats look_ahead(Seats seats, Workspace& workspace) const;
    /// Calls `receive` with cohorts of an emitter's particles in those seats, which must take the same programs.
    /// They are copies if it `changes` them.
    void show(std::size_t emitter, Seats seats, bool changes, Workspace& workspace,
              const std::function<void(const Cohort&)>& receive) const;
    /// Has the workspace ask for its memory while it does other work.
    void prefetch(Workspace& workspace) const;

    [[nodiscard]] const Plan& plan() const { return *model_.plan; }
    [[nodiscard]] double time(std::size_t seat) const { return passengers_[seat].elapsed.time; }
    [[nodiscard]] std::size_t alive(std::size_t seat) const { return passengers_[seat].alive; }

    mutable std::size_t troop = 0;  ///< For `Troops`.

private:
    struct Passenger {
        Elapsed elapsed{};
        double time_scale = 1;
        SeedKeys keys{};
        std::size_t alive = 0;
        Instance* instance = nullptr;
    };
    using Counts = std::array<std::uint32_t, troop_size>;

    /// Calls `visit` with each of an emitter's blocks that has rows of those seats: its place, and those rows.
    template <class Visit>
    void for_each_block(std::size_t emitter, Seats seats, const Surroundings* around, Workspace& workspace,
                        const Visit& visit) const;
    void step(std::size_t emitter, Seats seats, Workspace& workspace);
    void remove_rows(std::size_t emitter, std::size_t seat);

    Context* context_;
    State model_;                 ///< Its pools hold everyone's particles.
    std::vector<Counts> counts_;  ///< By emitter, and then by seat.
    Seats aboard_ = 0;
    std::size_t seats_used_ = 0;
    std::array<Passenger, troop_size> passengers_{};
};

}  // namespace mote
