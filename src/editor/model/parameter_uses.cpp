#include "editor/model/parameter_uses.h"

#include <fmt/core.h>

#include "effect/json.h"
#include "effect/row_pointer.h"
#include "graph/expression/tokens.h"
#include "sim/compile/scope.h"

namespace mote {
namespace {

using TextVisitor = std::function<void(std::string&)>;

void for_each_naming_row(const Record& record, const TextVisitor& visit) {
    for_each_field(record, "", [&](const Field& field, const std::string& /*pointer*/) {
        if (field.role == Role::ParameterName) visit(*std::get<std::string*>(field.value));
        if (const auto* anchor = std::get_if<Anchor*>(&field.value)) visit((*anchor)->parameter);
        if (auto* const* bindings = std::get_if<Bindings*>(&field.value)) {
            for (Binding& binding : **bindings) visit(binding.parameter);
        }
        if (field.role == Role::Settings) {
            for (Parameter& setting : *std::get<Parameters*>(field.value)) visit(setting.follows);
        }
        if (field.role != Role::Bindable) return;
        for (TrackKey& key : std::get<Track*>(field.value)->keys) visit(key.value.parameter);
    });
}

void for_each_expression(const Record& record, const TextVisitor& visit) {
    for_each_field(record, "", [&](const Field& field, const std::string& /*pointer*/) {
        if (field.role == Role::Code) visit(*std::get<std::string*>(field.value));
    });
}

std::set<std::string> names_in_code(const Record& record) {
    std::set<std::string> names;
    for_each_expression(record, [&](std::string& code) {
        for (const Token& name : value_names(code)) {
            if (!is_builtin_name(name.text)) names.emplace(name.text);
        }
    });
    return names;
}

}  // namespace

std::set<std::string> names_used(const Record& record) {
    std::set<std::string> names = names_in_code(record);
    for_each_naming_row(record, [&](std::string& name) { names.insert(name); });
    return names;
}

void redirect_parameter(const Record& record, const std::string& from, const std::string& to) {
    for_each_naming_row(record, [&](std::string& name) { name = name == from ? to : name; });
    if (is_builtin_name(from)) return;
    for_each_expression(record, [&](std::string& code) {
        const std::string before = code;
        const std::vector<Token> names = value_names(before);
        for (auto name = names.rbegin(); name != names.rend(); ++name) {
            if (name->text == from) code.replace(name->offset, from.size(), to);
        }
    });
}

void forget_missing_parameters(const Record& record, const Parameters& parameters) {
    for_each_naming_row(record, [&](std::string& name) { name = find_parameter(parameters, name) < 0 ? "" : name; });
}

std::string add_parameter(Parameters& parameters, Parameter fresh) {
    const std::string wanted = fresh.name;
    for (int number = 2; find_parameter(parameters, fresh.name) >= 0; ++number)
        fresh.name = wanted + std::to_string(number);
    return parameters.emplace_back(std::move(fresh)).name;
}

Result<void> rename_parameter(Effect& effect, std::size_t index, const std::string& name) {
    const std::string old = effect.parameters[index].name;
    if (name == old) return {};
    if (name.empty() || find_parameter(effect.parameters, name) >= 0)
        return failure("each parameter needs a name of its own");
    const std::set<std::string> in_code = names_in_code(record(effect));
    if (in_code.contains(old)) {
        const std::vector<Token> spelt = value_names(name);
        if (spelt.size() != 1 || spelt[0].text != name)
            return failure(
                "an expression uses it, so its name can have only letters, digits and _, and no digit first");
        if (is_builtin_name(name) || in_code.contains(name))
            return failure(fmt::format("\"{}\" already means something else in an expression", name));
    }
    effect.parameters[index].name = name;
    redirect_parameter(record(effect), old, name);
    const std::string pointer = "/parameters" + pointer_step(old);
    for (EffectVariant& variant : effect.variants) {
        for (Override& change : variant.overrides) {
            if (lies_within(change.pointer, pointer))
                change.pointer.replace(0, pointer.size(), "/parameters" + pointer_step(name));
        }
    }
    return {};
}

}  // namespace mote
