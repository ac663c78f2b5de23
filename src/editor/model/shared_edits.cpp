#include "editor/model/shared_edits.h"

#include <glm/glm.hpp>
#include "effect/record_json.h"
#include "effect/row_pointer.h"
#include "effect/variant_edits.h"

namespace mote {
namespace {

bool is_personal(std::string_view row) {
    return row == "/name" || row == "/seed" || row == "/group" || row == "/enabled";
}

/// Nothing if that emitter lacks it, as a sphere lacks a cone's angle.
std::optional<Field> row_of_emitter(Effect& effect, std::size_t emitter, const std::string& row) {
    const Result<FoundRow> found = find_row(effect, emitter_pointer(emitter) + row);
    return found && found->rest.empty() ? std::optional(found->field) : std::nullopt;
}

/// Whether each list item on the way to the row is of one type in both.
bool lies_in_like_items(const Json& first, const Json& second, const std::string& row) {
    Json::json_pointer way;
    for (const std::string& step : steps_of(row).value_or(std::vector<std::string>())) {
        const bool is_item = first.contains(way) && first[way].is_array();
        way /= step;
        const auto type_in = [&](const Json& json) {
            return json.contains(way / "type") ? json[way / "type"] : Json();
        };
        if (is_item && type_in(first) != type_in(second)) return false;
    }
    return true;
}

/// Typing one of a vector's numbers leaves each emitter its other two.
bool spread_components(const Field& before, const Field& after, const Field& other) {
    const auto copy = [](const auto& was, const auto& now, auto& to) { to = glm::mix(now, to, glm::equal(was, now)); };
    if (auto* const* vector = std::get_if<glm::dvec3*>(&after.value)) {
        copy(*std::get<glm::dvec3*>(before.value), **vector, *std::get<glm::dvec3*>(other.value));
        return true;
    }
    const auto constant = [](const Field& field) -> Value* {
        auto* const* track = std::get_if<Track*>(&field.value);
        auto* const* plain = std::get_if<Value*>(&field.value);
        Value* value = plain != nullptr                                 ? *plain
                       : track != nullptr && (*track)->keys.size() == 1 ? &(*track)->keys[0].value
                                                                        : nullptr;
        return value != nullptr && value->quantity == Quantity::Vector && value->form == Value::Form::Constant
                   ? value
                   : nullptr;
    };
    const Value* was = constant(before);
    const Value* now = constant(after);
    Value* to = constant(other);
    if (was == nullptr || now == nullptr || to == nullptr || was->parameter != now->parameter) return false;
    copy(was->min, now->min, to->min);
    to->max = to->min;
    return true;
}

void spread_row(const Field& before, const Field& after, const Field& other) {
    if (after.value.index() != other.value.index() || spread_components(before, after, other)) return;
    const auto* list = std::get_if<List>(&after.value);
    if (list == nullptr || same_value(before, other)) return copy_row(after, other);
    // A list of its own is never replaced, only added to.
    if (list->size() != std::get<List>(before.value).size() + 1) return;
    Diagnostics told_at_reading;
    read_record(JsonReader(to_json(list->at(list->size() - 1)), "", told_at_reading),
                std::get<List>(other.value).append());
}

}  // namespace

void spread_edit(Effect& effect, Effect before, std::size_t leader, std::span<const std::size_t> others) {
    const auto spread = [&](const std::string& row, const Field& was, const Field& now) {
        for (const std::size_t other : others) {
            const std::optional<Field> own = row_of_emitter(effect, other, row);
            const std::optional<Field> own_before = row_of_emitter(before, other, row);
            if (other != leader && !is_personal(row) && own && own_before && same_value(*own, *own_before) &&
                lies_in_like_items(to_json(record(before.emitters[leader])), to_json(record(before.emitters[other])),
                                   row))
                spread_row(was, now, *own);
        }
    };
    for_each_difference(record(before.emitters[leader]), record(effect.emitters[leader]), spread);
}

std::set<std::string> differing_rows(Effect& effect, std::size_t leader, std::span<const std::size_t> others) {
    std::set<std::string> rows;
    const auto note = [&](const std::string& row, const Field& /*own*/, const Field& /*other*/) {
        if (!is_personal(row)) rows.insert(emitter_pointer(leader) + row);
    };
    for (const std::size_t other : others) {
        if (other != leader) for_each_difference(record(effect.emitters[leader]), record(effect.emitters[other]), note);
    }
    return rows;
}

void make_alike(Effect& effect, const std::string& pointer, std::span<const std::size_t> others) {
    const std::size_t leader = emitter_of(effect, pointer).value_or(0);
    const std::string row = pointer.substr(emitter_pointer(leader).size());
    for (const std::size_t other : others) {
        const std::optional<Field> from = row_of_emitter(effect, leader, row);
        const std::optional<Field> to = row_of_emitter(effect, other, row);
        if (other != leader && from && to) copy_row(*from, *to);
    }
}

}  // namespace mote
