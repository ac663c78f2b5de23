#include "sim/step/events.h"

#include <algorithm>

#include <bit>

#include "graph/random.h"

namespace mote {
namespace {

void raise_rule(const Slice& slice, const Occasion& occasion, std::uint32_t rule) {
    const StepScope& scope = slice.scope;
    const auto id = std::bit_cast<std::uint32_t>(slice.block.columns[column::id][occasion.row]);
    const std::uint32_t when = occasion.kind == EventKind::Collision ? scope.clock.random_step : 0;
    const std::uint32_t key = hash_pair(occasion.number, hash_pair(when, hash_pair(rule, hash_name("event"))));
    if (unit_random(hash_pair(id, scope.key()), key) >= scope.plan.events[rule].rule.probability) return;
    slice.workspace.events.push_back({{occasion.kind, static_cast<std::uint32_t>(scope.emitter_index), rule,
                                       occasion.number, id, std::clamp(occasion.time, scope.span.from, scope.span.to),
                                       scope.placement().base(), occasion.position, occasion.velocity, occasion.normal},
                                      scope.member,
                                      slice.first + occasion.row});
    slice.workspace.events.back().event.birth_step =
        std::bit_cast<std::uint32_t>(slice.block.columns[column::birth_step][occasion.row]);
}

Occasion in_world(const StepScope& scope, EventKind kind, std::size_t row, double time, const glm::dvec3& position,
                  const glm::dvec3& velocity) {
    const bool local = scope.plan.emitter->space == Space::Local;
    const Affine to_world = (local ? scope.placement().at(time) : scope.placement().at_end()).to_world;
    return {kind, row, time, to_world * position, to_world.linear * velocity + scope.placement().velocity_of(position)};
}

/// A particle's position and velocity at a time within the part of the step that it lived through.
std::pair<glm::dvec3, glm::dvec3> on_the_way(const StepScope& scope, Columns scratch_columns, const Block& block,
                                             std::size_t row, double from, double time, double to) {
    const glm::dvec3 start = scratch_columns.from(scratch::start_position).vector(row);
    const glm::dvec3 start_velocity = scratch_columns.from(scratch::start_velocity).vector(row);
    const glm::dvec3 end = block.columns.vector(row);
    const glm::dvec3 end_velocity = block.columns.from(column::velocity).vector(row);
    const auto share = [&](double after, double before) {
        return before > after ? std::clamp((time - after) / (before - after), 0.0, 1.0) : 1;
    };
    if (scope.collides() && scratch_columns[scratch::hit_time][row] >= 0) {
        const double hit_time = scope.span.from + scratch_columns[scratch::hit_time][row];
        const glm::dvec3 hit = scratch_columns.from(scratch::hit_position).vector(row);
        if (time < hit_time) return {glm::mix(start, hit, share(from, hit_time)), start_velocity};
        return {glm::mix(hit, end, share(hit_time, to)), end_velocity};
    }
    const double u = share(from, to);
    const glm::dvec3 gain = end_velocity - start_velocity;
    // The parabola between the two ends. Among colliders only its chord is known to be free.
    const double sag = scope.plan.emitter->collision ? 0 : (to - from) * u * (1 - u) / 2;
    return {glm::mix(start, end, u) - gain * sag, start_velocity + gain * u};
}

double birth_time(const StepScope& scope, const Block& block, std::size_t row) {
    const std::uint32_t steps = scope.clock.step - std::bit_cast<std::uint32_t>(block.columns[column::birth_step][row]);
    return (scope.span.whole ? scope.span.to : scope.span.from) -
           (steps + double{block.columns[column::first_age][row]}) / scope.state.plan->effect->step_rate;
}

void raise_intervals(const Slice& slice, std::uint32_t rule) {
    const StepScope& scope = slice.scope;
    const Block& block = slice.block;
    const double interval = scope.plan.events[rule].rule.interval;
    for (std::size_t row = 0; row < block.count; ++row) {
        const double born = birth_time(scope, block, row);
        const double from = std::max(scope.span.from, born);
        const double life = block.columns[column::life][row];
        const double to = std::min(scope.span.to, born + life);
        // A particle is gone at its life's end, so an interval that falls there is not raised.
        const double last = std::min(scope.span.to - born + microsecond, life * (1 - 2e-7) - microsecond);
        for (auto number = static_cast<Integer>((from - born + microsecond) / interval) + 1;
             static_cast<double>(number) * interval <= last; ++number) {
            const double time = born + static_cast<double>(number) * interval;
            const auto [position, velocity] = on_the_way(scope, slice.scratch, block, row, from, time, to);
            Occasion occasion = in_world(scope, EventKind::Interval, row, time, position, velocity);
            occasion.number = static_cast<std::uint32_t>(number);
            raise_rule(slice, occasion, rule);
        }
    }
}

/// At the place where the particle now is.
Occasion here(const Slice& slice, EventKind kind, std::size_t row, double time) {
    const Columns columns = slice.block.columns;
    return in_world(slice.scope, kind, row, time, columns.vector(row), columns.from(column::velocity).vector(row));
}

void raise_ends(const Cohort& cohort) {
    // A life is a float, so a death could be rounded to before the hit that caused it.
    std::array<double, block_capacity> last_event{};
    for (const Raised& raised : cohort.workspace.fresh_events())
        last_event[raised.row] = std::max(last_event[raised.row], raised.event.time);
    for (const Part& part : cohort.parts) {
        const Slice slice = cohort.slice(part);
        const bool may_arrive = slice.scope.plan.raises(EventKind::Arrive) && slice.scope.span.step > 0;
        for (std::size_t row = 0; row < part.count; ++row) {
            if (slice.scratch[scratch::alive][row] != 0) continue;
            Occasion occasion =
                here(slice, EventKind::Arrive, row, std::max(death_time(slice, row), last_event[part.first + row]));
            if (may_arrive && slice.scratch[scratch::arrived][row] != 0) raise(slice, occasion);
            occasion.kind = EventKind::Death;
            raise(slice, occasion);
        }
    }
}

/// Gives the block's events the looks that their rules pass on.
void settle_events(const Cohort& cohort) {
    const EmitterPlan& plan = cohort.plan();
    const std::span<Raised> fresh = cohort.workspace.fresh_events();
    cohort.workspace.settled_events += fresh.size();
    const auto inherits = [](const EventPlan& event) { return event.rule.inherit_color || event.rule.inherit_size; };
    if (fresh.empty() || std::ranges::none_of(plan.events, inherits)) return;
    cohort.run(plan.look);
    const Columns shown = cohort.scratch();
    for (auto& [event, member, row] : fresh) {
        event.color = shown.from(scratch::shown_color).vector(row);
        event.size = {shown[scratch::shown_size][row], shown[scratch::shown_size + 1][row]};
    }
}

}  // namespace

double death_time(const Slice& slice, std::size_t row) {
    return std::min(birth_time(slice.scope, slice.block, row) + std::max(0.0F, slice.block.columns[column::life][row]),
                    slice.scope.span.to);
}

void raise(const Slice& slice, const Occasion& occasion) {
    if (!slice.scope.span.whole) return;
    const std::vector<EventPlan>& events = slice.scope.plan.events;
    for (std::uint32_t rule = 0; rule < events.size(); ++rule) {
        if (events[rule].rule.on == occasion.kind) raise_rule(slice, occasion, rule);
    }
}

void raise_births(const Cohort& cohort) {
    if (!cohort.first_span().whole || !cohort.plan().raises(EventKind::Birth)) return;
    for (const Part& part : cohort.parts) {
        const Slice slice = cohort.slice(part);
        for (std::size_t row = 0; row < part.count; ++row)
            raise(slice, here(slice, EventKind::Birth, row, birth_time(slice.scope, slice.block, row)));
    }
    // Children take after the parent as it is at birth, before its updaters have run.
    settle_events(cohort);
}

void raise_after_step(const Cohort& cohort) {
    const EmitterPlan& plan = cohort.plan();
    for (std::uint32_t rule = 0; rule < plan.events.size(); ++rule) {
        if (plan.events[rule].rule.on != EventKind::Interval) continue;
        for (const Part& part : cohort.parts) raise_intervals(cohort.slice(part), rule);
    }
    if (plan.raises(EventKind::Death) || plan.raises(EventKind::Arrive)) raise_ends(cohort);
    settle_events(cohort);
}

}  // namespace mote
