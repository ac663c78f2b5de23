#include "sim/step/stepper.h"

#include <algorithm>

#include "sim/cost.h"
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

}  // namespace

Stepper::Stepper(Context& context, const State& state, std::size_t emitter_index, const Span& span)
    : scope_{context,       state,
             emitter_index, state.plan->emitters[emitter_index],
             span,          {state, state.plan->emitters[emitter_index], span}},
      updates_(span.whole ? span.step > 0 : scope_.plan.updaters_show),
      collides_(scope_.collides()),
      raises_(span.whole && !scope_.plan.events.empty()) {
    context.bind(state.plan, scope_.uniforms, reinterpret_cast<const float*>(state.inputs.parameters.data()));
    measure_bodies();
}

void Stepper::measure_bodies() {
    scope_.bodies = scope_.span.bodies;
    if (!collides_ || scope_.placement.base() == glm::dvec3(0)) return;
    std::vector<PlacedBody>& bodies = scope_.context.bodies_from_base;
    bodies.clear();
    for (const PlacedBody& body : scope_.span.bodies) bodies.push_back(body.measured_from(scope_.placement.base()));
    scope_.bodies = bodies;
}

void Stepper::set_origin(const glm::dvec3& origin) {
    if (origin == scope_.placement.origin()) return;
    scope_.placement.set_origin(origin);
    scope_.uniforms = scope_.placement.uniforms();
    measure_bodies();
}

void Stepper::prepare(const StepPrograms& programs) {
    if (raises_) scope_.context.prepare(scope_.plan.look);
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
        if (pass.custom) run_custom(pass, Particles(block, scope_.plan.layout, workspace.scratch()), block.origin);
    }
}

void Stepper::expect_births(Tally& tally, std::size_t alive, std::span<const Event* const> parents) {
    const State& state = scope_.state;
    if (scope_.span.from > state.plan->last_birth + microsecond && parents.empty() && state.requests.empty()) return;
    births_.emplace(scope_.state, scope_.plan, scope_.span, scope_.placement, tally, scope_.context, parents);
    alive_ = alive;
    crowded_ = births_->remaining() > 0 &&
               alive + births_->remaining() > static_cast<std::uint64_t>(scope_.plan.emitter->max_particles);
    for (Workspace& workspace : scope_.context.workspaces()) workspace.deaths.clear();
}

void Stepper::start_newborns(Workspace& workspace, Block& block, Births& births) const {
    run(scope_.plan.birth, workspace, block);
    births.follow_requests(block);
    if (raises_) raise_births(scope_, workspace, block);
    advance(workspace, block, scope_.plan.first_step);
}

// Births are taken in order of time, and each needs room under the cap at its own moment. So the times of this span's
// deaths are kept in a heap, and those that come before the next birth are taken off the count. With no room, every
// birth up to the next death is dropped at once. Newborns gather in a block, and may add deaths of their own when that
// is played, so a full emitter whose particles can die young plays it before it drops anything.
void Stepper::give_birth(const glm::dvec3& origin, const std::function<void(const Block&)>& receive) {
    if (!births_ || births_->remaining() == 0) return;
    set_origin(origin);
    prepare_for_births();
    Births& births = *births_;
    Workspace& workspace = scope_.context.workspaces()[0];
    std::vector<double>& deaths = workspace.deaths;  // A heap, with the earliest on top.
    for (const Workspace& other : scope_.context.workspaces().subspan(1))
        deaths.insert(deaths.end(), other.deaths.begin(), other.deaths.end());
    std::ranges::make_heap(deaths, std::greater());

    const auto cap = static_cast<std::size_t>(scope_.plan.emitter->max_particles);
    // Those that die at once leave room for more, but a step must not go on for ever.
    auto allowance = static_cast<std::ptrdiff_t>(cap + spare_births);
    int origins_left = 8;  // Births that are strewn over kilometres must not each take a block.
    Block block = workspace.spare();
    const auto hand_over = [&] {
        allowance -= static_cast<std::ptrdiff_t>(block.count);
        const std::size_t taken = block.count;
        block.origin = scope_.placement.origin();
        std::size_t known = deaths.size();
        start_newborns(workspace, block, births);
        while (known < deaths.size())
            std::push_heap(deaths.begin(), deaths.begin() + static_cast<std::ptrdiff_t>(++known), std::greater());
        if (block.count < taken) allowance -= 16;
        receive(block);
        block.count = 0;
    };
    while (births.remaining() > 0 && allowance > 0) {
        for (; !deaths.empty() && deaths.front() <= births.next_time() + microsecond; deaths.pop_back()) {
            std::ranges::pop_heap(deaths, std::greater());
            --alive_;
        }
        if (alive_ < cap) {
            const auto count = static_cast<std::size_t>(
                std::min<std::uint64_t>(births.remaining(), std::min(block_capacity - block.count, cap - alive_)));
            const std::size_t before = block.count;
            const std::optional<glm::dvec3> wanted = births.take(block, workspace.scratch(), count, origins_left > 0);
            alive_ += block.count - before;
            if (block.count == block_capacity || (wanted && block.count > 0)) hand_over();
            if (!wanted) continue;
            --origins_left;
            set_origin(*wanted);
            prepare_for_births();
        } else if (block.count > 0 && scope_.plan.may_die_young) {
            hand_over();
        } else {
            births.drop_before(deaths.empty() ? Births::never : deaths.front() - microsecond);
        }
    }
    if (block.count > 0) hand_over();
    while (births.remaining() > 0) births.drop_before(Births::never);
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
    for (std::size_t row = 0; crowded_ && row < block.count; ++row) {
        if (scratch_columns[scratch::alive][row] == 0) workspace.deaths.push_back(death_time(scope_, block, row));
    }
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
