#include "sim/cost.h"

#include <fmt/core.h>

#include "sim/event.h"
#include "sim/show/batch.h"

namespace mote {
namespace {

/// Births or events: the most in any second, and the most at one moment.
struct Flow {
    double a_second = 0;
    double at_once = 0;
};

void add(Cost& total, const Cost& own, double times = 1) {
    total = {total.particles + own.particles * times, total.bytes + own.bytes * times,
             total.events + own.events * times, total.work + own.work * times, total.playings + own.playings * times};
}

/// What the emitters so far set off.
struct Offspring {
    std::vector<Flow> births;      ///< By emitter.
    std::vector<double> playings;  ///< By nested effect: how many at once, and how many start each second.
    std::vector<double> starts;
};

double instruction_count(const Passes& passes) {
    double count = 0;
    for (const Pass& pass : passes) count += static_cast<double>(pass.program.body.size());
    return count;
}

Flow own_births(const Effect& effect, const EmitterPlan& plan) {
    constexpr double brisk_speed = 10;
    const auto parameter = [&](int index) {
        return index < 0 ? 1 : std::max(effect.parameters[static_cast<std::size_t>(index)].value.x, 0.0);
    };
    const Emission& emission = plan.emitter->emission;
    const double period = plan.schedule.period();
    Flow flow{(emission.rate.highest().x + emission.per_meter * brisk_speed) * parameter(plan.rate_parameter)};
    for (const Burst& burst : emission.bursts) {
        const double count = static_cast<double>(burst.count) * parameter(plan.count_parameter);
        flow.at_once += count;
        const double firings = burst.firings_within(period);
        if (firings > 1 || period < plan.schedule.end()) flow.a_second += count * firings / period;
    }
    return flow;
}

void add_playings(const Plan& plan, const EventPlan& event, const Flow& raised, double life, Offspring& offspring) {
    const auto index = static_cast<std::size_t>(event.nested);
    const NestedPlan& played = plan.nested[index];
    if (!played.plays()) return;
    double length = event.rule.delay + played.nested->start + length_on_event(*played.plan, event.rule.carry) +
                    (event.rule.carry ? life : 0);
    if (!plan.effect->loop)
        length = std::min(length, plan.effect->duration + (event.rule.on == EventKind::Interval ? life : 0));
    offspring.playings[index] += (raised.at_once + raised.a_second * length) * event.rule.probability;
    offspring.starts[index] += raised.a_second * event.rule.probability;
}

/// Also adds to `offspring`.
Cost cost_of(const Plan& plan, std::size_t index, Offspring& offspring) {
    std::vector<Flow>& births = offspring.births;
    const Effect& effect = *plan.effect;
    const EmitterPlan& own = plan.emitters[index];
    const Emitter& emitter = *own.emitter;
    Cost cost{.work = effect.step_rate * 200};
    if (!emitter.enabled) return cost;

    const auto cap = static_cast<double>(emitter.max_particles);
    const Flow scheduled = own_births(effect, own);
    const Flow wanted{scheduled.a_second + births[index].a_second, scheduled.at_once + births[index].at_once};
    const double life = own.writes_life ? longest_time : longest_life(effect, emitter);
    const double lasting = births[index].a_second > 0 ? life : std::min(life, own.schedule.end());
    cost.particles = std::min(wanted.at_once + wanted.a_second * lasting, cap);
    const double turnover = own.may_die_young ? (cap + spare_births) * effect.step_rate : cap / emitter.life.lowest().x;
    const Flow born{std::min(wanted.a_second, turnover), std::min(wanted.at_once, cap + spare_births)};

    for (const EventPlan& event : own.events) {
        const Flow raised = event.rule.on == EventKind::Interval ? Flow{cost.particles / event.rule.interval, 0} : born;
        cost.events += raised.a_second * std::max(1.0, 1 / effect.step_rate) + raised.at_once;
        if (event.nested >= 0) add_playings(plan, event, raised, life, offspring);
        if (event.target < 0) continue;
        cost.bytes += raised.a_second * event.rule.delay * sizeof(Event);
        const double children = static_cast<double>(event.rule.count) * event.rule.probability;
        Flow& theirs = births[static_cast<std::size_t>(event.target)];
        theirs = {theirs.a_second + raised.a_second * children, theirs.at_once + raised.at_once * children};
    }

    const double vertices =
        !emitter.trail ? 0
                       : 2.0 * static_cast<double>(emitter.trail->smoothing) *
                             (emitter.trail->mode == TrailMode::Behind || emitter.trail->mode == TrailMode::Beam
                                  ? static_cast<double>(emitter.trail->points + 2)
                                  : 1);
    const double triangles = static_cast<double>(own.assets.most_triangles());
    const auto value_bytes = [](const auto& draw) {
        return draw ? static_cast<double>(draw->value_texels() * texel_bytes) : 0;
    };
    const double remains = std::min(born.a_second * lingering_time(emitter), cap);
    cost.bytes += (cost.particles + remains) *
                  (4.0 * own.layout.width() + (needs_extras(emitter) ? 2.0 : 1.0) * sizeof(SpriteInstance) +
                   value_bytes(own.particle_draw) + vertices * (sizeof(StripVertex) + value_bytes(own.trail_draw)));
    const double colliding = emitter.collision ? 10 + static_cast<double>(plan.bodies.size()) : 0;
    const double each_step =
        2 + colliding + (instruction_count(own.step.update) + static_cast<double>(own.step.fly.body.size())) / 10;
    const double each_frame = 2 + static_cast<double>(own.pack.body.size()) / 10 + vertices * 10 + triangles / 10;
    cost.work += effect.step_rate * instruction_count(own.step.update) * 5 +
                 cost.particles * (each_step * effect.step_rate + each_frame * 60) +
                 born.a_second * (30 + each_step + instruction_count(own.birth) / 10) + cost.events * 300;
    return cost;
}

Cost cost_of_nested(const Plan& plan, std::size_t index, const Offspring& offspring) {
    const NestedPlan& own = plan.nested[index];
    if (!own.plays()) return {};
    const Effect& effect = *plan.effect;
    const Plan& child = *own.plan;
    const bool repeats = effect.loop && !child.effect->loop;
    const double playings = own.on_events ? offspring.playings[index]
                            : repeats     ? std::floor(child.lengths.showing / effect.duration) + 1
                                          : 1;
    const double starts = own.on_events ? offspring.starts[index] : repeats ? 1 / effect.duration : 0;
    Cost cost{.bytes = playings * 2000, .work = starts * child.cost.work * child.effect->prewarm, .playings = playings};
    add(cost, child.cost, playings);
    return cost;
}

/// Empty if it is within the limits.
std::string excess_of(const Cost& total) {
    if (total.playings > most_playings)
        return fmt::format("play about {:.0f} nested effects at once, and the limit is {:.0f}", total.playings,
                           most_playings);
    if (total.particles > most_particles)
        return fmt::format("keep about {:.0f} particles alive, and the limit is {:.0f}", total.particles,
                           most_particles);
    if (total.bytes > most_effect_bytes)
        return fmt::format("need about {:.1f} GB, and the limit is {:g}", total.bytes / 1e9, most_effect_bytes / 1e9);
    if (total.events > most_events_a_second)
        return fmt::format("raise about {:.0f} events a second, and the limit is {:.0f}", total.events,
                           most_events_a_second);
    if (total.work > most_work_a_second)
        return fmt::format("take about {:.0f} s to play each second, and the limit is {:g}", total.work / 1e9,
                           most_work_a_second / 1e9);
    return "";
}

}  // namespace

bool check_cost(Plan& plan, Diagnostics& diagnostics) {
    Offspring offspring{std::vector<Flow>(plan.emitters.size()), std::vector<double>(plan.nested.size()),
                        std::vector<double>(plan.nested.size())};
    Cost& total = plan.cost;
    for (const std::size_t index : plan.step_order) {
        add(total, cost_of(plan, index, offspring));
        const std::string excess = excess_of(total);
        if (excess.empty()) continue;
        diagnostics.error(
            emitter_pointer(index),
            fmt::format("with this emitter the effect would {}; lower its emission or its max_particles", excess));
        return false;
    }
    for (std::size_t index = 0; index < plan.nested.size(); ++index) {
        add(total, cost_of_nested(plan, index, offspring));
        const std::string excess = excess_of(total);
        if (excess.empty()) continue;
        diagnostics.error(fmt::format("/effects/{}", index),
                          fmt::format("with \"{}\" the effect would {}; play it less often",
                                      plan.nested[index].nested->name, excess));
        return false;
    }
    const double prewarm = total.work * plan.effect->prewarm;
    if (prewarm <= most_prewarm_work) return true;
    diagnostics.error("/prewarm", fmt::format("it would take about {:.0f} s, and the limit is {:g}", prewarm / 1e9,
                                              most_prewarm_work / 1e9));
    return false;
}

}  // namespace mote
