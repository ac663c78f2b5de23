#pragma once

#include "sim/step/step_scope.h"

namespace mote {

/// Which emitter is being played, and in what way.
struct EmitterJob {
    Context* context = nullptr;
    std::size_t emitter = 0;
    const EmitterPlan* plan = nullptr;
    bool crowded = false;  ///< The cap may be reached, so the time of each death matters. Only one member plays.

    [[nodiscard]] bool updates(const Span& span) const { return span.whole ? span.step > 0 : plan->updaters_show; }
    /// Whether living particles change. No updater has run on the births at time 0, and what they write must not flash
    /// in a frame late.
    [[nodiscard]] bool moves_on(const Span& span) const {
        return span.whole || span.length() > 0 || (span.step == 0 && plan->updaters_show);
    }
};

/// A block of one emitter's particles, of one instance or several, in the hands of one thread. Its parts all take the
/// same programs: they agree on `updates` and on `moves_on`.
struct Cohort {
    const EmitterJob& job;
    Workspace& workspace;
    Block block;
    std::span<const Part> parts;

    [[nodiscard]] const EmitterPlan& plan() const { return *job.plan; }
    [[nodiscard]] const Span& first_span() const { return parts[0].member->span; }
    [[nodiscard]] Columns scratch() const { return workspace.runner.scratch(); }
    [[nodiscard]] Slice slice(const Part& part) const {
        const Member& member = *part.member;
        return {
            {*job.context, *member.state, job.emitter, plan(), member.span, *part.around, member.clock, member.place},
            workspace,
            {block.columns.below(part.first), part.count, part.around->placement().origin()},
            scratch().below(part.first),
            part.first};
    }

    void run(const Program& program) const { workspace.runner.run(program, block, parts); }
    void run(const Passes& passes) const;
    /// Moves the particles to their spans' ends. The dead stay, with 0 in `scratch::alive`.
    void advance(const StepPrograms& programs) const;
    /// Adds the times of those deaths to the workspace's, if the emitter is crowded.
    void note_deaths() const;
};

}  // namespace mote
