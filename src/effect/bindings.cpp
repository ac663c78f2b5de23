#include "effect/bindings.h"

#include "effect/json.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {
namespace {

std::vector<Value*> values_in(const Field& field) {
    if (auto* const* value = std::get_if<Value*>(&field.value)) return {*value};
    std::vector<Value*> values;
    if (auto* const* track = std::get_if<Track*>(&field.value)) {
        for (TrackKey& key : (*track)->keys) values.push_back(&key.value);
    }
    return values;
}

/// False if the row cannot follow a parameter from step to step.
bool bind_live(Effect& effect, const FoundRow& row, const Parameter& parameter) {
    if (const auto emitter = emitter_of(effect, row.pointer);
        emitter && row.parent_key == "emission" && row.field.key == "rate") {
        Emitter& own = effect.emitters[*emitter];
        // `scale_by` would take emission by distance along.
        if (!own.scale_by.rate.empty() || own.emission.per_meter > 0) return false;
        own.scale_by.rate = parameter.name;
        return true;
    }
    const std::vector<Value*> values = values_in(row.field);
    const auto is_free = [](const Value* value) { return value->parameter.empty(); };
    if (values.empty() || row.field.role == Role::NotRandom || !std::ranges::all_of(values, is_free)) return false;
    for (Value* value : values) value->parameter = parameter.name;
    return true;
}

void multiply_now(const Field& field, const Parameter& parameter, glm::dvec4 factors) {
    // A number leaves a colour's alpha alone.
    if (parameter.quantity == Quantity::Number) factors = {glm::dvec3(factors.x), 1};
    for_each_number(field, [&](double& number, int part) {
        if (number != 0) number = std::clamp(number * factors[part], field.range.min, field.range.max);
    });
}

}  // namespace

bool may_be_bound(const FoundRow& row) {
    constexpr std::array<std::string_view, 5> fixed = {"seed", "step_rate", "prewarm", "pixels_per_meter", "order"};
    bool has_numbers = false;
    for_each_number(row.field, [&](double& /*number*/, int /*part*/) { has_numbers = true; });
    return has_numbers && row.rest.empty() && row.field.role != Role::Direction && row.parent_key != "texture" &&
           row.parent_key != "mesh_settings" && row.parent_key != "bloom" &&
           std::ranges::count(fixed, row.field.key) == 0;
}

void check_bindings(Effect effect, Diagnostics& diagnostics) {
    for (const Binding& binding : effect.bindings) {
        const auto fail = [&](std::string cause) {
            diagnostics.error("/bindings" + pointer_step(binding.pointer), std::move(cause));
        };
        const Result<FoundRow> row = find_row(effect, binding.pointer);
        const Parameter* parameter = named(effect.parameters, binding.parameter);
        if (!row || !may_be_bound(*row)) {
            fail(row ? "no parameter can multiply this" : row.error());
        } else if (parameter == nullptr) {
            fail(fmt::format("no parameter is named \"{}\"{}", binding.parameter,
                             suggestion(binding.parameter, names_of(effect.parameters))));
        } else if (const std::vector<Value*> values = values_in(row->field);
                   parameter->quantity != Quantity::Number &&
                   (values.empty() || values[0]->quantity != parameter->quantity)) {
            fail(fmt::format("the parameter \"{}\" must be a number to multiply this", binding.parameter));
        }
    }
}

std::vector<bool> apply_bindings(Effect& effect, std::span<const glm::dvec4> values) {
    std::vector<bool> used(effect.parameters.size());
    for (const Binding& binding : std::exchange(effect.bindings, {})) {
        const Result<FoundRow> row = find_row(effect, binding.pointer);
        const auto index = static_cast<std::size_t>(find_parameter(effect.parameters, binding.parameter));
        if (!row || index >= used.size() || bind_live(effect, *row, effect.parameters[index])) continue;
        multiply_now(row->field, effect.parameters[index], values[index]);
        used[index] = true;
    }
    return used;
}

}  // namespace mote
