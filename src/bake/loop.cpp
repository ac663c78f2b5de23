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
                            emission.bursts.empty() && !emitter.path;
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

}  // namespace

Result<LoopedEffect> make_looping(Effect effect, double period) {
    constexpr double longest_settling = 600;
    const double settling = settling_time(effect);
    if (settling > longest_settling)
        return failure(
            fmt::format("its particles last up to {:g} s, and a loop allows {:g}", settling, longest_settling));

    const double steps = std::max(std::round(period * effect.step_rate), 1.0);
    effect.step_rate = steps / period;
    effect.loop = true;
    effect.prewarm = (std::ceil(settling / period) + 1) * period;
    for (Emitter& emitter : effect.emitters) {
        fit_timing(emitter, effect.duration, period);
        fit_rate(effect, emitter, period);
        if (emitter.trail) emitter.trail->scroll = std::round(emitter.trail->scroll * period) / period;
    }
    return LoopedEffect{std::move(effect), static_cast<std::int64_t>(steps)};
}

}  // namespace mote
