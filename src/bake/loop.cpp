#include "bake/loop.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/estimates.h"
#include "sim/schedule.h"

namespace mote {
namespace {

/// Gives the emitter a loop of its own that goes into the period a whole number of times.
void fit_timing(Emitter& emitter, double duration, double period) {
    Emission& emission = emitter.emission;
    const double before = emission.period.value_or(duration);
    const bool unchanging = emission.rate.keys.size() == 1 && emission.start == 0 && !emission.duration &&
                            emission.bursts.empty() && !emitter.path && emitter.group.empty();
    const double after = period / (unchanging ? 1 : std::max(std::round(period / before), 1.0));
    emission.period = after;

    // A loop that is cut much shorter loses its idle end first, so that a burst keeps its own pace.
    double busy = emission.start + emission.duration.value_or(0);
    for (const Burst& burst : emission.bursts)
        busy =
            std::max(busy, burst.time + static_cast<double>(std::max<Integer>(burst.cycles - 1, 0)) * burst.interval);
    const double stretch = after / before;
    const double squeeze =
        std::max(stretch, stretch > 2.0 / 3 ? 0 : std::min(1.0, 0.95 * after / std::max(busy, 1e-9)));
    emission.start *= squeeze;
    if (emission.duration) *emission.duration *= squeeze;
    for (Burst& burst : emission.bursts) {
        burst.time *= squeeze;
        burst.interval *= squeeze;
    }
    if (!emitter.path) return;
    for (PathKey& key : emitter.path->keys) key.time *= stretch;
}

void fit_rate(const Effect& effect, Emitter& emitter, double period) {
    const int parameter = find_parameter(effect.parameters, emitter.scale_by.rate);
    const double scale =
        parameter < 0 ? 1 : static_cast<float>(effect.parameters[static_cast<std::size_t>(parameter)].value.x);
    const double births = Schedule(effect, emitter.emission).births_by(period) * scale;
    if (births <= 0 || emitter.max_particles == 0) return;

    // Which births a full emitter drops would not repeat, so it is slowed to what its cap can hold instead.
    const double room = static_cast<double>(emitter.max_particles) * period / std::max(emitter.life.middle().x, 1e-9);
    const double factor = std::max(std::round(std::min(births, room)), 1.0) / births;
    for (TrackKey& key : emitter.emission.rate.keys) key.value = Value::number(key.value.min.x * factor);
    if (emitter.emission.bursts.empty()) emitter.max_particles *= 2;
}

/// Groups' paths and nested effects follow the effect's own loop.
void fit_duration(Effect& effect, double period) {
    const double fitted = period / std::max(std::round(period / effect.duration), 1.0);
    const double stretch = fitted / std::exchange(effect.duration, fitted);
    for (NestedEffect& nested : effect.effects) nested.start *= is_played_by_events(effect, nested.name) ? 1 : stretch;
    for (Group& group : effect.groups) {
        for (PathKey& key : group.path ? std::span(group.path->keys) : std::span<PathKey>()) key.time *= stretch;
    }
}

LoopedEffect fitted(const Plan& plan, double period) {
    Effect effect = *plan.effect;
    const double steps = std::max(std::round(period * effect.step_rate), 1.0);
    effect.step_rate = steps / period;
    effect.loop = true;
    effect.prewarm = 0;
    for (Emitter& emitter : effect.emitters) {
        fit_timing(emitter, effect.duration, period);
        fit_rate(effect, emitter, period);
        if (emitter.trail) emitter.trail->scroll = std::round(emitter.trail->scroll * period) / period;
    }
    fit_duration(effect, period);
    Assets assets = plan.assets;
    for (std::size_t i = 0; i < plan.nested.size(); ++i) {
        const NestedPlan& own = plan.nested[i];
        if (!own.plays() || own.on_events || !own.plan->effect->loop) continue;
        LoopedEffect inner = fitted(*own.plan, period);
        assets.nested[i] =
            std::make_shared<const NestedPreset>(NestedPreset{std::move(inner.effect), std::move(inner.assets)});
        effect.effects[i].grade = {};  // Its emitters have that already.
    }
    return {std::move(effect), std::move(assets), static_cast<std::int64_t>(steps)};
}

}  // namespace

Result<LoopedEffect> make_looping(const Plan& plan, double period) {
    constexpr double longest_settling = 600;
    const double settling = plan.lengths.settling;
    if (settling > longest_settling)
        return failure(
            fmt::format("its particles last up to {:g} s, and a loop allows {:g}", settling, longest_settling));
    LoopedEffect looped = fitted(plan, period);
    // Nested effects' starts may have been stretched.
    looped.effect.prewarm = (std::ceil(settling / period) + (plan.nested.empty() ? 1 : 2)) * period;
    return looped;
}

}  // namespace mote
