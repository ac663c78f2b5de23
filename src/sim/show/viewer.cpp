#include "sim/show/viewer.h"

namespace mote {

Span span_ahead(const Instance& instance) {
    const State& state = instance.state();
    const double from = std::max(state.step_time(), 0.0);
    const double ahead = state.steps < 0 ? 0 : state.time_ahead();
    const auto now = [](const MovingPose& pose) { return pose.at_frame; };
    return {
        std::max<std::int64_t>(state.steps, 0),      from, from + ahead, false, state.pose.at_step, state.pose.at_frame,
        place_bodies(instance.context(), state, now)};
}

Viewer::Viewer(const Instance& instance, std::size_t emitter, const Span& span, const Program& program)
    : stepper_(instance.context(), instance.state(), emitter, span),
      own_(instance.state().emitters[emitter]),
      program_(program),
      tally_(own_.tally),
      // No updater has run on the births at time 0, and what they write must not flash in a frame late.
      plays_(span.length() > 0 || (span.step == 0 && scope().plan.updaters_show)) {
    if (span.length() > 0 || (!instance.state().requests.empty() && instance.state().steps >= 0))
        stepper_.expect_births(tally_, own_.pool.size(), {});
}

void Viewer::prepare(const glm::dvec3& origin) {
    stepper_.set_origin(origin);
    if (plays_) stepper_.prepare_to_advance();
    scope().context.prepare(program_);
}

Block Viewer::show(Workspace& workspace, const Block& block) const {
    if (&block != &blocks().back()) workspace.ahead = ahead_of((&block)[1], own_.pool.column_count());
    Block shown = block;
    if (plays_) {
        shown.columns = workspace.spare().columns;
        copy_rows(block.columns, 0, shown.columns, 0, block.count, own_.pool.column_count());
        stepper_.advance(workspace, shown);
    }
    scope().context.run(program_, workspace, shown);
    return shown;
}

}  // namespace mote
