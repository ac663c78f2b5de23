#pragma once

#include "sim/step/births.h"

namespace mote {

/// What the parts of one emitter's step all need to know.
struct StepScope {
    Context& context;
    const State& state;
    std::size_t emitter_index;
    const EmitterPlan& plan;
    const Span& span;
    Placement placement;
    Uniforms uniforms;
};

/// Plays one emitter through one span, a block at a time. It changes only the blocks and the tally that it is given.
class Stepper {
public:
    Stepper(Context& context, const State& state, std::size_t emitter_index, const Span& span);
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    [[nodiscard]] const StepScope& scope() const { return scope_; }

    /// Call once before `advance`, on one thread.
    void prepare_to_advance();
    /// Moves the block's particles to the span's end, and removes the dead.
    void advance(Workspace& workspace, Block& block) const { advance(workspace, block, scope_.plan.step); }

    /// Makes the span's births, as far as the cap allows with `alive` others, and hands them over in blocks.
    template <class Receive>
    void give_birth(Tally& tally, std::size_t alive, std::span<const Event* const> parents, const Receive& receive) {
        Births births(scope_.state, scope_.plan, scope_.span, scope_.placement, tally, scope_.context.firings, parents);
        const auto cap = static_cast<std::size_t>(scope_.plan.emitter->max_particles);
        // Those that die at once leave room for more, but a step must not go on for ever.
        std::size_t allowance = cap + 64 * block_capacity;
        if (births.remaining() > 0) prepare_for_births();
        while (births.remaining() > 0 && alive < cap && allowance > 0) {
            const std::size_t count =
                std::min({static_cast<std::size_t>(std::min<std::uint64_t>(births.remaining(), block_capacity)),
                          cap - alive, allowance});
            const Block block = make_newborns(births, count);
            alive += block.count;
            allowance -= std::min(allowance, block.count > 0 ? count : std::max<std::size_t>(count, 16));
            receive(block);
        }
        tally.next_id += births.remaining();
        tally.dropped += births.remaining();
    }

private:
    void prepare(const StepPrograms& programs);
    void prepare_for_births();
    Block make_newborns(Births& births, std::size_t count);
    void advance(Workspace& workspace, Block& block, const StepPrograms& programs) const;
    void run(const Passes& passes, Workspace& workspace, const Block& block) const;
    void record_history(const Block& block) const;

    StepScope scope_;
    bool updates_;
    bool collides_;
    bool raises_;
};

/// Places the plan's colliders for a span. `pose_at` gives a moved collider's pose at the span's end.
template <class PoseAt>
std::span<const PlacedBody> place_bodies(Context& context, const State& state, const PoseAt& pose_at) {
    context.bodies.clear();
    for (std::size_t i = 0; i < state.plan->bodies.size(); ++i) {
        const Body& body = state.plan->bodies[i];
        const bool moved = i < state.body_poses.size();
        context.bodies.emplace_back(body, moved ? state.body_poses[i].at_step : Pose{body.center},
                                    moved ? pose_at(state.body_poses[i]) : Pose{body.center});
    }
    return context.bodies;
}

}  // namespace mote
