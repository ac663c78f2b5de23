#include "sim/estimates.h"

#include <algorithm>

#include "effect/validate.h"
#include "sim/schedule.h"

namespace mote {
namespace {

double longest_age(const Emitter& emitter) {
    double age = emitter.life.highest().x;
    for (const Stage& stage : emitter.updaters) {
        if (const auto* homing = std::get_if<Homing>(&stage))
            age = std::min(age, homing->delay + homing->time.highest().x);
    }
    return age;
}

}  // namespace

double longest_showing(const Effect& effect) {
    std::vector<double> last_birth(effect.emitters.size());
    double end = 0;
    for (const std::size_t index : parents_first(effect)) {
        const Emitter& emitter = effect.emitters[index];
        if (!emitter.enabled) continue;
        const double last_own_birth =
            emitter.emission.period ? effect.duration : Schedule(effect, emitter.emission).last_birth();
        const double last_death = std::max(last_birth[index], last_own_birth) + longest_age(emitter);
        end = std::max(end, last_death);
        for (const EventRule& rule : emitter.events) {
            if (const int child = find_emitter(effect, rule.emit); child >= 0)
                last_birth[static_cast<std::size_t>(child)] =
                    std::max(last_birth[static_cast<std::size_t>(child)], last_death);
        }
    }
    return std::max(end - effect.prewarm, 0.0);
}

double settling_time(const Effect& effect) {
    Effect at_once = effect;
    at_once.prewarm = 0;
    for (Emitter& emitter : at_once.emitters) emitter.emission = {};
    return longest_showing(at_once);
}

double timeline_length(const Effect& effect) {
    return effect.loop ? effect.duration : std::max(effect.duration, longest_showing(effect));
}

double steady_count(const Effect& effect) {
    double count = 0;
    for (const Emitter& emitter : effect.emitters) {
        const Schedule schedule(effect, emitter.emission);
        double births = schedule.births_by(schedule.period());
        for (const Burst& burst : emitter.emission.bursts)
            births += static_cast<double>(burst.count) * burst.firings_within(schedule.period());
        if (emitter.enabled) count += births / schedule.period() * emitter.life.middle().x;
    }
    return count;
}

}  // namespace mote
