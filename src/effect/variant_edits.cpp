#include "effect/variant_edits.h"

#include "effect/record_json.h"
#include "effect/value_json.h"
#include "effect/variants.h"

#include <algorithm>

namespace mote {
namespace {

/// Whether they have the same rows.
bool are_alike(const Record& a, const Record& b) {
    return a.named == nullptr && (!a.type || type_name(a) == type_name(b)) && a.unknown() == b.unknown();
}

std::string name_in(const Record& part) {
    return *std::get<std::string*>(part.fields()[0].value);
}

void compare(const Record& a, const Record& b, const std::string& pointer, const DifferenceVisitor& visit);

/// False if the lists can only be told apart whole.
bool compare_lists(const List& a, const List& b, bool by_name, const std::string& pointer,
                   const DifferenceVisitor& visit) {
    if (by_name) {
        std::map<std::string, std::size_t> places;
        for (std::size_t i = 0; i < b.size(); ++i) places[name_in(b.at(i))] = i;
        for (std::size_t i = 0; i < a.size(); ++i) {
            if (const auto found = places.find(name_in(a.at(i))); found != places.end())
                compare(a.at(i), b.at(found->second), pointer + pointer_step(found->first), visit);
        }
        return true;
    }
    bool alike = a.size() == b.size();
    for (std::size_t i = 0; alike && i < a.size(); ++i) alike = are_alike(a.at(i), b.at(i));
    for (std::size_t i = 0; alike && i < a.size(); ++i)
        compare(a.at(i), b.at(i), pointer + "/" + std::to_string(i), visit);
    return alike;
}

std::optional<Record> record_in(const Field& field) {
    if (const auto* inner = std::get_if<Record>(&field.value)) return *inner;
    const auto* optional = std::get_if<OptionalRecord>(&field.value);
    return optional != nullptr && optional->present() ? std::optional(optional->record()) : std::nullopt;
}

void compare(const Record& a, const Record& b, const std::string& pointer, const DifferenceVisitor& visit) {
    const Fields firsts = a.fields();
    const Fields seconds = b.fields();
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        const Field& first = firsts[i];
        const Field& second = seconds[i];
        if (first.key == "variants" || same_value(first, second)) continue;
        const std::string here = pointer + pointer_step(first.key);
        const auto* list = std::get_if<List>(&first.value);
        if (list != nullptr &&
            compare_lists(*list, std::get<List>(second.value), first.role == Role::Parts, here, visit))
            continue;
        const std::optional<Record> one = record_in(first);
        const std::optional<Record> other = record_in(second);
        one&& other&& are_alike(*one, *other) ? compare(*one, *other, here, visit) : visit(here, first, second);
    }
}

std::optional<Json> json_at(Effect& effect, const std::string& pointer) {
    const Result<FoundRow> row = find_row(effect, pointer);
    if (!row) return std::nullopt;
    const Json whole = to_json(row->field);
    Json::json_pointer rest;
    for (const std::string& step : row->rest) rest /= step;
    return whole.contains(rest) ? std::optional(whole[rest]) : std::nullopt;
}

/// However an override spells it.
std::string spelt_by_name(Effect& effect, const std::string& pointer) {
    const Result<FoundRow> row = find_row(effect, pointer);
    std::string spelt = row ? row->named_pointer : pointer;
    for (std::size_t i = 0; row && i < row->rest.size(); ++i) spelt += pointer_step(row->rest[i]);
    return spelt;
}

class VariantWriter {
public:
    VariantWriter(Effect& effect, std::vector<Override>& overrides, Effect& wanted)
        : effect_(effect), overrides_(overrides), wanted_(wanted) {}

    void write(std::string pointer) {
        for (const Override& change : overrides_) {
            if (const std::string outer = spelt_by_name(wanted_, change.pointer); lies_within(pointer, outer))
                pointer = outer;
        }
        std::erase_if(overrides_, [&](const Override& change) {
            return lies_within(spelt_by_name(wanted_, change.pointer), pointer);
        });
        if (const std::optional<Json> json = json_at(wanted_, pointer); json && json != json_at(effect_, pointer))
            overrides_.push_back({pointer, format_json_line(*json)});
    }

    /// One at a time, so that those which are not changed go on following the effect's.
    void write_parameters(const std::string& pointer, const Parameters& shown, const Parameters& wanted) {
        if (names_of(shown) != names_of(wanted)) return write(pointer);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (shown[i] != wanted[i]) write(pointer + pointer_step(wanted[i].name));
        }
    }

private:
    Effect& effect_;
    std::vector<Override>& overrides_;
    Effect& wanted_;
};

}  // namespace

void for_each_difference(Effect& first, Effect& second, const DifferenceVisitor& visit) {
    compare(record(first), record(second), "", visit);
}

void for_each_difference(const Record& first, const Record& second, const DifferenceVisitor& visit) {
    compare(first, second, "", visit);
}

void copy_row(const Field& from, const Field& to) {
    if (const auto* whole = std::get_if<Record>(&to.value)) reset(*whole);
    Diagnostics told_at_reading;
    read_field(JsonReader(to_json(from), "", told_at_reading), to);
}

void change_variant(Effect& effect, std::string_view name, Effect shown, Effect wanted) {
    EffectVariant* variant = named(effect.variants, name);
    if (variant == nullptr) return;
    VariantWriter writer(effect, variant->overrides, wanted);
    for_each_difference(shown, wanted, [&](const std::string& pointer, const Field& before, const Field& after) {
        auto* const* parameters = std::get_if<Parameters*>(&before.value);
        parameters != nullptr ? writer.write_parameters(pointer, **parameters, *std::get<Parameters*>(after.value))
                              : writer.write(pointer);
    });
}

void change_with_variants(Effect& effect, const std::function<void(Effect&)>& change) {
    const Effect before = effect;
    change(effect);
    for (const EffectVariant& variant : before.variants) {
        Effect wanted = with_variant(before, variant.name);
        change(wanted);
        // Old overrides may no longer be valid, as when they use a parameter that has been renamed.
        Diagnostics invalid;
        const std::optional<Effect> shown = with_variant(effect, variant.name, invalid);
        if (!shown) named(effect.variants, variant.name)->overrides.clear();
        change_variant(effect, variant.name, shown.value_or(effect), std::move(wanted));
    }
}

}  // namespace mote
