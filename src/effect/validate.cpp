#include "effect/validate.h"
#include "effect/bindings.h"
#include "effect/groups.h"
#include "effect/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace mote {
namespace {

constexpr std::size_t most_keys = 20000;
constexpr std::size_t most_code = 200000;
constexpr double most_prewarm_steps = 200000;

/// A depth-first walk along events.
class EventWalk {
public:
    EventWalk(const Effect& effect, Diagnostics& diagnostics) : effect_(effect), diagnostics_(diagnostics) {
        for (std::size_t i = effect.emitters.size(); i-- > 0;) visit(i);
    }

    [[nodiscard]] std::vector<std::size_t> parents_first() const { return {finished_.rbegin(), finished_.rend()}; }

private:
    void visit(std::size_t index) {
        if (std::ranges::count(finished_, index) > 0) return;
        const Emitter& emitter = effect_.emitters[index];
        chain_.push_back(emitter.name);
        for (std::size_t rule = 0; rule < emitter.events.size(); ++rule) {
            const std::string& child = emitter.events[rule].emit;
            const auto earlier = std::ranges::find(chain_, child);
            if (earlier != chain_.end()) {
                diagnostics_.error(
                    fmt::format("{}/events/{}/emit", emitter_pointer(index), rule),
                    fmt::format("events form a cycle: {} -> {}", fmt::join(earlier, chain_.end(), " -> "), child));
            } else if (const int found = find_emitter(effect_, child); found >= 0) {
                visit(static_cast<std::size_t>(found));
            }
        }
        chain_.pop_back();
        finished_.push_back(index);
    }

    const Effect& effect_;
    Diagnostics& diagnostics_;
    std::vector<std::string_view> chain_;
    std::vector<std::size_t> finished_;
};

void check_parameter(const Effect& effect, const std::string& name, std::initializer_list<Quantity> allowed,
                     const std::string& pointer, Diagnostics& diagnostics) {
    static constexpr std::array<std::string_view, 4> kinds = {"a number", "a pair", "a vector", "a colour"};
    if (name.empty()) return;
    const int index = find_parameter(effect.parameters, name);
    if (index < 0) {
        return diagnostics.error(pointer, fmt::format("no parameter is named \"{}\"{}", name,
                                                      suggestion(name, names_of(effect.parameters))));
    }
    const Quantity quantity = effect.parameters[static_cast<std::size_t>(index)].quantity;
    if (std::ranges::count(allowed, quantity) > 0) return;
    diagnostics.error(pointer, fmt::format("the parameter \"{}\" is {}, which cannot be used here", name,
                                           kinds[static_cast<std::size_t>(components(quantity) - 1)]));
}

void check_name(const Field& field, std::span<const std::string_view> names, std::string_view noun,
                const std::string& pointer, Diagnostics& diagnostics) {
    const std::string& name = *std::get<std::string*>(field.value);
    if (name.empty() || std::ranges::count(names, name) > 0) return;
    diagnostics.error(pointer, fmt::format("no {} is named \"{}\"{}", noun, name, suggestion(name, names)));
}

void check_field(const Effect& effect, const Field& field, const std::string& pointer, Diagnostics& diagnostics) {
    if (const auto* anchor = std::get_if<Anchor*>(&field.value)) {
        check_parameter(effect, (*anchor)->parameter, {Quantity::Vector, Quantity::Size}, pointer, diagnostics);
    } else if (field.role == Role::Bindable) {
        const Track& track = *std::get<Track*>(field.value);
        const Quantity other = track.quantity() == Quantity::Color ? Quantity::Vector : track.quantity();
        for (const TrackKey& key : track.keys)
            check_parameter(effect, key.value.parameter, {Quantity::Number, track.quantity(), other}, pointer,
                            diagnostics);
    } else if (const auto* files = std::get_if<Record>(&field.value); files != nullptr && files->named != nullptr) {
        for (const NamedFiles::Entry& entry : files->named->entries) {
            if (std::ranges::count(files->named->entries, entry.name, &NamedFiles::Entry::name) > 1)
                diagnostics.error(pointer, "each texture needs a name of its own");
        }
    } else if (field.role == Role::Direction) {
        const glm::dvec3& v = *std::get<glm::dvec3*>(field.value);
        if (v.x * v.x + v.y * v.y + v.z * v.z < 1e-24) diagnostics.error(pointer, "a direction cannot be zero");
    } else if (field.role == Role::ParameterName) {
        const Quantity other = field.takes == Quantity::Color ? Quantity::Vector : field.takes;
        check_parameter(effect, *std::get<std::string*>(field.value), {Quantity::Number, field.takes, other}, pointer,
                        diagnostics);
    } else if (field.role == Role::EmitterName) {
        check_name(field, names_of(effect.emitters), "emitter", pointer, diagnostics);
    } else if (field.role == Role::EffectName) {
        check_name(field, names_of(effect.effects), "nested effect", pointer, diagnostics);
    } else if (field.role == Role::GroupName) {
        check_name(field, names_of(effect.groups), "group", pointer, diagnostics);
    } else if (field.role == Role::Settings) {
        for (const Parameter& setting : *std::get<Parameters*>(field.value))
            check_parameter(effect, setting.follows,
                            {Quantity::Number, Quantity::Size, Quantity::Vector, Quantity::Color},
                            pointer + pointer_step(setting.name), diagnostics);
    }
}

void check_unique(std::span<const std::string_view> names, std::string_view list, std::string_view noun,
                  Diagnostics& diagnostics) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string pointer = fmt::format("/{}/{}/name", list, i);
        if (names[i].empty())
            diagnostics.error(pointer, fmt::format("{} {} needs a name", noun[0] == 'e' ? "an" : "a", noun));
        if (std::ranges::count(names.first(i), names[i]) > 0)
            diagnostics.error(pointer, fmt::format("another {} is already named \"{}\"", noun, names[i]));
    }
}

void check_path(const std::optional<EmitterPath>& path, const std::string& owner, Diagnostics& diagnostics) {
    if (path && !std::ranges::is_sorted(path->keys, {}, &PathKey::time))
        diagnostics.error(owner + "/path/keys", "the keys must be in order of time");
}

void check_groups(const Effect& effect, Diagnostics& diagnostics) {
    constexpr std::size_t deepest_groups = 8;
    for (std::size_t i = 0; i < effect.groups.size(); ++i) {
        const std::string pointer = fmt::format("/groups/{}", i);
        check_path(effect.groups[i].path, pointer, diagnostics);
        const std::vector<const Group*> outer = groups_around(effect, effect.groups[i].group);
        if (std::ranges::count(outer, &effect.groups[i]) > 0)
            return diagnostics.error(pointer + "/group", "a group cannot be within itself");
        if (outer.size() >= deepest_groups)
            return diagnostics.error(pointer + "/group",
                                     fmt::format("groups lie more than the limit of {} deep", deepest_groups));
    }
}

void check_emitter(const Effect& effect, std::size_t index, Diagnostics& diagnostics) {
    const Emitter& emitter = effect.emitters[index];
    const std::string pointer = emitter_pointer(index);
    const auto check_hollow = [&](double inner, double outer, std::string_view key) {
        if (inner > outer)
            diagnostics.error(pointer + "/shape/inner_radius",
                              fmt::format("inner_radius ({}) is above {} ({})", inner, key, outer));
    };
    std::visit(
        [&]<class Shape>(const Shape& shape) {
            if constexpr (std::is_same_v<Shape, CircleShape> || std::is_same_v<Shape, SphereShape> ||
                          std::is_same_v<Shape, ConeShape>) {
                check_hollow(shape.inner_radius, shape.radius, "radius");
            } else if constexpr (std::is_same_v<Shape, TorusShape>) {
                check_hollow(shape.inner_radius, shape.tube_radius, "tube_radius");
            }
        },
        emitter.shape);
    if (const Animation& animation = emitter.animation; animation.last && *animation.last < animation.first) {
        diagnostics.error(pointer + "/animation",
                          fmt::format("first ({}) is above last ({})", animation.first, *animation.last));
    }
    if (emitter.material.layers.size() > most_layers)
        diagnostics.error(pointer + "/material/layers", fmt::format("more than the limit of {} layers", most_layers));
    if (emitter.render.other_meshes.size() >= most_meshes)
        diagnostics.error(pointer + "/render/other_meshes",
                          fmt::format("more than the limit of {} meshes", most_meshes));
    check_path(emitter.path, pointer, diagnostics);
    const double period = emitter.emission.period.value_or(effect.duration);
    constexpr double most_firings_a_second = 5000;
    double firings = 0;
    for (const Burst& burst : emitter.emission.bursts)
        firings += burst.firings_within(std::min(period, burst.time + 1)) / std::min(period, 1.0);
    if (firings > most_firings_a_second)
        diagnostics.error(pointer + "/emission/bursts",
                          fmt::format("more than the limit of {} firings a second", most_firings_a_second));
    for (std::size_t i = 0; i < emitter.emission.bursts.size(); ++i) {
        if (emitter.emission.bursts[i].time < period) continue;
        diagnostics.warn(fmt::format("{}/emission/bursts/{}/time", pointer, i),
                         fmt::format("this burst never fires: the loop ends at {} s", period));
    }
}

}  // namespace

void validate(const Effect& effect, Diagnostics& diagnostics) {
    for (const Parameter& parameter : effect.parameters) {
        if (parameter.held(parameter.value) != parameter.value ||
            (parameter.min && parameter.max && *parameter.min > *parameter.max))
            diagnostics.error("/parameters" + pointer_step(parameter.name),
                              "its value is not between its min and its max");
        if (!parameter.name.empty() && std::ranges::count(effect.parameters, parameter.name, &Parameter::name) == 1)
            continue;
        diagnostics.error("/parameters", "each parameter needs a name of its own");
    }
    check_unique(names_of(effect.emitters), "emitters", "emitter", diagnostics);
    check_unique(names_of(effect.effects), "effects", "nested effect", diagnostics);
    check_unique(names_of(effect.groups), "groups", "group", diagnostics);
    check_groups(effect, diagnostics);
    if (!effect.bindings.empty()) check_bindings(effect, diagnostics);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) check_emitter(effect, i, diagnostics);
    Effect copy = effect;  // Rows point at what they could change.
    std::size_t keys = 0;
    std::size_t code = 0;
    for_each_field(record(copy), "", [&](const Field& field, const std::string& pointer) {
        check_field(effect, field, pointer, diagnostics);
        if (const auto* track = std::get_if<Track*>(&field.value)) keys += (*track)->keys.size();
        if (const auto* points = std::get_if<Points*>(&field.value)) keys += (*points)->size();
        if (field.role == Role::Code) code += std::get<std::string*>(field.value)->size();
    });
    if (keys > most_keys)
        diagnostics.error(
            "/emitters", fmt::format("its tracks and paths have {} keys in all, and the limit is {}", keys, most_keys));
    if (code > most_code)
        diagnostics.error("/emitters", fmt::format("its expressions have {} characters in all, and the limit is {}",
                                                   code, most_code));
    if (effect.prewarm * effect.step_rate > most_prewarm_steps)
        diagnostics.error("/prewarm",
                          fmt::format("at this step rate it is more than the limit of {} steps", most_prewarm_steps));
    const EventWalk reports_cycles(effect, diagnostics);
}

std::vector<std::size_t> parents_first(const Effect& effect) {
    Diagnostics ignored;
    return EventWalk(effect, ignored).parents_first();
}

}  // namespace mote
