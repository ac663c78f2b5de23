#include "sim/estimates.h"

#include "sim/plan.h"

#include <algorithm>

namespace mote {
namespace {

double longest_age(const Effect& effect, const Emitter& emitter) {
    double age = longest_life(effect, emitter);
    for (const Stage& stage : emitter.updaters) {
        if (const auto* homing = std::get_if<Homing>(&stage))
            age = std::min(age, homing->delay + homing->time.highest().x);
    }
    return age;
}

/// When a nested effect that an emitter's rule plays has ended.
double end_of_played(const NestedPlan& played, const EventRule& rule, double last_birth, double last_death) {
    if (!played.plays()) return 0;
    const double last_event = rule.on == EventKind::Birth && !rule.carry ? last_birth : last_death;
    return last_event + rule.delay + played.nested->start + length_on_event(*played.plan, rule.carry);
}

/// `at_once` takes all of the effect's own births to be at time 0.
double last_moment(const Plan& plan, bool at_once) {
    const Effect& effect = *plan.effect;
    std::vector<double> last_child(plan.emitters.size());
    double end = 0;
    for (const std::size_t index : plan.step_order) {
        const EmitterPlan& own = plan.emitters[index];
        const Emitter& emitter = *own.emitter;
        if (!emitter.enabled) continue;
        const double last_own_birth = emitter.emission.period ? effect.duration : own.schedule.last_birth();
        const double last_birth = std::max(last_child[index], at_once ? 0 : last_own_birth);
        const double last_death = last_birth + longest_age(effect, emitter);
        end = std::max(end, last_death + lingering_time(emitter));
        for (const EventPlan& event : own.events) {
            if (event.nested >= 0)
                end = std::max(end, end_of_played(plan.nested[static_cast<std::size_t>(event.nested)], event.rule,
                                                  last_birth, last_death));
            if (event.target < 0) continue;
            double& theirs = last_child[static_cast<std::size_t>(event.target)];
            theirs = std::max(theirs, last_death + event.rule.delay);
        }
    }
    for (const NestedPlan& timed : plan.nested) {
        if (!timed.plays() || timed.on_events) continue;
        const Lengths& lengths = timed.plan->lengths;
        const double start = timed.nested->start;
        end = std::max(end, !timed.plan->effect->loop ? start + lengths.showing
                                                      : (at_once ? start : effect.duration) + lengths.settling);
    }
    return end;
}

}  // namespace

Lengths estimate_lengths(const Plan& plan) {
    return {std::max(last_moment(plan, false) - plan.effect->prewarm, 0.0), last_moment(plan, true)};
}

double length_on_event(const Plan& nested, bool carried) {
    if (carried) return nested.lengths.settling;
    return nested.effect->loop ? nested.effect->duration + nested.lengths.settling : nested.lengths.showing;
}

double longest_life(const Effect& effect, const Emitter& emitter) {
    const Parameter* factor = named(effect.parameters, emitter.life.parameter);
    return emitter.life.highest().x * (factor != nullptr ? std::max(factor->value.x, 0.0) : 1);
}

double timeline_length(const Plan& plan) {
    return plan.effect->loop ? plan.effect->duration : std::max(plan.effect->duration, plan.lengths.showing);
}

double steady_count(const Plan& plan) {
    double count = 0;
    for (const EmitterPlan& own : plan.emitters) {
        const double period = own.schedule.period();
        double births = own.schedule.births_by(period);
        for (const Burst& burst : own.emitter->emission.bursts)
            births += static_cast<double>(burst.count) * burst.firings_within(period);
        if (own.emitter->enabled) count += births / period * own.emitter->life.middle().x;
    }
    for (const NestedPlan& timed : plan.nested)
        count += timed.plays() && !timed.on_events ? steady_count(*timed.plan) : 0;
    return count;
}

}  // namespace mote
