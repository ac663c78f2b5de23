#include "editor/model/borrowing.h"

#include <algorithm>
#include <map>

#include "editor/model/edits.h"
#include "editor/model/parameter_uses.h"
#include "editor/model/references.h"
#include "effect/json.h"

namespace mote {
namespace {

constexpr const char* context_key = "$from";

class Borrower {
public:
    Borrower(Effect& effect, Effect source) : effect_(effect), source_(std::move(source)) {}

    /// The emitter as it must be in the effect, which gets what it needs.
    Emitter adapt(std::size_t index) {
        Emitter emitter = source_.emitters[index];
        if (emitter.collision && effect_.world.colliders.empty()) effect_.world.colliders = source_.world.colliders;
        for (const std::string& name : names_used(record(emitter)))
            redirect_parameter(record(emitter), name, bring_parameter(name, names_used(record(emitter))));
        for (EventRule& rule : emitter.events) {
            rule.emit = bring_child(rule.emit);
            rule.play = bring_played(rule.play);
        }
        return emitter;
    }

    /// Adds an adapted emitter at the end, with its bindings.
    std::size_t add(Emitter emitter, std::size_t index) {
        Effect bound = source_;
        for (Binding& binding : bound.bindings) {
            if (part_at(source_, binding.pointer) == PartRef{.index = index})
                binding.parameter = bring_parameter(binding.parameter, {});
        }
        bound.variants.clear();
        const std::size_t place = add_emitter(effect_, std::move(emitter));
        copy_references(bound, {.index = index}, effect_, {.index = place});
        return place;
    }

private:
    /// The effect's own parameter serves if it is of the same kind. Returns its name, which is not another of `used`.
    std::string bring_parameter(const std::string& name, const std::set<std::string>& used) {
        const int index = find_parameter(source_.parameters, name);
        if (index < 0) return name;
        Parameter wanted = source_.parameters[static_cast<std::size_t>(index)];

        for (int number = 2;; ++number) {
            const int found = find_parameter(effect_.parameters, wanted.name);
            const bool is_spare = wanted.name == name || !used.contains(wanted.name);
            if (found < 0 && is_spare && !names_used(record(effect_)).contains(wanted.name)) {
                effect_.parameters.push_back(wanted);
                break;
            }
            if (found >= 0 && is_spare &&
                effect_.parameters[static_cast<std::size_t>(found)].quantity == wanted.quantity)
                break;
            wanted.name = name + std::to_string(number);
        }
        return wanted.name;
    }

    std::string bring_played(const std::string& name) {
        const NestedEffect* wanted = named(source_.effects, name);
        if (wanted == nullptr) return "";
        NestedEffect nested = *wanted;
        nested.group.clear();
        for (Parameter& setting : nested.parameters) setting.follows = bring_parameter(setting.follows, {});
        if (std::ranges::count(effect_.effects, nested) > 0) return name;
        nested.name = unused_name(effect_.effects, name);
        nested.id = new_part_id();
        return effect_.effects.emplace_back(std::move(nested)).name;
    }

    /// The effect's own emitter serves only if it is the very same.
    std::string bring_child(const std::string& name) {
        const int index = find_emitter(source_, name);
        if (index < 0) return "";
        if (!children_.contains(name)) {
            Emitter child = adapt(static_cast<std::size_t>(index));
            const bool is_there = std::ranges::count(effect_.emitters, child) > 0;
            children_[name] =
                is_there ? name : effect_.emitters[add(std::move(child), static_cast<std::size_t>(index))].name;
        }
        return children_[name];
    }

    Effect& effect_;
    Effect source_;
    std::map<std::string, std::string> children_;  ///< Their names in the effect.
};

/// Takes what `copy_emitter` or `copy_section` added out of the JSON. Empty if another program wrote it.
Json take_context(Json& json) {
    Json context = json.contains(context_key) && json[context_key].is_object() ? json[context_key] : Json::object();
    if (json.is_object()) json.erase(context_key);
    return context;
}

Path folder_in(const Json& context, const Path& otherwise) {
    return context.contains("folder") && context["folder"].is_string() ? path_from(context["folder"].get<std::string>())
                                                                       : otherwise;
}

}  // namespace

std::size_t borrow_emitter(Effect& effect, const Effect& source, std::size_t index, std::optional<std::size_t> after) {
    if (!after && !effect.emitters.empty()) after = effect.emitters.size() - 1;
    const std::size_t place = after ? *after + 1 : 0;
    Borrower borrower(effect, source);
    borrower.add(borrower.adapt(index), index);
    std::rotate(effect.emitters.begin() + static_cast<std::ptrdiff_t>(place), effect.emitters.end() - 1,
                effect.emitters.end());
    return place;
}

std::string copy_emitter(const Effect& effect, std::size_t index, const Path& folder) {
    Effect needs;
    borrow_emitter(needs, effect, index);
    Emitter emitter = effect.emitters[index];
    emitter.group.clear();
    Json json = Json::parse(write_emitter(emitter));
    needs.emitters.erase(needs.emitters.begin());
    json[context_key] = {{"folder", text_of(real_path(folder))}, {"needs", Json::parse(write_preset(needs))}};
    return format_json(json);
}

Result<std::size_t> paste_emitter(Effect& effect, const Path& folder, std::string_view text,
                                  std::optional<std::size_t> after) {
    auto json = parse_json(text);
    if (!json) return failure(json.error().message);
    Json context = take_context(*json);
    Diagnostics diagnostics;
    const std::optional<Emitter> emitter = read_emitter(json->dump(), diagnostics);
    if (!emitter) return failure(diagnostics.first_error()->message);
    if (*emitter == Emitter{.unknown = emitter->unknown}) return failure("it has none of an emitter's keys");
    if (!context.contains("needs") || !context["needs"].is_object()) return add_emitter(effect, *emitter, after);

    Json& emitters = context["needs"]["emitters"];
    if (!emitters.is_array()) emitters = Json::array();
    emitters.push_back(*json);
    std::optional<Effect> source = read_preset(context["needs"].dump(), diagnostics);
    if (!source) return failure(diagnostics.first_error()->message);
    relocate(*source, folder_in(context, folder), folder);
    return borrow_emitter(effect, *source, source->emitters.size() - 1, after);
}

std::string copy_emitters(const Effect& effect, std::span<const std::size_t> places, const Path& folder) {
    Json list = Json::array();
    for (const std::size_t place : places) {
        const auto brings_it = [&](std::size_t other) {
            return other != place &&
                   std::ranges::count(branch_of(effect, {.index = other}), PartRef{.index = place}) > 0;
        };
        if (std::ranges::none_of(places, brings_it)) list.push_back(json_of(copy_emitter(effect, place, folder)));
    }
    return format_json(list.size() == 1 ? list[0] : list);
}

Result<std::vector<std::size_t>> paste_emitters(Effect& effect, const Path& folder, std::string_view text,
                                                std::optional<std::size_t> after) {
    const auto json = parse_json(text);
    if (!json) return failure(json.error().message);
    if (json->is_array() && json->size() > longest_list) return failure("its list is too long");
    Effect pasted = effect;
    std::vector<std::size_t> places;
    for (const Json& item : json->is_array() && !json->empty() ? *json : Json::array({*json})) {
        const Result<std::size_t> place = paste_emitter(pasted, folder, item.dump(), after);
        if (!place) return failure(place.error());
        after = places.emplace_back(*place);
    }
    effect = std::move(pasted);
    return places;
}

std::string copy_section(std::span<const Field> rows, const Path& folder) {
    Json json = Json::parse(write_fields(rows));
    json[context_key] = {{"folder", text_of(real_path(folder))}};
    return format_json(json);
}

std::size_t paste_section(std::string_view text, std::span<const Field> rows, const Path& folder,
                          Diagnostics& diagnostics) {
    const std::size_t count = read_fields(text, rows, diagnostics);
    auto json = parse_json(text);
    if (!json) return count;
    Fields pasted;
    std::ranges::copy_if(rows, std::back_inserter(pasted), [&](const Field& row) { return json->contains(row.key); });
    relocate({[&pasted] { return pasted; }, {}, {}}, folder_in(take_context(*json), folder), folder);
    return count;
}

}  // namespace mote
