#include "sim/step/events.h"

#include <algorithm>

#include <bit>

#include "graph/random.h"

namespace mote {
namespace {

void raise_rule(const StepScope& scope, Workspace& workspace, const Block& block, const Occasion& occasion,
                std::uint32_t rule) {
    const auto id = std::bit_cast<std::uint32_t>(block.columns[column::id][occasion.row]);
    const std::uint32_t when = occasion.kind == EventKind::Collision ? scope.uniforms.random_step : 0;
    const std::uint32_t key = hash_pair(occasion.number, hash_pair(when, hash_pair(rule, hash_name("event"))));
    if (unit_random(hash_pair(id, scope.uniforms.key), key) >= scope.plan.events[rule].rule.probability) return;
    workspace.events.push_back({occasion.kind, static_cast<std::uint32_t>(scope.emitter_index), rule, occasion.number,
                                id, std::clamp(occasion.time, scope.span.from, scope.span.to), scope.placement.base(),
                                occasion.position, occasion.velocity, occasion.normal});
    workspace.event_rows.push_back(occasion.row);
}

Occasion in_world(const StepScope& scope, EventKind kind, std::size_t row, double time, const glm::dvec3& position,
                  const glm::dvec3& velocity) {
    const bool local = scope.plan.emitter->space == Space::Local;
    const Affine to_world = (local ? scope.placement.at(time) : scope.placement.at_end()).to_world;
    return {kind, row, time, to_world * position, to_world.linear * velocity + scope.placement.velocity_of(position)};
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
    const std::uint32_t steps =
        scope.uniforms.step - std::bit_cast<std::uint32_t>(block.columns[column::birth_step][row]);
    return (scope.span.whole ? scope.span.to : scope.span.from) -
           (steps + double{block.columns[column::first_age][row]}) / scope.state.plan->effect->step_rate;
}

void raise_intervals(const StepScope& scope, Workspace& workspace, const Block& block, std::uint32_t rule) {
    const double interval = scope.plan.events[rule].rule.interval;
    const Columns scratch_columns = workspace.scratch();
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
            const auto [position, velocity] = on_the_way(scope, scratch_columns, block, row, from, time, to);
            Occasion occasion = in_world(scope, EventKind::Interval, row, time, position, velocity);
            occasion.number = static_cast<std::uint32_t>(number);
            raise_rule(scope, workspace, block, occasion, rule);
        }
    }
}

void raise_ends(const StepScope& scope, Workspace& workspace, const Block& block) {
    const Columns scratch_columns = workspace.scratch();
    const bool may_arrive = scope.plan.raises(EventKind::Arrive) && scope.span.step > 0;
    // A life is a float, so a death could be rounded to before the hit that caused it.
    std::array<double, block_capacity> last_event{};
    auto event = workspace.events.end() - std::ssize(workspace.event_rows);
    for (const std::size_t row : workspace.event_rows) last_event[row] = std::max(last_event[row], (event++)->time);
    for (std::size_t row = 0; row < block.count; ++row) {
        if (scratch_columns[scratch::alive][row] != 0) continue;
        const double time = std::max(death_time(scope, block, row), last_event[row]);
        Occasion occasion = in_world(scope, EventKind::Arrive, row, time, block.columns.vector(row),
                                     block.columns.from(column::velocity).vector(row));
        if (may_arrive && scratch_columns[scratch::arrived][row] != 0) raise(scope, workspace, block, occasion);
        occasion.kind = EventKind::Death;
        raise(scope, workspace, block, occasion);
    }
}

void pass_on_looks(const StepScope& scope, Workspace& workspace, const Block& block) {
    const auto inherits = [](const EventPlan& event) { return event.rule.inherit_color || event.rule.inherit_size; };
    if (workspace.event_rows.empty() || std::ranges::none_of(scope.plan.events, inherits)) return;
    scope.context.run(scope.plan.look, workspace, block);
    const Columns shown = workspace.scratch();
    auto event = workspace.events.end() - std::ssize(workspace.event_rows);
    for (const std::size_t row : workspace.event_rows) {
        event->color = shown.from(scratch::shown_color).vector(row);
        (event++)->size = {shown[scratch::shown_size][row], shown[scratch::shown_size + 1][row]};
    }
}

}  // namespace

double death_time(const StepScope& scope, const Block& block, std::size_t row) {
    return std::min(birth_time(scope, block, row) + std::max(0.0F, block.columns[column::life][row]), scope.span.to);
}

void raise(const StepScope& scope, Workspace& workspace, const Block& block, const Occasion& occasion) {
    if (!scope.span.whole) return;
    for (std::uint32_t rule = 0; rule < scope.plan.events.size(); ++rule) {
        if (scope.plan.events[rule].rule.on == occasion.kind) raise_rule(scope, workspace, block, occasion, rule);
    }
}

void raise_births(const StepScope& scope, Workspace& workspace, const Block& block) {
    if (!scope.plan.raises(EventKind::Birth)) return;
    for (std::size_t row = 0; row < block.count; ++row) {
        raise(scope, workspace, block,
              in_world(scope, EventKind::Birth, row, birth_time(scope, block, row), block.columns.vector(row),
                       block.columns.from(column::velocity).vector(row)));
    }
    // Children take after the parent as it is at birth, before its updaters have run.
    pass_on_looks(scope, workspace, block);
    workspace.event_rows.clear();
}

void raise_after_step(const StepScope& scope, Workspace& workspace, const Block& block) {
    for (std::uint32_t rule = 0; rule < scope.plan.events.size(); ++rule) {
        if (scope.plan.events[rule].rule.on == EventKind::Interval) raise_intervals(scope, workspace, block, rule);
    }
    if (scope.plan.raises(EventKind::Death) || scope.plan.raises(EventKind::Arrive))
        raise_ends(scope, workspace, block);
    pass_on_looks(scope, workspace, block);
    workspace.event_rows.clear();
}

}  // namespace mote
