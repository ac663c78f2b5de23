#include "sim/nested_plans.h"

#include "effect/bindings.h"
#include "effect/groups.h"
#include "effect/json_pointer.h"
#include "effect/maths.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {
namespace {

std::vector<glm::dvec4> parameter_values(const Plan& plan) {
    std::vector<glm::dvec4> values = plan.options.parameters;
    for (std::size_t i = values.size(); i < plan.source->parameters.size(); ++i)
        values.push_back(plan.source->parameters[i].value);
    return values;
}

/// The emitters are then NAME/EMITTER to whoever asks, and have the random numbers that they had.
void put_name_before_emitters(Effect& effect, const std::string& prefix) {
    for (Binding& binding : effect.bindings) {
        if (const Result<FoundRow> row = find_row(effect, binding.pointer)) binding.pointer = row->pointer;
    }
    for (Emitter& emitter : effect.emitters) {
        emitter.seed = seed_of(emitter);
        emitter.name.insert(0, prefix);
        for (EventRule& rule : emitter.events) rule.emit.insert(0, rule.emit.empty() ? "" : prefix);
    }
}

void set_parameters(const Plan& parent, NestedPlan& own, Effect& child, const std::string& pointer,
                    Diagnostics& diagnostics) {
    const std::vector<glm::dvec4> values = parameter_values(parent);
    for (const Parameter& setting : own.nested->parameters) {
        const int index = find_parameter(child.parameters, setting.name);
        const int followed = find_parameter(parent.effect->parameters, setting.follows);
        const auto warn = [&](const std::string& cause) {
            diagnostics.warn(pointer + "/parameters" + pointer_step(setting.name), cause);
        };
        if (index < 0) {
            warn(fmt::format("the nested effect has no parameter \"{}\"{}", setting.name,
                             suggestion(setting.name, names_of(child.parameters))));
            continue;
        }
        Parameter& parameter = child.parameters[static_cast<std::size_t>(index)];
        const Parameter& given = followed < 0 ? setting : parent.effect->parameters[static_cast<std::size_t>(followed)];
        // Three numbers may be a colour, as they may anywhere.
        const bool lacks_alpha =
            followed < 0 && given.quantity == Quantity::Vector && parameter.quantity == Quantity::Color;
        if (given.quantity != parameter.quantity && !lacks_alpha) {
            warn(fmt::format("the nested effect's parameter has {} components, and this has {}",
                             components(parameter.quantity), components(given.quantity)));
            continue;
        }
        parameter.value = parameter.held(followed < 0 ? given.value : values[static_cast<std::size_t>(followed)]);
        if (lacks_alpha) parameter.value.a = 1;
        if (followed >= 0) own.followed.emplace_back(index, followed);
    }
}

Effect as_nested(Effect child, const NestedEffect& nested, const Plan& parent) {
    const Effect& outer = *parent.effect;
    child.name = (parent.is_nested ? outer.name + "/" : "") + nested.name;
    put_name_before_emitters(child, child.name + "/");
    child.seed = nested.seed.value_or(child.seed);
    child.grade = child.grade.then(nested.grade);
    child.color_space = outer.color_space;
    child.world.gravity = outer.world.gravity;
    child.variants.clear();
    return child;
}

PlanOptions options_for(const Plan& parent, const NestedPlan& own, const Effect& child) {
    PlanOptions options{
        .normals = parent.options.normals, .graded = parent.options.graded, .owner = parent.options.owner};
    // Any other starts afresh each time, and so repeats by itself.
    if (child.loop && !own.on_events)
        options.repeat_steps =
            std::llround(static_cast<double>(parent.options.repeat_steps) / parent.effect->step_rate * child.step_rate);
    return options;
}

void count_in(Plan& plan, NestedPlan& own) {
    const Plan& child = *own.plan;
    own.first_emitter = plan.all_emitters.size();
    plan.all_emitters.insert(plan.all_emitters.end(), child.all_emitters.begin(), child.all_emitters.end());
    plan.passes_on_motion |= child.passes_on_motion;
    plan.takes_light |= child.takes_light;
    plan.gives_light |= child.gives_light;
    plan.collides |= child.collides;
    for (const auto& [inner, outer] : own.followed) {
        if (child.fixed_parameters[inner]) plan.fixed_parameters[outer] = true;
        if (std::ranges::count(child.place_parameters, inner) > 0 &&
            std::ranges::count(plan.place_parameters, outer) == 0)
            plan.place_parameters.push_back(outer);
    }
}

}  // namespace

void write_out_effect(Plan& plan) {
    const Effect& source = *plan.source;
    plan.effect = plan.source;
    plan.fixed_parameters.assign(source.parameters.size(), false);
    if (source.bindings.empty() && source.groups.empty() && source.grade.changes_nothing()) return;
    Effect effect = source;
    plan.fixed_parameters = apply_bindings(effect, parameter_values(plan));
    apply_group_timing(effect);
    const Grade whole = std::exchange(effect.grade, {});
    for (Emitter& emitter : effect.emitters) emitter.grade = emitter.grade.then(whole);
    for (NestedEffect& nested : effect.effects) nested.grade = nested.grade.then(whole);
    plan.effect = std::make_shared<const Effect>(std::move(effect));
}

void compile_nested(Plan& plan, const Registry& registry, const Plan* previous, Diagnostics& diagnostics) {
    const Effect& effect = *plan.effect;
    for (std::size_t i = 0; i < effect.effects.size(); ++i) {
        const NestedEffect& nested = effect.effects[i];
        NestedPlan& own =
            plan.nested.emplace_back(NestedPlan{&nested, nullptr, {rotation_matrix(nested.rotation), nested.position}});
        own.on_events = is_played_by_events(effect, nested.name);
        if (!own.on_events) own.carriage = Carriage(effect, nested.group);
        if (i >= plan.assets.nested.size() || !plan.assets.nested[i]) continue;

        const std::string pointer = fmt::format("/effects/{}", i);
        const NestedPreset& preset = *plan.assets.nested[i];
        Effect child = as_nested(preset.effect, nested, plan);
        set_parameters(plan, own, child, pointer, diagnostics);
        const PlanOptions options = options_for(plan, own, child);
        const Plan* earlier =
            previous != nullptr && i < previous->nested.size() ? previous->nested[i].plan.get() : nullptr;
        Diagnostics found;
        own.plan = compile_plan(std::make_shared<const Effect>(std::move(child)), preset.assets, found, registry,
                                earlier, options, &plan);
        diagnostics.add_within(pointer, found, nested.path.substr(nested.path.rfind('/') + 1));
        count_in(plan, own);
    }
}

}  // namespace mote
