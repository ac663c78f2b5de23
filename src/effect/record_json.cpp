#include "effect/record_json.h"

#include <fmt/core.h>

#include "effect/value_json.h"

namespace mote {
namespace {

void read_type(const JsonReader& in, const Record& record) {
    const auto names = record.type->names;
    const bool custom = record.make_custom && in.json().is_string() &&
                        std::ranges::find(names, in.json().get<std::string>()) == names.end();
    if (custom) {
        record.make_custom(in.json().get<std::string>());
    } else if (const auto index = in.name_among(names)) {
        record.type->set(*index);
    }
}

void read_list(const JsonReader& in, const List& items) {
    if (!in.is_list()) return;
    while (items.size() > 0) items.erase(items.size() - 1);
    for (std::size_t i = 0; i < in.json().size(); ++i) read_record(in.at(i), items.append());
}

void read_points(const JsonReader& in, Range range, Points& points) {
    if (!in.is_list(2)) return;
    points.assign(in.json().size(), glm::dvec3(0));
    for (std::size_t i = 0; i < points.size(); ++i) assign(points[i], in.at(i).constant(Quantity::Vector, range));
}

Json vector_json(const glm::dvec3& vector) {
    return to_json(Quantity::Vector, {vector, 0});
}

}  // namespace

void read_field(const JsonReader& in, const Field& field) {
    const bool null = in.json().is_null();
    std::visit(Overloaded{
                   [&](bool* value) { assign(*value, in.boolean()); },
                   [&](Integer* value) { assign(*value, in.integer(field.range)); },
                   [&](double* value) { assign(*value, in.number(field.range)); },
                   [&](std::optional<Integer>* value) { *value = null ? std::nullopt : in.integer(field.range); },
                   [&](std::optional<double>* value) { *value = null ? std::nullopt : in.number(field.range); },
                   [&](glm::dvec2* value) { assign(*value, in.constant(Quantity::Size, field.range)); },
                   [&](glm::dvec3* value) { assign(*value, in.constant(Quantity::Vector, field.range)); },
                   [&](glm::dvec4* value) { assign(*value, in.constant(Quantity::Color, field.range)); },
                   [&](std::string* value) {
                       assign(*value, in.text());
                       if (names_file(field)) std::ranges::replace(*value, '\\', '/');
                   },
                   [&](Value* value) { read_value(in, field, *value); },
                   [&](Track* value) { read_track(in, field, *value); },
                   [&](Anchor* value) {
                       *value = {};
                       if (in.json().is_string()) return assign(value->parameter, in.text());
                       assign(value->offset, in.constant(Quantity::Vector, field.range));
                   },
                   [&](Points* value) { read_points(in, field.range, *value); },
                   [&](Parameters* value) { read_parameters(in, *value = {}, field.role == Role::Settings); },
                   [&](Variants* value) { read_variants(in, *value = {}); },
                   [&](Bindings* value) { read_bindings(in, *value = {}); },
                   [&](const Choice& value) {
                       if (const auto index = in.name_among(value.names)) value.set(*index);
                   },
                   [&](const Record& value) { read_record(in, value); },
                   [&](const OptionalRecord& value) {
                       value.set_present(!null);
                       if (!null) read_record(in, value.record());
                   },
                   [&](const List& value) { read_list(in, value); },
               },
               field.value);
}

void read_record(const JsonReader& in, const Record& record, std::string_view also_known) {
    if (!in.is_object()) return;
    if (record.named != nullptr) {
        if (in.json().size() > longest_list) return in.fail(fmt::format("more than {} names", longest_list));
        *record.named = {};
        for (const auto& entry : in.json().items()) record.named->entries.push_back({entry.key(), ""});
    }
    std::vector<std::string_view> known;
    if (!also_known.empty()) known.push_back(also_known);
    if (record.type) {
        known.emplace_back("type");
        if (in.has("type")) read_type(in.at("type"), record);
    }
    for (const Field& field : record.fields()) {
        known.push_back(field.key);
        if (in.has(field.key)) read_field(in.at(field.key), field);
    }
    record.unknown() = in.unknown_keys(known, is_custom(record));
}

Json to_json(const Field& field) {
    return std::visit(
        Overloaded{
            []<class Plain>(Plain* value) { return Json(*value); },
            []<class Number>(std::optional<Number>* value) { return *value ? Json(**value) : Json(); },
            [](glm::dvec2* value) {
                return to_json(Quantity::Size, {*value, 0, 0});
            },
            [](glm::dvec3* value) { return vector_json(*value); },
            [](glm::dvec4* value) { return to_json(Quantity::Color, *value); },
            [](Value* value) { return to_json(*value); },
            [](Track* value) { return to_json(*value); },
            [](Anchor* value) {
                return value->parameter.empty() ? vector_json(value->offset) : Json(value->parameter);
            },
            [](Points* value) {
                Json json = Json::array();
                for (const glm::dvec3& point : *value) json.push_back(vector_json(point));
                return json;
            },
            [](Parameters* value) { return to_json(*value); },
            [](Variants* value) { return to_json(*value); },
            [](Bindings* value) { return to_json(*value); },
            [](const Choice& value) { return Json(value.names[value.get()]); },
            [](const Record& value) { return to_json(value); },
            [](const OptionalRecord& value) { return value.present() ? to_json(value.record()) : Json(); },
            [](const List& value) {
                Json json = Json::array();
                for (std::size_t i = 0; i < value.size(); ++i) json.push_back(to_json(value.at(i)));
                return json;
            },
        },
        field.value);
}

Json to_json(const Record& record) {
    Json json = Json::object();
    if (record.type) json["type"] = type_name(record);
    const Fields rows = record.fields();
    const Fields defaults = record.defaults();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (record.named != nullptr) json[rows[i].key] = to_json(rows[i]);
        if (same_value(rows[i], defaults[i])) continue;
        // The editor remembers settings that the file has no place for, so what is written is compared too.
        Json value = to_json(rows[i]);
        if (value != to_json(defaults[i])) json[rows[i].key] = std::move(value);
    }
    append_unknown(json, record.unknown());
    return json;
}

}  // namespace mote
