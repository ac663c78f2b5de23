#include "effect/emission.h"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

constexpr Range any_interval{1e-3, longest_time};

}  // namespace

double Burst::firings_within(double period) const {
    const double fitting = std::max(std::ceil((period - time) / interval), 0.0);
    return cycles == 0 ? fitting : std::min(fitting, static_cast<double>(cycles));
}

Fields fields(Burst& burst) {
    return {{.key = "time",
             .value = &burst.time,
             .unit = "s",
             .range = any_time,
             .tip = "From the beginning of each loop."},
            {.key = "count", .value = &burst.count, .range = non_negative, .tip = "Particles born at once."},
            {.key = "cycles",
             .value = &burst.cycles,
             .range = non_negative,
             .step = 0.05,
             .tip = "How many times it fires in a loop. 0 goes on to the loop's end."},
            {.key = "interval",
             .value = &burst.interval,
             .unit = "s",
             .range = any_interval,
             .tip = "Between one firing and the next.",
             .relevant = burst.cycles != 1}};
}

Fields fields(Emission& emission) {
    return {{.key = "rate",
             .value = &emission.rate,
             .unit = "/s",
             .range = non_negative,
             .step = 0.5,
             .role = Role::NotRandom,
             .tip = "Births each second. A curve runs over one loop.",
             .aspect = Aspect::Shape},
            {.key = "per_meter",
             .value = &emission.per_meter,
             .label = "By distance",
             .unit = "/m",
             .range = non_negative,
             .step = 0.2,
             .tip = "Births for each metre that the emitter moves."},
            {.key = "start",
             .value = &emission.start,
             .unit = "s",
             .range = any_time,
             .tip = "When steady emission begins, from the beginning of each loop."},
            {.key = "duration",
             .value = &emission.duration,
             .unit = "s",
             .range = any_time,
             .tip = "How long steady emission lasts. Unset, it runs to the loop's end."},
            {.key = "period",
             .value = &emission.period,
             .label = "Own loop",
             .unit = "s",
             .range = any_interval,
             .tip = "This emitter repeats on its own period. Unset, it follows the effect's duration."},
            {.key = "ignores_quality",
             .value = &emission.ignores_quality,
             .label = "Full quality",
             .tip = "It emits in full when a game lowers its quality level. For what the effect cannot do without."},
            {.key = "bursts", .value = list(emission.bursts), .tip = "Many births at one moment."}};
}

Fields fields(EventRule& rule) {
    const bool emits = !rule.emit.empty();
    const bool plays = !rule.play.empty();
    const bool lives_on = rule.on != EventKind::Death && rule.on != EventKind::Arrive;
    return {
        {.key = "on", .value = choice(rule.on, event_names), .tip = "What raises the event."},
        {.key = "emit",
         .value = &rule.emit,
         .role = Role::EmitterName,
         .tip = "The emitter that makes the children. The game hears the event with or without one."},
        {.key = "play",
         .value = &rule.play,
         .role = Role::EffectName,
         .tip = "A nested effect to play, once for each event. It then plays only on events."},
        {.key = "carry",
         .value = &rule.carry,
         .label = "Carry along",
         .tip = "The effect goes with the particle, and stops emitting when that dies.",
         .relevant = plays && lives_on},
        {.key = "delay",
         .value = &rule.delay,
         .unit = "s",
         .range = {0, 600},
         .step = 0.005,
         .tip = "Added to the event's time.",
         .relevant = emits || plays},
        {.key = "offset",
         .value = &rule.offset,
         .unit = "m",
         .tip = "Added to the event's place, along the effect's axes.",
         .relevant = emits || plays},
        {.key = "count", .value = &rule.count, .range = {0, 1e6}, .tip = "Children for each event.", .relevant = emits},
        {.key = "probability",
         .value = &rule.probability,
         .range = zero_to_one,
         .tip = "The share of occasions that raise it."},
        {.key = "interval",
         .value = &rule.interval,
         .unit = "s",
         .range = any_interval,
         .tip = "It is raised each time a particle has aged by this much.",
         .relevant = rule.on == EventKind::Interval},
        {.key = "inherit_velocity",
         .value = &rule.inherit_velocity,
         .range = {-100, 100},
         .step = 0.01,
         .tip = "The share of the parent's velocity that children take.",
         .relevant = emits},
        {.key = "inherit_color",
         .value = &rule.inherit_color,
         .tip = "The parent's red, green and blue multiply the children's.",
         .relevant = emits},
        {.key = "inherit_size",
         .value = &rule.inherit_size,
         .tip = "The parent's size multiplies the children's, and its width a nested effect's scale.",
         .relevant = emits || plays},
        {.key = "align",
         .value = &rule.align,
         .label = rule.on == EventKind::Collision && !rule.carry ? "Align to surface" : "Align to motion",
         .tip = "Turns the children or the effect so that +y points out of what was hit. An effect that is carried "
                "is turned along its way.",
         .relevant = ((emits || plays) && rule.on == EventKind::Collision) || (plays && rule.carry)}};
}

}  // namespace mote
