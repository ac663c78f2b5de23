#include "effect/row_pointer.h"

#include "effect/json.h"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>

namespace mote {
namespace {

std::vector<std::string_view> part_names(const Effect& effect, std::string_view list) {
    if (list == "emitters") return names_of(effect.emitters);
    return list == "effects" ? names_of(effect.effects) : names_of(effect.groups);
}

/// The record that a row is, or the item of it that the next step takes. Nothing if the way ends at the row.
Result<std::optional<Record>> enter(const Effect& effect, FoundRow& row, Absent absent) {
    if (const auto* inner = std::get_if<Record>(&row.field.value)) return *inner;
    if (const auto* optional = std::get_if<OptionalRecord>(&row.field.value)) {
        if (absent == Absent::IsMade && !optional->present()) optional->set_present(true);
        return optional->present() ? std::optional(optional->record()) : std::nullopt;
    }
    const auto* list = std::get_if<List>(&row.field.value);
    if (list == nullptr) return std::nullopt;
    const bool by_name = row.field.role == Role::Parts;
    const std::vector<std::string_view> names =
        by_name ? part_names(effect, row.field.key) : std::vector<std::string_view>();
    const std::string step = row.rest[0];
    auto index = static_cast<std::size_t>(std::ranges::find(names, step) - names.begin());
    const char* end = step.data() + step.size();
    if (index == names.size() && (step.empty() || std::from_chars(step.data(), end, index).ptr != end))
        index = SIZE_MAX;
    if (index >= list->size() && row.rest.size() > 1)
        return failure(fmt::format("{} has no \"{}\"{}", row.named_pointer, step, suggestion(step, names)));
    if (row.rest.size() == 1) {
        if (index < list->size()) row.rest[0] = std::to_string(index);
        return std::nullopt;
    }
    row.pointer += "/" + std::to_string(index);
    row.named_pointer += pointer_step(by_name ? names[index] : step);
    row.rest.erase(row.rest.begin());
    return list->at(index);
}

}  // namespace

Result<FoundRow> find_row(Effect& effect, std::string_view pointer, Absent optional) {
    std::optional<std::vector<std::string>> steps = steps_of(pointer);
    if (!steps || steps->empty()) return failure("not a JSON pointer, such as /emitters/smoke/life");
    FoundRow row{};
    row.field.value = record(effect);
    row.rest = *std::move(steps);
    while (!row.rest.empty()) {
        FoundRow deeper = row;
        const Result<std::optional<Record>> inner = enter(effect, deeper, optional);
        if (!inner) return failure(inner.error());
        const std::optional<Record>& entered = *inner;
        if (!entered) return deeper;
        const Fields rows = entered->fields();
        const auto found = std::ranges::find(rows, deeper.rest[0], &Field::key);
        if (found == rows.end()) {
            // A type, a custom stage's setting or a new texture is no row, and is set through the JSON around it.
            if (deeper.rest.size() < row.rest.size())
                row.rest[0] = deeper.pointer.substr(deeper.pointer.rfind('/') + 1);
            return row;
        }
        deeper.parent_key = row.field.key;
        deeper.field = *found;
        deeper.pointer += pointer_step(deeper.rest[0]);
        deeper.named_pointer += pointer_step(deeper.rest[0]);
        deeper.rest.erase(deeper.rest.begin());
        row = std::move(deeper);
    }
    return row;
}

}  // namespace mote
