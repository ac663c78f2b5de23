#pragma once

#include "sim/step/cohort.h"
#include "sim/step/seating.h"

namespace mote {

/// Plays an emitter for a troop: some instances of one plan, each through a span of its own. The particles of those
/// that have few are gathered into one block, and so are all newborns, so that they share the cost of each instruction.
/// What becomes of them is for a derived class to say. A workspace serves one stepper at a time.
class Stepper {
public:
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    /// Up to `troop_size` times, before `play`.
    void enlist(const State& state, const Span& span) {
        const Member* last = member_count_ > 0 ? &seating_.members[member_count_ - 1] : nullptr;
        const std::uint16_t place = member_count_++;
        seating_.members[place] = {&state, span, clock_of(*state.plan, SeedKeys(state.inputs.seed), span), place,
                                   last != nullptr && state.is_kin_of(*last->state) ? last->kin : place};
    }
    void play(std::size_t emitter);

    [[nodiscard]] std::span<const Member> members() const { return std::span(seating_.members).first(member_count_); }

protected:
    Stepper(Context& context, Workspace& workspace)
        : workspace_(workspace), seating_(*workspace.seating), job_{&context} {}
    ~Stepper() = default;

    /// What the member's births are counted in.
    virtual Tally& tally_for_births(const Member& member) = 0;
    virtual void find_parents(const Member& /*member*/, std::vector<const Event*>& /*parents*/) {}
    /// Whether `play_pools` must be given copies.
    [[nodiscard]] virtual bool needs_copy(const Member& member) const = 0;
    /// Each part is the whole of a pool, or a copy of it.
    virtual void play_pools(const Cohort& cohort) = 0;
    /// Neighbouring blocks of a pool, which have one origin. The part says whose they are.
    virtual void play_run(Part part, std::span<const Block> blocks) = 0;
    /// After all the runs of a pool.
    virtual void close_runs(const Member& /*member*/) {}
    /// They have been advanced. Those of one member come in order, with no others between.
    virtual void receive_newborns(const Cohort& cohort) = 0;

    /// Calls `task(index, workspace)` for each task's worth of the blocks, perhaps on several threads.
    template <class Task>
    void spread_over(std::span<const Block> blocks, const Task& task) {
        job_.context->forget_others_news(workspace_);
        const auto bound_task = [&](std::size_t index, Workspace& workspace) {
            if (&workspace != &workspace_) workspace.bind(members()[0].state->plan);
            task(index, workspace);
        };
        for (Workspace& other : job_.context->spread(workspace_, task_count(blocks.size()), bound_task))
            take_over(other);
    }

    Workspace& workspace_;
    Seating& seating_;
    EmitterJob job_;

private:
    void take_over(Workspace& other);
    [[nodiscard]] const Pool& pool_of(const Member& member) const { return member.state->emitters[job_.emitter].pool; }
    [[nodiscard]] bool expects_births(const Member& member);
    /// Returns whether it is crowded.
    bool await_births(const Member& member);
    Surroundings& surround(const Member& member);
    void play_block(const Member& member, const Block& block, bool surrounded);
    void play_runs(const Member& member);
    [[nodiscard]] bool has_room(const Span& span, std::uint64_t rows) const;
    [[nodiscard]] Cohort gathered() const {
        return {job_, workspace_, gathered_, std::span(seating_.parts).first(part_count_)};
    }
    void flush_pools();
    void give_birth(const Member& member);
    /// Returns whether any of the last part's died at once.
    bool flush_newborns();

    std::uint16_t member_count_ = 0;
    std::size_t part_count_ = 0;
    Block gathered_;
    const Surroundings* to_lend_ = nullptr;
    std::uint16_t lending_kin_ = 0;
};

}  // namespace mote
