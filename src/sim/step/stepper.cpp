#include "sim/step/stepper.h"

#include "sim/step/collide.h"
#include "sim/step/events.h"

namespace mote {

Stepper::Stepper(Context& context, const State& state, std::size_t emitter_index, const Span& span)
    : scope_{context,
             state,
             emitter_index,
             state.plan->emitters[emitter_index],
             span,
             {state, state.plan->emitters[emitter_index], span},
             {}},
      updates_(span.whole ? span.step > 0 : scope_.plan.updaters_show),
      collides_(scope_.plan.emitter->collision && !span.bodies.empty()),
      raises_(span.whole && !scope_.plan.events.empty()) {
    scope_.uniforms = scope_.placement.uniforms();
    context.bind(scope_.plan, scope_.uniforms, reinterpret_cast<const float*>(state.inputs.parameters.data()));
    if (raises_) context.prepare(scope_.plan.look);
}

void Stepper::prepare(const StepPrograms& programs) {
    scope_.context.prepare(programs.fly);
    if (!updates_) return scope_.context.prepare(programs.fate);
    for (const Pass& pass : programs.update) scope_.context.prepare(pass.program);
}

void Stepper::prepare_to_advance() {
    prepare(scope_.plan.step);
}

void Stepper::prepare_for_births() {
    for (const Pass& pass : scope_.plan.birth) scope_.context.prepare(pass.program);
    prepare(scope_.plan.first_step);
}

void Stepper::run(const Passes& passes, Workspace& workspace, const Block& block) const {
    for (const Pass& pass : passes) {
        scope_.context.run(pass.program, workspace, block);
        if (pass.custom) pass.custom(Particles(block, scope_.plan.layout, workspace.scratch()));
    }
}

Block Stepper::make_newborns(Births& births, std::size_t count) {
    Workspace& workspace = scope_.context.workspaces()[0];
    Block block = workspace.spare();
    births.take(block, workspace.scratch(), count);
    run(scope_.plan.birth, workspace, block);
    if (raises_) raise_births(scope_, workspace, block);
    advance(workspace, block, scope_.plan.first_step);
    return block;
}

void Stepper::advance(Workspace& workspace, Block& block, const StepPrograms& programs) const {
    const EmitterPlan& plan = scope_.plan;
    const Columns scratch_columns = workspace.scratch();
    if (collides_ || (raises_ && plan.raises(EventKind::Interval)))
        copy_rows(block.columns, 0, scratch_columns.from(scratch::start_position), 0, block.count, 6);
    scope_.context.run(programs.fly, workspace, block);
    if (collides_) collide(scope_, workspace, block);

    if (updates_) {
        const bool confines = collides_ && plan.updaters_move;
        if (confines) copy_rows(block.columns, 0, scratch_columns.from(scratch::moved_position), 0, block.count, 3);
        run(programs.update, workspace, block);
        if (confines) confine(scope_, workspace, block);
    } else {
        scope_.context.run(programs.fate, workspace, block);
    }
    if (raises_) raise_after_step(scope_, workspace, block);
    if (scope_.span.whole) record_history(block);
    block.count = scope_.context.kernels.compact(scratch_columns[scratch::alive], block.columns, plan.layout.width(),
                                                 block.count);
}

void Stepper::record_history(const Block& block) const {
    const HistoryPlan& history = scope_.plan.history;
    if (history.slots == 0 || scope_.span.step % history.steps_apart != 0) return;
    const auto slot = static_cast<std::size_t>(scope_.span.step / history.steps_apart % history.slots);
    copy_rows(block.columns, 0, block.columns.from(history.first_column + 3 + 3 * slot), 0, block.count, 3);
}

}  // namespace mote
