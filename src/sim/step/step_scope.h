#pragma once

#include "sim/context.h"

namespace mote {

/// What all the work on one emitter of one instance in one span needs to know.
struct StepScope {
    Context& context;
    const State& state;
    std::size_t emitter_index;
    const EmitterPlan& plan;
    const Span& span;
    const Surroundings& around;
    const StepClock& clock;
    std::size_t member;  ///< The instance's place in its troop.

    [[nodiscard]] const Placement& placement() const { return around.placement(); }
    [[nodiscard]] const Uniforms& uniforms() const { return around.uniforms(); }
    /// From the effect's seed and the emitter's.
    [[nodiscard]] std::uint32_t key() const { return mix_seed(plan.seed, clock.seed_key); }
    [[nodiscard]] bool traces() const { return context.trace && state.inputs.tracer != nullptr; }
    [[nodiscard]] bool collides() const { return plan.emitter->collision && (!around.bodies().empty() || traces()); }
};

/// One instance's rows of a block, as if they were the whole of it.
struct Slice {
    StepScope scope;
    Workspace& workspace;
    Block block;
    Columns scratch;
    std::size_t first;  ///< Its first row in the whole.
};

}  // namespace mote
