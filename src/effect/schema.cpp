#include "effect/schema.h"

#include <fmt/core.h>

#include "effect/effect.h"
#include "effect/record_json.h"

namespace mote {
namespace {

Json number_schema(Range range, const char* type = "number") {
    return {{"type", type}, {"minimum", range.min}, {"maximum", range.max}};
}

Json list_schema(const Json& items, std::size_t least, std::size_t most = longest_list) {
    return {{"type", "array"}, {"items", items}, {"minItems", least}, {"maxItems", most}};
}

Json object_schema(const Json& properties) {
    return {{"type", "object"}, {"properties", properties}};
}

Json any_of(std::initializer_list<Json> options) {
    return {{"anyOf", std::vector<Json>(options)}};
}

Json with_one_of_keys(Json schema, std::initializer_list<const char*> keys) {
    for (const char* key : keys) schema["anyOf"].push_back({{"required", Json::array({key})}});
    return schema;
}

Json type_schema(const char* type) {
    return {{"type", type}};
}

Json names_schema(std::span<const std::string_view> names) {
    return {{"enum", std::vector<std::string>(names.begin(), names.end())}};
}

Json constant_schema(Quantity quantity, Range range) {
    Json number = number_schema(range);
    switch (quantity) {
        case Quantity::Number: break;
        case Quantity::Size: return any_of({number, list_schema(number, 2, 2)});
        case Quantity::Vector: return list_schema(number, 3, 3);
        case Quantity::Color:
            return any_of({list_schema(number, 3, 4), {{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{2}){3,4}$"}}});
    }
    return number;
}

Json map_schema(const Json& values) {
    return {{"type", "object"}, {"additionalProperties", values}};
}

Json parameter_schema(bool is_setting) {
    const Json value = any_of({constant_schema(Quantity::Size, {}), constant_schema(Quantity::Color, {})});
    const Json text = type_schema("string");
    if (is_setting) return any_of({value, text, with_one_of_keys(object_schema({{"parameter", text}}), {"parameter"})});
    const Json described = object_schema(
        {{"value", value}, {"min", number_schema({})}, {"max", number_schema({})}, {"label", text}, {"tip", text}});
    return any_of({value, with_one_of_keys(described, {"value"})});
}

/// Collects the schemas of values and tracks under "$defs", since many keys share each.
class SchemaWriter {
public:
    Json document() {
        Effect effect;
        Json schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "Mote preset"}};
        schema.update(record_schema(record(effect)));
        schema["properties"]["version"] = {{"const", format_version}, {"description", "Of the preset format."}};
        schema["required"] = Json::array({"version"});
        schema["$defs"] = definitions_;
        return schema;
    }

private:
    Json define(std::string_view kind, Quantity quantity, const Field& field, const Json& schema) {
        static constexpr std::array<std::string_view, 4> quantities = {"number", "size", "vector", "color"};
        const std::string name = fmt::format(
            "{}{}{}_of_{}_from_{}_to_{}", field.role == Role::NotRandom ? "fixed_" : "", kind,
            field.role == Role::Bindable ? "_or_parameter" : "",
            quantities[static_cast<std::size_t>(components(quantity) - 1)], field.range.min, field.range.max);
        definitions_[name] = schema;
        return {{"$ref", "#/$defs/" + name}};
    }

    Json value_schema(Quantity quantity, const Field& field) {
        Json constant = constant_schema(quantity, field.range);
        if (field.role == Role::NotRandom) return constant;
        const Json random = object_schema({{"min", constant},
                                           {"max", constant},
                                           {"below", constant_schema(quantity, non_negative)},
                                           {"above", constant_schema(quantity, non_negative)},
                                           {"palette", list_schema(constant, 1)},
                                           {"distribution", {{"type", "string"}, {"examples", distribution_names}}},
                                           {"linked", type_schema("boolean")},
                                           {"seed", type_schema("integer")}});
        Json schema = any_of({constant, with_one_of_keys(random, {"min", "max", "palette"})});
        const Json bound = object_schema({{"parameter", type_schema("string")}, {"times", constant}});
        if (field.role == Role::Bindable) schema["anyOf"].push_back(with_one_of_keys(bound, {"parameter"}));
        return define("value", quantity, field, schema);
    }

    Json track_schema(Quantity quantity, const Field& field) {
        const Json value = value_schema(quantity, field);
        const Json ease = names_schema(ease_names);
        const Json key = object_schema({{"t", number_schema(zero_to_one)},
                                        {"value", value},
                                        {"ease", ease},
                                        {"handles", constant_schema(Quantity::Size, any_handle)}});
        const Json changing = object_schema({{"start", value},
                                             {"end", value},
                                             {"ease", ease},
                                             {"keys", list_schema(key, 1)},
                                             {"linked", type_schema("boolean")}});
        return define("track", quantity, field, any_of({value, with_one_of_keys(changing, {"start", "end", "keys"})}));
    }

    Json field_schema(const Field& field) {
        const Json null = type_schema("null");
        const Json vector = constant_schema(Quantity::Vector, field.range);
        return std::visit(Overloaded{
                              [&](bool*) { return type_schema("boolean"); },
                              [&](Integer*) { return number_schema(field.range, "integer"); },
                              [&](double*) { return number_schema(field.range); },
                              [&](std::optional<Integer>*) {
                                  return any_of({number_schema(field.range, "integer"), null});
                              },
                              [&](std::optional<double>*) {
                                  return any_of({number_schema(field.range), null});
                              },
                              [&](glm::dvec2*) { return constant_schema(Quantity::Size, field.range); },
                              [&](glm::dvec3*) { return constant_schema(Quantity::Vector, field.range); },
                              [&](glm::dvec4*) { return constant_schema(Quantity::Color, field.range); },
                              [&](std::string*) { return type_schema("string"); },
                              [&](Value* value) { return value_schema(value->quantity, field); },
                              [&](Track* track) { return track_schema(track->quantity(), field); },
                              [&](Anchor*) {
                                  return any_of({vector, type_schema("string")});
                              },
                              [&](Points*) { return list_schema(vector, 2); },
                              [&](Parameters*) { return map_schema(parameter_schema(field.role == Role::Settings)); },
                              [&](Variants*) { return map_schema(type_schema("object")); },
                              [&](Bindings*) { return map_schema(type_schema("string")); },
                              [&](const Choice& value) { return names_schema(value.names); },
                              [&](const Record& value) { return record_schema(value); },
                              [&](const OptionalRecord& value) {
                                  value.set_present(true);
                                  Json schema = record_schema(value.record());
                                  schema["type"] = Json::array({"object", "null"});
                                  return schema;
                              },
                              [&](const List& value) { return list_schema(record_schema(value.append()), 0); },
                          },
                          field.value);
    }

    Json properties_of(const Record& record) {
        Json properties = Json::object();
        for (const Field& field : record.fields()) {
            const Json untouched = to_json(field);  // Before field_schema fills lists in to look inside them.
            Json& schema = properties[field.key] = field_schema(field);
            schema["description"] =
                field.unit.empty() ? std::string(field.tip) : fmt::format("{} ({})", field.tip, field.unit);
            if (!untouched.is_null()) schema["default"] = untouched;
        }
        return properties;
    }

    Json record_schema(const Record& record) {
        if (record.named != nullptr) return map_schema(type_schema("string"));
        if (!record.type) return object_schema(properties_of(record));
        const auto names = record.type->names;
        Json schema = object_schema({{"type", names_schema(names)}});
        if (record.make_custom) schema["properties"]["type"] = any_of({names_schema(names), type_schema("string")});
        for (std::size_t i = 0; i < names.size(); ++i) {
            record.type->set(i);
            Json condition = {{"properties", {{"type", {{"const", names[i]}}}}}};
            if (i > 0) condition["required"] = Json::array({"type"});
            schema["allOf"].push_back({{"if", condition}, {"then", {{"properties", properties_of(record)}}}});
        }
        return schema;
    }

    Json definitions_ = Json::object();
};

}  // namespace

std::string preset_schema() {
    return format_json(SchemaWriter().document());
}

}  // namespace mote
