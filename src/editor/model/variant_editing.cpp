#include "editor/model/variant_editing.h"

#include "editor/model/references.h"
#include "effect/json.h"
#include "effect/variant_edits.h"
#include "effect/variants.h"

#include <algorithm>

namespace mote {
namespace {

bool has_same_structure(const Effect& a, const Effect& b) {
    const std::vector<PartRef> parts = all_parts(a);
    const auto is_same = [&](PartRef part) {
        return id_of(a, part).number == id_of(b, part).number && name_of(a, part) == name_of(b, part) &&
               group_of(a, part) == group_of(b, part);
    };
    return parts == all_parts(b) && std::ranges::all_of(parts, is_same) &&
           names_of(a.parameters) == names_of(b.parameters) && a.bindings == b.bindings && a.variants == b.variants;
}

/// Gives `draft` the effect's values wherever it has the variant's.
void take_back_overrides(Effect& effect, Effect& shown, Effect& draft) {
    for_each_difference(effect, shown, [&](const std::string& pointer, const Field& own, const Field& overridden) {
        const std::optional<std::string> followed = follow_pointer(shown, draft, pointer, Moves::OfParts);
        if (const Result<FoundRow> row = find_row(draft, followed.value_or(""));
            row && row->rest.empty() && row->pointer != "/parameters" &&
            row->field.value.index() == own.value.index()) {
            if (same_value(row->field, overridden)) copy_row(own, row->field);
        }
    });
    for (std::size_t i = 0; i < draft.parameters.size(); ++i) {
        Parameter& parameter = draft.parameters[i];
        // One that has been renamed is still in its place.
        const bool same_count = draft.parameters.size() == effect.parameters.size();
        const Parameter* own = same_count ? &effect.parameters[i] : named(effect.parameters, parameter.name);
        if (own == nullptr) continue;
        const std::string name = parameter.name;
        parameter = *own;
        parameter.name = name;
    }
}

std::string numbered_pointer(Effect& shown, const std::string& pointer) {
    const Result<FoundRow> row = find_row(shown, pointer);
    if (!row) return pointer;
    const bool is_a_parameter = std::holds_alternative<Parameters*>(row->field.value) && !row->rest.empty();
    return is_a_parameter ? row->pointer + pointer_step(row->rest[0]) : row->pointer;
}

}  // namespace

Effect edited_under_variant(Effect effect, const std::string& variant, Effect shown, Effect draft) {
    if (has_same_structure(shown, draft)) {
        change_variant(effect, variant, std::move(shown), std::move(draft));
        return effect;
    }
    take_back_overrides(effect, shown, draft);
    follow_references(std::move(effect), draft);
    return draft;
}

void revert_overrides(Effect& effect, const std::string& variant, const std::string& pointer) {
    EffectVariant* own = named(effect.variants, variant);
    if (own == nullptr) return;
    Effect shown = with_variant(effect, variant);
    std::erase_if(own->overrides, [&](const Override& change) {
        const std::string row = numbered_pointer(shown, change.pointer);
        return lies_within(row, pointer) || lies_within(pointer, row);
    });
}

std::vector<std::string> overridden_rows(Effect shown, const std::string& variant) {
    std::vector<std::string> rows;
    if (const EffectVariant* own = named(shown.variants, variant)) {
        for (const Override& change : own->overrides) rows.push_back(numbered_pointer(shown, change.pointer));
    }
    return rows;
}

}  // namespace mote
