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
    Uniforms uniforms = placement.uniforms();
    std::span<const PlacedBody> bodies = span.bodies;  ///< Measured from the placement's base.

    [[nodiscard]] bool traces() const { return context.trace && state.inputs.tracer != nullptr; }
    [[nodiscard]] bool collides() const { return plan.emitter->collision && (!span.bodies.empty() || traces()); }
};

/// Plays one emitter through one span, a block at a time. It changes only the blocks and the tally that it is given.
class Stepper {
public:
    Stepper(Context& context, const State& state, std::size_t emitter_index, const Span& span);
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    [[nodiscard]] const StepScope& scope() const { return scope_; }

    /// Measures everything from a block's origin. Programs that are then run must be prepared again.
    void set_origin(const glm::dvec3& origin);
    /// Call before `advance` and after `set_origin`, on one thread.
    void prepare_to_advance();
    /// Moves the block's particles to the span's end, and removes the dead.
    void advance(Workspace& workspace, Block& block) const { advance(workspace, block, scope_.plan.step); }

    /// Call before `advance`. `alive` is the count at the span's start, and `parents` are the events that emit here.
    void expect_births(Tally& tally, std::size_t alive, std::span<const Event* const> parents);
    /// Call after every block has been advanced. Makes the births that the cap allows, and hands them over in blocks.
    /// They start from `origin`.
    void give_birth(const glm::dvec3& origin, const std::function<void(const Block&)>& receive);

private:
    void prepare(const StepPrograms& programs);
    void prepare_for_births();
    void measure_bodies();
    void start_newborns(Workspace& workspace, Block& block, Births& births) const;
    void advance(Workspace& workspace, Block& block, const StepPrograms& programs) const;
    void run(const Passes& passes, Workspace& workspace, const Block& block) const;
    void record_history(const Block& block) const;

    StepScope scope_;
    bool updates_;
    bool collides_;
    bool raises_;
    std::optional<Births> births_;
    std::size_t alive_ = 0;
    bool crowded_ = false;  ///< The cap may be reached, so the time of each death matters.
};

/// Places the plan's colliders for a span. `pose_at` gives a moved collider's pose at the span's end.
template <class PoseAt>
std::span<const PlacedBody> place_bodies(Context& context, const State& state, const PoseAt& pose_at) {
    context.bodies.clear();
    for (std::size_t i = 0; i < state.plan->bodies.size(); ++i) {
        const Body& body = state.plan->bodies[i];
        const Pose resting{body.center - state.shifted};
        const bool moved = i < state.body_poses.size();
        context.bodies.emplace_back(body, moved ? state.body_poses[i].at_step : resting,
                                    moved ? pose_at(state.body_poses[i]) : resting);
    }
    return context.bodies;
}

}  // namespace mote
