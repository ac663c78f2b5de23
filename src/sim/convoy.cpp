#include "sim/convoy.h"

#include <algorithm>
#include <numeric>

#include "sim/step/seating.h"

namespace mote {
namespace {

/// Parts start at any row, so blocks must be of a size that has a spare vector.
constexpr std::size_t least_rows = 4 * widest_vector;

Seats only(std::size_t seat) {
    return Seats{1} << seat;
}

/// Calls `visit(row at home, row when gathered, count)` for each run of parts that lie end to end.
template <class Visit>
void for_each_run_of(std::span<const Part> parts, const Visit& visit) {
    for (std::size_t i = 0, gathered = 0; i < parts.size();) {
        const std::size_t first = parts[i].first;
        std::size_t count = 0;
        while (i < parts.size() && parts[i].first == first + count) count += parts[i++].count;
        visit(first, gathered, count);
        gathered += count;
    }
}

/// The block itself if the parts are the whole of it and it may be used, or else a copy of them.
Cohort cohort_of(const EmitterJob& job, Workspace& workspace, const Block& block, std::span<const Part> parts,
                 bool copies) {
    std::size_t rows = 0;
    for (const Part& part : parts) rows += part.count;
    if (rows == block.count && !copies) return {job, workspace, block, parts};
    const Columns gathered{workspace.gathered_block.data(), register_stride};
    for_each_run_of(parts, [&](std::size_t from, std::size_t to, std::size_t count) {
        workspace.runner.kernels.copy(block.columns.below(from), gathered.below(to), job.plan->layout.width(), count);
    });
    const std::span<Part> moved = std::span(workspace.seating->parts).first(parts.size());
    for (std::uint32_t i = 0, first = 0; i < parts.size(); first += parts[i++].count)
        moved[i] = {parts[i].member, parts[i].around, first, parts[i].count};
    return {job, workspace, {gathered, rows}, moved};
}

/// Those of all who are aboard, in every span.
const Surroundings& surround(const State& model, const EmitterPlan& plan, Workspace& workspace) {
    static constexpr Span any_span{};
    std::vector<Seat>& seats = workspace.seating->seats;
    if (seats.empty()) seats.emplace_back();
    return seats[0].around.emplace(model, plan, any_span, seats[0].bodies);
}

}  // namespace

Convoy::Convoy(const Instance& model)
    : context_(&model.context()), model_{{}, model.state().plan}, counts_(plan().emitters.size()) {
    for (const EmitterPlan& emitter : plan().emitters)
        model_.emitters.push_back({Pool(context_->store, emitter.layout.width(), least_rows)});
    refit(model);
}

void Convoy::refit(const Instance& model) {
    model_.inputs = model.state().inputs;
    model_.shifted = model.state().shifted;
    seats_used_ = 0;
}

bool Convoy::suits(const Instance& instance) const {
    const Inputs& inputs = instance.state().inputs;
    return model_.is_kin_of(instance.state()) && inputs.parameters == model_.inputs.parameters &&
           (inputs.tracer == model_.inputs.tracer || !context_->trace);
}

std::size_t Convoy::board(Instance& instance, double time_scale) {
    const std::size_t seat = seats_used_;
    std::vector<EmitterState>& own = instance.state_.emitters;
    try {
        for (std::size_t i = 0; i < own.size(); ++i) {
            for (const Block& block : own[i].pool.blocks()) model_.emitters[i].pool.append(block);
        }
    } catch (...) {
        for (std::size_t i = 0; i < own.size(); ++i)
            model_.emitters[i].pool.truncate(std::accumulate(counts_[i].begin(), counts_[i].end(), std::size_t{0}));
        throw;
    }
    passengers_[seat] = {instance.state_, time_scale, SeedKeys(instance.state_.inputs.seed), instance.alive(),
                         &instance};
    for (std::size_t i = 0; i < own.size(); ++i) {
        counts_[i][seat] = static_cast<std::uint32_t>(own[i].pool.size());
        own[i].pool.clear();
    }
    instance.events_.clear();
    aboard_ |= only(seat);
    return seats_used_++;
}

template <class Visit>
void Convoy::for_each_block(std::size_t emitter, Seats seats, const Surroundings* around, Workspace& workspace,
                            const Visit& visit) const {
    const std::span<const Block> blocks = model_.emitters[emitter].pool.blocks();
    const std::span<Part> parts = workspace.seating->parts_at_home;
    const Member* members = workspace.seating->members.data();
    Counts left = counts_[emitter];
    for (std::size_t place = 0, seat = 0; place < blocks.size(); ++place) {
        const auto rows = static_cast<std::uint32_t>(blocks[place].count);
        std::size_t part_count = 0;
        for (std::uint32_t row = 0; row < rows;) {
            while (left[seat] == 0) ++seat;
            const std::uint32_t count = std::min(left[seat], rows - row);
            if ((seats & only(seat)) != 0) parts[part_count++] = {members + seat, around, row, count};
            left[seat] -= count;
            row += count;
        }
        if (part_count > 0) visit(place, parts.first(part_count));
    }
}

void Convoy::alight(std::size_t seat) {
    const Passenger& passenger = passengers_[seat];
    Instance& instance = *passenger.instance;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
        Pool& own = instance.state_.emitters[i].pool;
        own.clear();  // Memory may have run out in an earlier try.
        if (counts_[i][seat] == 0) continue;
        for_each_block(
            i, only(seat), nullptr, context_->workspace(), [&](std::size_t place, std::span<const Part> rows) {
                own.append({model_.emitters[i].pool.blocks()[place].columns.below(rows[0].first), rows[0].count});
            });
    }
    for (std::size_t i = 0; passenger.alive > 0 && i < counts_.size(); ++i) remove_rows(i, seat);
    static_cast<Elapsed&>(instance.state_) = passenger.elapsed;
    instance.load_ = passenger.alive;
    aboard_ &= ~only(seat);
}

void Convoy::remove_rows(std::size_t emitter, std::size_t seat) {
    Pool& pool = model_.emitters[emitter].pool;
    for_each_block(emitter, only(seat), nullptr, context_->workspace(),
                   [&](std::size_t place, std::span<const Part> rows) {
                       Block& block = pool.blocks()[place];
                       const std::size_t end = rows[0].first + rows[0].count;
                       for (std::size_t column = 0; column < pool.column_count(); ++column)
                           std::copy(block.columns[column] + end, block.columns[column] + block.count,
                                     block.columns[column] + rows[0].first);
                       block.count -= rows[0].count;
                   });
    counts_[emitter][seat] = 0;
    pool.tidy();
}

Seats Convoy::advance(double seconds, Workspace& workspace) {
    workspace.bind(model_.plan);
    const Plan& own_plan = plan();
    const Effect& effect = *own_plan.effect;
    for_each_seat(aboard_, [&](std::size_t seat) {
        Elapsed& elapsed = passengers_[seat].elapsed;
        elapsed.time = elapsed.reckon(seconds * passengers_[seat].time_scale);
    });
    Seats emptied = 0;
    for (Seats behind = aboard_; behind != 0;) {
        for_each_seat(behind, [&](std::size_t seat) {
            Passenger& passenger = passengers_[seat];
            Elapsed& elapsed = passenger.elapsed;
            if (passenger.alive == 0) {
                emptied |= only(seat);
                elapsed.steps = std::max(elapsed.steps, Elapsed::steps_by(effect, elapsed.time));
            }
            if (!elapsed.is_due_a_step(effect, elapsed.time)) {
                behind &= ~only(seat);
                return;
            }
            const double from = elapsed.step_time(effect);
            ++elapsed.steps;
            const Span span{elapsed.steps, from, elapsed.step_time(effect)};
            workspace.seating->members[seat] = {&model_, span, clock_of(own_plan, passenger.keys, span),
                                                static_cast<std::uint16_t>(seat)};
        });
        for (std::size_t emitter = 0; behind != 0 && emitter < counts_.size(); ++emitter)
            step(emitter, behind, workspace);
    }
    return emptied;
}

void Convoy::step(std::size_t emitter, Seats seats, Workspace& workspace) {
    Pool& pool = model_.emitters[emitter].pool;
    if (pool.size() == 0) return;
    const EmitterPlan& own = plan().emitters[emitter];
    const EmitterJob job{context_, emitter, &own};
    const Kernels& kernels = context_->kernels;
    for_each_block(
        emitter, seats, &surround(model_, own, workspace), workspace,
        [&](std::size_t place, std::span<const Part> parts) {
            Block& block = pool.blocks()[place];
            const Cohort cohort = cohort_of(job, workspace, block, parts, false);
            cohort.advance(own.step);
            const float* alive = cohort.scratch()[scratch::alive];
            const bool all_live = kernels.count_kept(alive, cohort.block.count) == cohort.block.count;
            for (std::size_t i = 0; !all_live && i < parts.size(); ++i) {
                const Part& part = cohort.parts[i];
                const auto dead =
                    static_cast<std::uint32_t>(part.count - kernels.count_kept(alive + part.first, part.count));
                counts_[emitter][part.member->place] -= dead;
                passengers_[part.member->place].alive -= dead;
            }
            std::array<float, register_stride> alive_at_home;
            if (cohort.block.columns.data != block.columns.data) {
                if (!all_live) alive_at_home.fill(1);
                for_each_run_of(parts, [&](std::size_t to, std::size_t from, std::size_t count) {
                    copy_rows(cohort.block.columns, from, block.columns, to, count, own.changing_columns);
                    if (!all_live) std::copy_n(alive + from, count, &alive_at_home[to]);
                });
                alive = alive_at_home.data();
            }
            if (!all_live)
                block.count = kernels.compact(alive, block.columns, block.columns, own.layout.width(), block.count);
        });
    pool.tidy();
}

Seats Convoy::look_ahead(Seats seats, Workspace& workspace) const {
    workspace.bind(model_.plan);
    const Plan& own_plan = plan();
    Seats between_steps = 0;
    for_each_seat(seats, [&](std::size_t seat) {
        const Span span = span_ahead(passengers_[seat].elapsed, *own_plan.effect);
        workspace.seating->members[seat] = {&model_, span, clock_of(own_plan, passengers_[seat].keys, span),
                                            static_cast<std::uint16_t>(seat)};
        between_steps |= span.length() > 0 ? only(seat) : 0;
    });
    return between_steps;
}

void Convoy::show(std::size_t emitter, Seats seats, bool changes, Workspace& workspace,
                  const std::function<void(const Cohort&)>& receive) const {
    const std::span<const Block> blocks = model_.emitters[emitter].pool.blocks();
    if (blocks.empty() || seats == 0) return;
    const EmitterJob job{context_, emitter, &plan().emitters[emitter]};
    for_each_block(emitter, seats, &surround(model_, *job.plan, workspace), workspace,
                   [&](std::size_t place, std::span<const Part> parts) {
                       receive(cohort_of(job, workspace, blocks[place], parts, changes));
                   });
}

void Convoy::prefetch(Workspace& workspace) const {
    workspace.runner.ahead = {};
    workspace.wanted_soon.clear();
    const auto* own = reinterpret_cast<const char*>(this);
    workspace.wanted_soon.push_back({own, own + sizeof *this});
    for (const EmitterState& emitter : model_.emitters) {
        for (const Block& block : emitter.pool.blocks())
            workspace.wanted_soon.push_back(bytes_in(block, emitter.pool.column_count()));
    }
    workspace.runner.ahead.later = workspace.wanted_soon;
}

}  // namespace mote
