// The objects whose keys are the artist's own: parameters, variants and bindings.

#include "effect/value_json.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {
namespace {

bool has_few_keys(const JsonReader& in, std::size_t most, std::string_view what) {
    if (!in.is_object()) return false;
    if (in.json().size() > most) in.fail(fmt::format("more than {} {}", most, what));
    return in.json().size() <= most;
}

void read_constant(const JsonReader& in, Parameter& parameter) {
    const Json& json = in.json();
    if (json.is_string()) parameter.quantity = Quantity::Color;
    if (json.is_array()) parameter.quantity = static_cast<Quantity>(std::clamp<std::size_t>(json.size(), 2, 4));
    assign(parameter.value, in.constant(parameter.quantity, {}));
}

void read_described(const JsonReader& in, Parameter& parameter) {
    constexpr std::array<std::string_view, 5> keys = {"value", "min", "max", "label", "tip"};
    if (!in.has("value")) return in.fail("a parameter needs a \"value\"");
    read_constant(in.at("value"), parameter);
    if (in.has("min")) parameter.min = in.at("min").number({});
    if (in.has("max")) parameter.max = in.at("max").number({});
    if (in.has("label")) assign(parameter.label, in.at("label").text());
    if (in.has("tip")) assign(parameter.tip, in.at("tip").text());
    parameter.unknown = in.unknown_keys(keys);
}

void read_setting(const JsonReader& in, Parameter& parameter) {
    if (in.has("parameter")) return assign(parameter.follows, in.at("parameter").text());
    const std::string text = in.json().is_string() ? in.json().get<std::string>() : "";
    if (text.empty() || text[0] == '#') return read_constant(in, parameter);
    parameter.follows = text;
}

Json parameter_json(const Parameter& parameter) {
    if (parameter.follows.starts_with('#')) return {{"parameter", parameter.follows}};
    if (!parameter.follows.empty()) return parameter.follows;
    Json json = Json::object();
    json["value"] = to_json(parameter.quantity, parameter.value);
    if (parameter.min) json["min"] = *parameter.min;
    if (parameter.max) json["max"] = *parameter.max;
    if (!parameter.label.empty()) json["label"] = parameter.label;
    if (!parameter.tip.empty()) json["tip"] = parameter.tip;
    append_unknown(json, parameter.unknown);
    return json.size() == 1 ? json["value"] : json;
}

}  // namespace

void read_parameters(const JsonReader& in, Parameters& parameters, bool settings) {
    if (!has_few_keys(in, longest_list, "parameters")) return;
    for (const auto& [name, json] : in.json().items()) {
        const auto read = settings ? read_setting : json.is_object() ? read_described : read_constant;
        read(in.member(name, json), parameters.emplace_back(Parameter{name}));
    }
}

void read_variants(const JsonReader& in, Variants& variants) {
    if (!has_few_keys(in, most_variants, "variants")) return;
    for (const auto& [name, changes] : in.json().items()) {
        EffectVariant& variant = variants.emplace_back(EffectVariant{name});
        if (!has_few_keys(in.member(name, changes), longest_list, "overrides")) continue;
        for (const auto& [pointer, value] : changes.items())
            variant.overrides.push_back({pointer, format_json_line(value)});
    }
}

void read_bindings(const JsonReader& in, Bindings& bindings) {
    if (!has_few_keys(in, longest_list, "bindings")) return;
    for (const auto& [pointer, name] : in.json().items())
        bindings.push_back({pointer, in.member(pointer, name).text().value_or("")});
}

Json to_json(const Parameters& parameters) {
    Json json = Json::object();
    for (const Parameter& parameter : parameters) json[parameter.name] = parameter_json(parameter);
    return json;
}

Json to_json(const Variants& variants) {
    Json json = Json::object();
    for (const EffectVariant& variant : variants) {
        Json& changes = json[variant.name] = Json::object();
        for (const Override& change : variant.overrides) changes[change.pointer] = json_of(change.json);
    }
    return json;
}

Json to_json(const Bindings& bindings) {
    Json json = Json::object();
    for (const Binding& binding : bindings) json[binding.pointer] = binding.parameter;
    return json;
}

}  // namespace mote
