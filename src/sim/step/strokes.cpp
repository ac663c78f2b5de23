#include "sim/step/strokes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {

constexpr std::uint32_t exact_in_a_float = 1 << 24;

std::vector<double> find_path_jumps(const EmitterPlan& plan) {
    const Emitter& emitter = *plan.emitter;
    std::vector<double> jumps;
    // Local particles leap with the path, and so stay together.
    if (emitter.space == Space::Local) return jumps;
    const bool turn_shows = emitter.trail && emitter.trail->mode == TrailMode::Span;
    const auto add_if_apart = [&](const EmitterPath& path, double until, double from) {
        constexpr double instant = 1e-9;
        constexpr double least_jump = 1e-4;
        const Affine before = along_path(path, until - instant);
        const Affine after = along_path(path, from);
        const glm::dmat3 turn = turn_shows ? after.linear - before.linear : glm::dmat3(0);
        if (glm::distance(before.offset, after.offset) + glm::length(turn[0]) + glm::length(turn[1]) > least_jump)
            jumps.push_back(from);
    };
    const auto add_jumps = [&, period = plan.schedule.period()](const std::optional<EmitterPath>& path) {
        if (!path) return;
        add_if_apart(*path, period, 0);
        for (const PathKey& key : path->keys) {
            if (key.time > 0 && key.time < period) add_if_apart(*path, key.time, key.time);
        }
    };
    add_jumps(emitter.path);
    for (const Group* group : plan.carriage.groups()) add_jumps(group->path);
    return jumps;
}

void Strokes::begin(const Span& span, double rate_scale) {
    const Emission& emission = plan_.emitter->emission;
    const Schedule& schedule = plan_.schedule;
    const bool curve_is_at_zero = emission.rate.keys.size() > 1 && emission.per_meter == 0 && span.length() > 1e-4 &&
                                  schedule.births_by(span.to) == schedule.births_by(span.from);
    count_.interrupted |= rate_scale == 0 || curve_is_at_zero;
}

bool Strokes::has_teleported() const {
    return count_.jumps != state_.pose.jumps && plan_.emitter->space == Space::World;
}

bool Strokes::was_paused_until(double time) const {
    const Emission& emission = plan_.emitter->emission;
    const Schedule& schedule = plan_.schedule;
    const double gap = time - count_.last_birth;
    if (emission.rate.highest().x > 0 || emission.per_meter > 0)
        return schedule.open_time(time) - schedule.open_time(count_.last_birth) < gap - 2 * microsecond;
    // Bursts alone go on from one loop into the next if they keep their pace.
    return schedule.loop_start(time + microsecond) > count_.last_birth + microsecond && gap > 1.5 * count_.last_gap;
}

bool Strokes::path_has_jumped_by(double time) const {
    return std::ranges::any_of(plan_.path_jumps, [&](double jump) {
        const auto passes = [&](double by) { return std::floor((by + microsecond - jump) / plan_.schedule.period()); };
        return passes(time) > passes(count_.last_birth);
    });
}

float Strokes::next(bool breaks) {
    count_.jumps = state_.pose.jumps;
    if (breaks) count_.stroke = (count_.stroke + 1) % exact_in_a_float;
    return static_cast<float>(count_.stroke);
}

float Strokes::of_own_birth(double time) {
    const bool breaks = std::exchange(count_.interrupted, false) || has_teleported() || was_paused_until(time) ||
                        path_has_jumped_by(time);
    count_.last_gap = time - std::exchange(count_.last_birth, time);
    return next(breaks);
}

float Strokes::of_child(const Event& parent) {
    if (joins_by_parent(*plan_.emitter)) {
        // Each parent has a number below those of other strokes. Ids start again in each repeat, so that is counted
        // too.
        const std::int64_t period = state_.plan->options.repeat_steps;
        const auto round = static_cast<std::uint32_t>(
            period > 0 ? std::max<std::int64_t>(parent.birth_step - std::int64_t{1}, 0) / period : 0);
        const std::uint32_t number =
            static_cast<std::uint32_t>(parent.particle) + 65537 * (round + 64 * parent.emitter);
        return -1 - static_cast<float>(number % exact_in_a_float);
    }
    // Other parents stay where they are when the effect leaps.
    const bool parent_leaps =
        parent.kind == EventKind::Birth || state_.plan->emitters[parent.emitter].emitter->space == Space::Local;
    return next(parent_leaps && has_teleported());
}

}  // namespace mote
