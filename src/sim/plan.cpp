#include "sim/plan.h"

#include <algorithm>

#include <fmt/core.h>

#include <set>

#include "effect/maths.h"
#include "effect/sorting.h"
#include "effect/validate.h"
#include "graph/float_mode.h"
#include "sim/compile/programs.h"
#include "sim/compile/shapes.h"
#include "sim/cost.h"
#include "sim/nested_plans.h"
#include "sim/step/strokes.h"

namespace mote {
namespace {

void check_distributions(Effect effect, const Registry& registry, Diagnostics& diagnostics) {
    const auto check = [&](const Value& value, const std::string& pointer) {
        if (std::ranges::count(distribution_names, value.distribution) > 0 ||
            registry.distributions.contains(value.distribution))
            return;
        diagnostics.error(pointer, fmt::format("no distribution is named \"{}\"{}", value.distribution,
                                               suggestion(value.distribution, distribution_names)));
    };
    for_each_field(record(effect), "", [&](const Field& field, const std::string& pointer) {
        if (const auto* value = std::get_if<Value*>(&field.value)) check(**value, pointer);
        if (const auto* track = std::get_if<Track*>(&field.value)) {
            for (const TrackKey& key : (*track)->keys) check(key.value, pointer);
        }
    });
}

std::vector<std::size_t> find_place_parameters(Effect effect) {
    std::set<std::size_t> found;
    for_each_field(record(effect), "", [&](const Field& field, const std::string& /*pointer*/) {
        const auto* anchor = std::get_if<Anchor*>(&field.value);
        if (const int index = anchor != nullptr ? find_parameter(effect.parameters, (*anchor)->parameter) : -1;
            index >= 0)
            found.insert(static_cast<std::size_t>(index));
    });
    return {found.begin(), found.end()};
}

void check_frames(const EmitterPlan& plan, const std::string& pointer, Diagnostics& diagnostics) {
    const Animation& animation = plan.emitter->animation;
    const Integer count = animation.random_row ? plan.assets.sprites->columns : std::ssize(plan.assets.sprites->frames);
    const Integer highest = animation.last.value_or(animation.first);
    if (highest < count) return;
    diagnostics.warn(pointer + (animation.last ? "/animation/last" : "/animation/first"),
                     fmt::format("there is no frame {}: the texture's last is {}", highest, count - 1));
}

float reach_of(const Render& render, const EmitterAssets& assets) {
    double reach = 0;
    if (render.draw == Draw::Mesh) {
        for (const auto& mesh : assets.meshes) {
            for (const MeshVertex& vertex : mesh->vertices)
                reach = std::max(reach, double{glm::length(vertex.position)});
        }
    } else {
        for (const Sprite& frame : assets.sprites->frames)
            reach = std::max(reach, 0.5 + glm::length(frame.pivot - 0.5));
    }
    return static_cast<float>(reach + glm::length(render.pivot));
}

void plan_events(const Effect& effect, EmitterPlan& plan) {
    const Emitter& emitter = *plan.emitter;
    for (const EventRule& rule : emitter.events)
        plan.events.push_back({rule, rule.emit.empty() ? -1 : find_emitter(effect, rule.emit),
                               rule.play.empty() ? -1 : find_named(effect.effects, rule.play)});
    const bool homes =
        std::ranges::any_of(emitter.updaters, [](const Stage& stage) { return std::holds_alternative<Homing>(stage); });
    if (homes && std::ranges::count(emitter.events, EventKind::Arrive, &EventRule::on) == 0)
        plan.events.push_back({{.on = EventKind::Arrive}});
    if (std::ranges::any_of(plan.events, [](const EventPlan& event) { return event.nested >= 0 && event.rule.carry; }))
        plan.events.push_back({.rule = {.on = EventKind::Death}, .ends_carrying = true});
    for (const EventPlan& event : plan.events) plan.raised |= 1U << static_cast<unsigned>(event.rule.on);
}

/// Adds the columns that the emitter's settings call for. Its stages add theirs as they are compiled.
void plan_columns(const Effect& effect, const PlanOptions& options, EmitterPlan& plan) {
    const Emitter& emitter = *plan.emitter;
    Layout& layout = plan.layout;
    if (options.given_looks) layout.add(attribute::given_look, 6, -1);
    if (emitter.render.facing == Facing::Velocity) layout.add(attribute::heading, 3);
    const auto carries = [](const Stage& stage) {
        return std::holds_alternative<Drift>(stage) || std::holds_alternative<SpeedOverLife>(stage);
    };
    if ((emitter.render.facing == Facing::Velocity || emitter.by_speed) &&
        std::ranges::any_of(emitter.updaters, carries))
        layout.add(attribute::carried, 3);
    if (emitter.render.facing == Facing::Surface) plan.contact.normal = layout.add(attribute::normal, 3);
    if (const auto& collision = emitter.collision) {
        if (collision->response == Response::Stick) plan.contact.stuck = layout.add(attribute::stuck, 1);
        if (collision->response == Response::Bounce && !emitter.updaters.empty())
            plan.contact.push = layout.add(attribute::push, 3);
        if (collision->life_loss > 0) plan.contact.whole_life = layout.add(attribute::whole_life, 1);
    }
    for (const Emitter& parent : effect.emitters) {
        for (const EventRule& rule : parent.events) {
            plan.is_child |= rule.emit == emitter.name && emitter.enabled;
            if (rule.emit == emitter.name && rule.inherit_color) layout.add(attribute::tint, 3, 1);
            if (rule.emit == emitter.name && rule.inherit_size) layout.add(attribute::scale, 2, 1);
        }
    }
    if (!emitter.trail) return;
    const Trail& trail = *emitter.trail;
    if (trail.mode == TrailMode::Span || trail.mode == TrailMode::Beam) layout.add(attribute::span, 3);
    if (trail.mode == TrailMode::Span || trail.mode == TrailMode::Ribbon) {
        layout.add(attribute::stroke, 1);
        plan.path_jumps = find_path_jumps(plan);
    }
    if (trail.mode != TrailMode::Behind) return;
    if (trail.linger) layout.add(attribute::whole_life, 1);
    const double steps = trail.length * effect.step_rate;
    plan.history.steps_apart = static_cast<std::int64_t>(std::ceil(steps / static_cast<double>(trail.points)));
    while (options.repeat_steps % plan.history.steps_apart != 0) --plan.history.steps_apart;
    plan.history.slots =
        static_cast<std::int64_t>(std::ceil(steps / static_cast<double>(plan.history.steps_apart))) + 1;
    plan.history.first_column = layout.add(attribute::history, static_cast<std::uint32_t>(3 + 3 * plan.history.slots));
}

std::vector<TrailSample> sample_trail(const Trail& trail) {
    constexpr int spaces = 64;
    std::vector<TrailSample> samples;
    for (int i = 0; i <= spaces; ++i) {
        const double share = static_cast<double>(i) / spaces;
        samples.push_back({trail.color.at(share), static_cast<float>(trail.width.at(share).x)});
    }
    return samples;
}

std::vector<DrawnPart> find_draw_order(const Effect& effect) {
    std::vector<DrawnPart> parts;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (effect.emitters[i].trail) parts.push_back({i, true});
        if (effect.emitters[i].render.draw != Draw::None) parts.push_back({i, false});
    }
    sort_in_any_way(parts, {}, [&](const DrawnPart& part) {
        const Render& render = effect.emitters[part.emitter].render;
        return std::tuple(render.blend != Blend::Opaque, render.order, part.emitter, !part.strip);
    });
    return parts;
}

void find_birth_times(Plan& plan) {
    for (EmitterPlan& own : plan.emitters) {
        const bool counts = own.counts_always =
            plan.options.repeat_steps > 0 || own.layout.find(attribute::stroke) != nullptr;
        own.first_birth = counts ? 0 : own.schedule.first_birth();
        own.last_birth = counts || plan.effect->loop ? plan.last_birth : own.schedule.last_birth();
    }
}

std::shared_ptr<const Bvh> bvh_for(const std::shared_ptr<const Mesh>& mesh, const Plan* previous) {
    if (!mesh) return nullptr;
    for (std::size_t i = 0; previous != nullptr && i < previous->bodies.size(); ++i) {
        if (const auto& built = previous->bodies[i].bvh; built && built->mesh() == mesh) return built;
    }
    return std::make_shared<const Bvh>(mesh);
}

void plan_bodies(Plan& plan, const Plan* previous, const Plan* parent) {
    const std::vector<Collider>& colliders = plan.effect->world.colliders;
    for (std::size_t i = 0; i < colliders.size(); ++i)
        plan.bodies.emplace_back(make_body(colliders[i], bvh_for(plan.assets.colliders[i], previous)))
            .goes_with_effect = goes_with_effect(colliders[i]);
    if (parent == nullptr) return;
    // Those that go with the parent are placed by it.
    for (const Body& outer : parent->bodies) plan.bodies.emplace_back(outer).goes_with_effect = false;
}

}  // namespace

float EmitterPlan::reach_with(const Parameters& names, std::span<const glm::vec4> values) const {
    if (emitter->render.draw != Draw::Mesh) return reach;
    const auto largest = [&](const Track& track) {
        double most = 0;
        for (const TrackKey& key : track.keys) {
            const int index = find_parameter(names, key.value.parameter);
            const glm::dvec4 own = glm::max(glm::abs(key.value.lowest()), glm::abs(key.value.highest()));
            const glm::vec4 factor = index < 0 ? glm::vec4(1) : glm::abs(values[static_cast<std::size_t>(index)]);
            const double overshoot = key.handles ? 2.4 : key.ease == Ease::Overshoot ? 1.3 : 1;
            most =
                std::max(most, std::max({own.x, own.y, own.z}) * std::max({factor.x, factor.y, factor.z})) * overshoot;
        }
        return most;
    };
    double own = reach;
    for (const Layer& layer : emitter->material.layers) {
        if (const auto* displace = std::get_if<DisplaceLayer>(&layer); displace != nullptr && displace->enabled)
            own += largest(displace->amount);
    }
    return static_cast<float>(own * largest(emitter->render.scale));
}

std::shared_ptr<const Plan> compile_plan(std::shared_ptr<const Effect> shared_effect, const Assets& assets,
                                         Diagnostics& diagnostics, const Registry& registry, const Plan* previous,
                                         const PlanOptions& options, const Plan* parent) {
    const DefaultFloatMode mode;
    auto plan = std::make_shared<Plan>(Plan{nullptr, std::move(shared_effect), assets, options});
    plan->is_nested = parent != nullptr;
    write_out_effect(*plan);
    const Effect& effect = *plan->effect;
    check_distributions(effect, registry, diagnostics);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const Emitter& emitter = effect.emitters[i];
        EmitterPlan own{&emitter,
                        assets.emitters[i],
                        seed_of(emitter),
                        Schedule(effect, emitter.emission),
                        {rotation_matrix(emitter.rotation), emitter.position},
                        Carriage(effect, emitter.group)};
        own.shared_vectors = i == 0 ? 0 : plan->emitters.back().shared_vectors;
        own.even_places = even_places(emitter.shape);
        own.rate_parameter = find_parameter(effect.parameters, emitter.scale_by.rate);
        own.count_parameter = find_parameter(effect.parameters, emitter.scale_by.count);
        own.reach = reach_of(emitter.render, own.assets);
        if (emitter.trail) own.trail_samples = sample_trail(*emitter.trail);
        check_frames(own, emitter_pointer(i), diagnostics);
        plan_events(effect, own);
        plan_columns(effect, options, own);
        plan->last_birth = std::max(plan->last_birth, effect.loop ? own.schedule.end() : own.schedule.last_birth());
        plan->passes_on_motion |=
            emitter.inherit_velocity != 0 ||
            std::ranges::any_of(emitter.events, [](const EventRule& rule) { return rule.inherit_velocity != 0; });
        compile_programs(effect, options, registry, own, emitter_pointer(i), previous, diagnostics);
        plan->takes_light |= emitter.material.lighting.has_value();
        plan->gives_light |= emitter.light.has_value();
        plan->collides |= emitter.collision.has_value();
        plan->emitters.push_back(std::move(own));
    }
    for (const EmitterPlan& own : plan->emitters) plan->all_emitters.push_back(&own);
    plan_bodies(*plan, previous, parent);
    if (!effect.parameters.empty()) plan->place_parameters = find_place_parameters(effect);
    find_birth_times(*plan);
    plan->step_order = parents_first(effect);
    plan->draw_order = find_draw_order(effect);
    plan->drawn_under_nested =
        static_cast<std::size_t>(std::ranges::count_if(plan->draw_order, [&](const DrawnPart& part) {
            const Render& render = effect.emitters[part.emitter].render;
            return render.blend == Blend::Opaque || render.order <= 0;
        }));
    compile_nested(*plan, registry, previous, diagnostics);
    plan->lengths = estimate_lengths(*plan);
    if (check_cost(*plan, diagnostics)) return plan;

    Effect idle = effect;
    idle.prewarm = 0;
    idle.step_rate = Effect().step_rate;
    for (Emitter& emitter : idle.emitters) emitter.enabled = false;
    idle.effects.clear();
    for (Emitter& emitter : idle.emitters) emitter.events.clear();
    Diagnostics told_already;
    return compile_plan(std::make_shared<const Effect>(std::move(idle)), assets, told_already, registry, plan.get(),
                        {.owner = options.owner}, parent);
}

}  // namespace mote
