#include "effect/variants.h"

#include "effect/record_json.h"
#include "effect/row_pointer.h"
#include "effect/validate.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {
namespace {

void make_override(Effect& effect, const Override& change, Diagnostics& diagnostics) {
    const Result<FoundRow> row = find_row(effect, change.pointer, Absent::IsMade);
    if (!row) return diagnostics.error(change.pointer, row.error());
    if (row->pointer == "/variants") return diagnostics.error(change.pointer, "a variant cannot change the variants");
    Json json = row->rest.empty() ? Json() : to_json(row->field);
    if (const Result<void> set = set_at(json, row->rest, json_of(change.json), row->named_pointer); !set)
        return diagnostics.error(change.pointer, set.error());
    if (const auto* whole = std::get_if<Record>(&row->field.value)) reset(*whole);
    read_field(JsonReader(json, row->pointer, diagnostics), row->field);
}

}  // namespace

std::optional<Effect> with_variant(Effect effect, std::string_view name, Diagnostics& diagnostics) {
    if (name.empty()) return effect;
    const EffectVariant* variant = named(effect.variants, name);
    if (variant == nullptr) {
        diagnostics.error("/variants", fmt::format("no variant is named \"{}\"{}", name,
                                                   suggestion(name, names_of(effect.variants))));
        return std::nullopt;
    }
    const std::string pointer = "/variants" + pointer_step(name);
    Diagnostics found;
    for (const Override& change : std::vector(variant->overrides)) make_override(effect, change, found);
    if (!found.has_errors()) validate(effect, found);
    diagnostics.add_news_within(pointer, found);
    return found.has_errors() ? std::nullopt : std::optional(std::move(effect));
}

Effect with_variant(const Effect& effect, std::string_view name) {
    Diagnostics told_at_reading;
    return with_variant(effect, name, told_at_reading).value_or(effect);
}

std::vector<Effect> all_versions(const Effect& effect) {
    std::vector<Effect> versions{effect};
    for (const EffectVariant& variant : effect.variants) versions.push_back(with_variant(effect, variant.name));
    return versions;
}

void check_variants(const Effect& effect, Diagnostics& diagnostics) {
    for (const EffectVariant& variant : effect.variants) {
        if (variant.name.empty()) diagnostics.error("/variants", "a variant needs a name");
        with_variant(effect, variant.name, diagnostics);
    }
}

}  // namespace mote
