#include "editor/model/references.h"

#include "effect/bindings.h"
#include "effect/record_json.h"

#include <algorithm>
#include <charconv>

namespace mote {
namespace {

std::string joined(std::span<const std::string> steps) {
    std::string pointer;
    for (const std::string& step : steps) pointer += pointer_step(step);
    return pointer;
}

std::optional<Json> list_at(Effect& effect, std::span<const std::string> steps) {
    const Result<FoundRow> row = find_row(effect, joined(steps));
    return row && row->rest.empty() && std::holds_alternative<List>(row->field.value)
               ? std::optional(to_json(row->field))
               : std::nullopt;
}

/// An edit changes an item, or else adds, removes or swaps some, and never does both.
std::optional<std::size_t> follow_item(const Json& before, const Json& after, std::size_t index) {
    if (index >= before.size() || (index < after.size() && before[index] == after[index])) return index;
    const bool is_rearranged =
        before.size() != after.size() || std::is_permutation(before.begin(), before.end(), after.begin());
    if (!is_rearranged) return index;
    const auto found = std::find(after.begin(), after.end(), before[index]);
    return found != after.end() ? std::optional(static_cast<std::size_t>(found - after.begin())) : std::nullopt;
}

bool is_a_row(Effect& effect, const std::string& pointer) {
    const Result<FoundRow> row = find_row(effect, pointer);
    if (row && row->pointer == "/parameters" && !row->rest.empty())
        return find_parameter(effect.parameters, row->rest[0]) >= 0;
    return row && row->rest.empty();
}

/// The pointer, with another part in the place of its own.
std::string with_part_name(const std::string& pointer, const std::string& name) {
    std::vector<std::string> steps = steps_of(pointer).value_or(std::vector<std::string>(2));
    steps[1] = name;
    return joined(steps);
}

}  // namespace

std::optional<std::string> follow_pointer(Effect& before, Effect& after, const std::string& pointer, Moves moves) {
    const std::vector<std::string> old = steps_of(pointer).value_or(std::vector<std::string>());
    std::vector<std::string> steps = old;
    const std::optional<PartRef> part = part_at(before, pointer);
    if (part) {
        const std::optional<PartRef> now = find_part(after, id_of(before, *part));
        if (!now) return std::nullopt;
        if (*now != *part || name_of(after, *now) != name_of(before, *part)) steps[1] = name_of(after, *now);
    }
    for (std::size_t i = part ? 3 : 1; moves == Moves::OfAllItems && i < steps.size(); ++i) {
        std::size_t index = 0;
        if (std::from_chars(old[i].data(), old[i].data() + old[i].size(), index).ec != std::errc()) continue;
        const std::optional<Json> first = list_at(before, std::span(old).first(i));
        const std::optional<Json> second = list_at(after, std::span(steps).first(i));
        const std::optional<std::size_t> moved = first && second ? follow_item(*first, *second, index) : index;
        if (!moved) return std::nullopt;
        steps[i] = std::to_string(*moved);
    }
    const std::string followed = joined(steps);
    return moves == Moves::OfAllItems && is_a_row(before, pointer) && !is_a_row(after, followed)
               ? std::nullopt
               : std::optional(followed);
}

void follow_references(Effect before, Effect& after, Moves moves) {
    Bindings bindings;
    for (const Binding& binding : Bindings(after.bindings)) {
        const bool is_old = std::ranges::count(before.bindings, binding.pointer, &Binding::pointer) > 0;
        const std::optional<std::string> pointer =
            is_old ? follow_pointer(before, after, binding.pointer, moves) : binding.pointer;
        if (pointer && find_parameter(after.parameters, binding.parameter) >= 0)
            bindings.push_back({*pointer, binding.parameter});
    }
    after.bindings = std::move(bindings);

    for (EffectVariant& variant : after.variants) {
        const EffectVariant* earlier = named(before.variants, variant.name);
        std::vector<Override> overrides;
        for (const Override& change : variant.overrides) {
            const auto holds_it = [&](const Override& other) {
                return &other != &change && lies_within(change.pointer, other.pointer);
            };
            // Within a list that the variant replaces, the numbers are those of its own items.
            const Moves own = std::ranges::any_of(variant.overrides, holds_it) ? Moves::OfParts : moves;
            const bool is_old = earlier != nullptr && std::ranges::count(earlier->overrides, change) > 0;
            if (const std::optional<std::string> pointer =
                    is_old ? follow_pointer(before, after, change.pointer, own) : change.pointer)
                overrides.push_back({*pointer, change.json});
        }
        variant.overrides = std::move(overrides);
    }
}

void copy_references(const Effect& from, PartRef part, Effect& to, PartRef copy) {
    const std::string name = name_of(to, copy);
    for (const Binding& binding : Bindings(from.bindings)) {
        if (part_at(from, binding.pointer) == part && find_parameter(to.parameters, binding.parameter) >= 0)
            to.bindings.push_back({with_part_name(binding.pointer, name), binding.parameter});
    }
    for (const EffectVariant& variant : Variants(from.variants)) {
        EffectVariant* own = named(to.variants, variant.name);
        for (const Override& change : variant.overrides) {
            if (own != nullptr && part_at(from, change.pointer) == part)
                own->overrides.push_back({with_part_name(change.pointer, name), change.json});
        }
    }
}

}  // namespace mote
