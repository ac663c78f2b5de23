#include "sim/step/advancer.h"
#include "effect/sorting.h"
#include "sim/cost.h"

#include <algorithm>
#include <tuple>

namespace mote {
namespace {

/// Copies the living among a part's rows. Returns their number.
std::size_t copy_survivors(const Cohort& cohort, const Part& part, Columns to) {
    return cohort.workspace.runner.kernels.compact(cohort.scratch()[scratch::alive] + part.first,
                                                   cohort.block.columns.below(part.first), to,
                                                   cohort.plan().layout.width(), part.count);
}

}  // namespace

bool comes_before(const Plan& plan, const Event& first, const Event& second) {
    const auto order_of = [&plan](const Event& event) {
        return std::tuple(event.time, plan.emitters[event.emitter].seed, event.particle, event.kind == EventKind::Death,
                          event.rule, event.occasion, event.emitter);
    };
    return order_of(first) < order_of(second);
}

void sort_events(const Plan& plan, std::span<Event> events) {
    sort_in_any_way(events, [&plan](const Event& a, const Event& b) { return comes_before(plan, a, b); });
}

void Advancer::advance() {
    for (const std::size_t emitter : members()[0].state->plan->step_order) {
        play(emitter);
        pass_on_events();
        if (lingers(*job_.plan->emitter)) keep_remains();
    }
}

void Advancer::pass_on_events() {
    for (auto& [event, member, row] : workspace_.events) {
        State& state = *changing_[member].state;
        EmitterState& raiser = state.emitters[job_.emitter];
        const EventPlan& plan = job_.plan->events[event.rule];
        event.particle = raiser.tally.whole_id(static_cast<std::uint32_t>(event.particle));
        if (plan.nested >= 0 || plan.ends_carrying) state.cues.push_back(event);
        if (plan.ends_carrying) continue;
        ++raiser.events[static_cast<std::size_t>(event.kind)];
        changing_[member].events->push_back(event);
        if (plan.target >= 0 && plan.rule.delay > 0 && state.delayed.size() < most_delayed_events)
            state.delayed.emplace_back(event).time += plan.rule.delay;
    }
}

void Advancer::keep_remains() {
    const Emitter& emitter = *job_.plan->emitter;
    const std::size_t width = job_.plan->layout.width();
    for (const Member& member : members())
        own(member).remains.forget_before(member.span.to - lingering_time(emitter), width);
    workspace_.remains.sort();
    for (const Remains::Entry& entry : workspace_.remains.entries()) {
        Remains& kept = own(members()[entry.member]).remains;
        if (std::ssize(kept.entries()) < emitter.max_particles) kept.add(workspace_.remains, entry, width);
    }
}

void Advancer::find_parents(const Member& member, std::vector<const Event*>& parents) {
    const Plan& plan = *member.state->plan;
    const auto plan_of = [&plan](const Event& event) -> const EventPlan& {
        return plan.emitters[event.emitter].events[event.rule];
    };
    const auto here = static_cast<int>(job_.emitter);
    for (const Event& event : events_of(member.place)) {
        if (plan_of(event).target == here && plan_of(event).rule.delay == 0) parents.push_back(&event);
    }
    for (Event& event : changing_[member.place].state->delayed) {
        if (event.time > member.span.to + microsecond || plan_of(event).target != here) continue;
        event.time = std::min(event.time, member.span.to);
        parents.push_back(&event);
    }
    if (parents.size() > 1)
        sort_in_any_way(parents, [&](const Event* a, const Event* b) { return comes_before(plan, *a, *b); });
}

void Advancer::play_pools(const Cohort& cohort) {
    cohort.advance(cohort.plan().step);
    const Kernels& kernels = workspace_.runner.kernels;
    const float* alive = cohort.scratch()[scratch::alive];
    const bool all_live = kernels.count_kept(alive, cohort.block.count) == cohort.block.count;
    for (const Part& part : cohort.parts) {
        Pool& pool = own(*part.member).pool;
        Block& home = pool.blocks()[0];
        if (!all_live && kernels.count_kept(alive + part.first, part.count) < part.count) {
            home.count = copy_survivors(cohort, part, home.columns);
            pool.tidy();
        } else if (home.columns.data != cohort.block.columns.data) {
            kernels.copy(cohort.block.columns.below(part.first), home.columns, cohort.plan().changing_columns,
                         part.count);
        }
    }
}

void Advancer::play_run(Part part, std::span<const Block> blocks) {
    const std::span<Block> all = own(*part.member).pool.blocks();
    const std::span<Block> run = all.subspan(static_cast<std::size_t>(blocks.data() - all.data()), blocks.size());
    spread_over(run, [&](std::size_t task, Workspace& workspace) {
        for (Block& block : blocks_of_task(run, task)) {
            if (&block != &run.back()) workspace.runner.ahead.now = bytes_in((&block)[1], job_.plan->layout.width());
            const Part whole = part.with_rows(block.count);
            const Cohort cohort{job_, workspace, block, {&whole, 1}};
            cohort.advance(job_.plan->step);
            block.count = copy_survivors(cohort, whole, block.columns);
        }
    });
}

void Advancer::receive_newborns(const Cohort& cohort) {
    for (const Part& part : cohort.parts) {
        const Columns spare = workspace_.spare().columns;
        own(*part.member).pool.append({spare, copy_survivors(cohort, part, spare), part.around->placement().origin()});
    }
}

}  // namespace mote
