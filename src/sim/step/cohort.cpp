#include "sim/step/cohort.h"

#include <algorithm>

#include "sim/step/collide.h"
#include "sim/step/events.h"

namespace mote {
namespace {

/// A registered stage sees positions with the block's origin added. Only what it changes is taken back, so that the
/// rest keep their digits.
void run_custom(const Pass& pass, const Particles& particles, const glm::vec3& origin) {
    if (origin == glm::vec3(0)) return pass.custom(particles);
    std::array<std::array<float, block_capacity>, 3> stored;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::ranges::copy(particles.position(axis), stored[axis].begin());
        for (float& coordinate : particles.position(axis)) coordinate += origin[static_cast<int>(axis)];
    }
    pass.custom(particles);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const float* before = stored[axis].data(); float& coordinate : particles.position(axis)) {
            coordinate = *before + (coordinate - (*before + origin[static_cast<int>(axis)]));
            ++before;
        }
    }
}

void keep_remains(const Slice& slice) {
    const Block& block = slice.block;
    for (std::size_t row = 0; row < block.count; ++row) {
        if (slice.scratch[scratch::alive][row] != 0) continue;
        slice.workspace.remains.add(
            {death_time(slice, row), block.origin, std::bit_cast<std::uint32_t>(block.columns[column::id][row]),
             static_cast<std::uint32_t>(slice.scope.member)},
            block.columns.below(row), slice.scope.plan.layout.width());
    }
}

void record_history(const Slice& slice) {
    const HistoryPlan& history = slice.scope.plan.history;
    const std::int64_t step = slice.scope.span.step;
    if (step % history.steps_apart != 0) return;
    const auto slot = static_cast<std::size_t>(step / history.steps_apart % history.slots);
    const Columns columns = slice.block.columns;
    copy_rows(columns, 0, columns.from(history.first_column + 3 + 3 * slot), 0, slice.block.count, 3);
}

}  // namespace

void Cohort::run(const Passes& passes) const {
    for (const Pass& pass : passes) {
        run(pass.program);
        if (!pass.custom) continue;
        for (const Part& part : parts) {
            const Slice own = slice(part);
            run_custom(pass, Particles(own.block, plan().layout, own.scratch), own.block.origin);
        }
    }
}

void Cohort::note_deaths() const {
    if (!job.crowded) return;
    const Slice all = slice(parts[0]);  // A crowded emitter is played alone.
    for (std::size_t row = 0; row < block.count; ++row) {
        if (all.scratch[scratch::alive][row] == 0) workspace.deaths.push_back(death_time(all, row));
    }
}

void Cohort::advance(const StepPrograms& programs) const {
    const EmitterPlan& plan = *job.plan;
    const bool whole = first_span().whole;
    const bool collides = plan.emitter->collision.has_value();
    const auto remember = [this](std::size_t place, std::size_t column_count) {
        workspace.runner.kernels.copy(block.columns, scratch().from(place), column_count, block.count);
    };
    const auto among_colliders = [this](void (*work)(const Slice&)) {
        for (const Part& part : parts) {
            if (const Slice own = slice(part); own.scope.collides()) work(own);
        }
    };

    if (collides || (whole && plan.raises(EventKind::Interval))) remember(scratch::start_position, 6);
    run(programs.fly);
    if (collides) among_colliders(collide);
    if (job.updates(first_span())) {
        const bool confines = collides && plan.updaters_move;
        if (confines) remember(scratch::moved_position, 3);
        run(programs.update);
        if (confines) among_colliders(confine);
    } else {
        run(programs.fate);
    }
    if (whole && !plan.events.empty()) raise_after_step(*this);
    note_deaths();
    if (plan.history.slots == 0) return;
    for (const Part& part : parts) {
        if (whole) record_history(slice(part));
        if (lingers(*plan.emitter)) keep_remains(slice(part));
    }
}

}  // namespace mote
