#include "editor/model/nesting.h"

#include "editor/model/arranging.h"
#include "editor/model/parameter_uses.h"
#include "editor/model/references.h"
#include "editor/model/rescale.h"
#include "effect/groups.h"
#include "effect/json.h"
#include "effect/maths.h"
#include "sim/carriage.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {
namespace {

using Kind = PartRef::Kind;

class Unpacker {
public:
    Unpacker(Effect& effect, std::size_t index, Effect child, Diagnostics& losses)
        : effect_(effect),
          nested_(effect.effects[index]),
          child_(rescaled(std::move(child), nested_.scale, 1)),
          losses_(losses),
          on_events_(is_played_by_events(effect, nested_.name)) {
        effect.effects.erase(effect.effects.begin() + static_cast<std::ptrdiff_t>(index));
        child_.variants.clear();
        for (const PartRef part : all_parts(child_)) id_of(child_, part) = new_part_id();
    }

    PartRef unpack() {
        effect_.groups.push_back({unused_name(effect_.groups, nested_.name), nested_.enabled, nested_.group,
                                  nested_.position, nested_.rotation, on_events_ ? 0 : nested_.start});
        effect_.groups.back().id = new_part_id();
        const PartRef group{Kind::Group, effect_.groups.size() - 1};
        take_free_names();
        bring_parameters();
        bring_colliders();
        apply_group_timing(child_);
        on_events_ ? hand_births_to_events() : keep_own_clock();
        if (child_.prewarm > 0) lose("its prewarm is left out");

        const Grade grade = child_.grade.then(nested_.grade);
        for (Emitter& emitter : child_.emitters) emitter.grade = emitter.grade.then(grade);
        for (NestedEffect& inner : child_.effects) inner.grade = inner.grade.then(grade);
        for (const PartRef part : all_parts(child_)) {
            if (group_of(child_, part).empty()) group_of(child_, part) = effect_.groups[group.index].name;
        }
        std::ranges::move(child_.emitters, std::back_inserter(effect_.emitters));
        std::ranges::move(child_.effects, std::back_inserter(effect_.effects));
        std::ranges::move(child_.groups, std::back_inserter(effect_.groups));
        std::ranges::move(child_.bindings, std::back_inserter(effect_.bindings));
        return group;
    }

private:
    void lose(const std::string& what) { losses_.warn("", what); }

    void take_free_names() {
        Effect before = child_;
        for (const PartRef part : all_parts(child_)) {
            const std::string wanted = name_of(child_, part);
            for (int number = 2; find_part(effect_, part.kind, name_of(child_, part)); ++number) {
                if (const std::string name = fmt::format("{} {}", wanted, number); !find_part(child_, part.kind, name))
                    rename_part(child_, part, name);
            }
        }
        // The numbers of its parts, and what is not in one, will mean something else.
        std::erase_if(child_.bindings, [&](const Binding& binding) { return !part_at(before, binding.pointer); });
        for (Binding& binding : child_.bindings) {
            const PartRef part = part_at(before, binding.pointer).value_or(PartRef{});
            const std::size_t rest = binding.pointer.find('/', binding.pointer.find('/', 1) + 1);
            binding.pointer = pointer_step(part_lists[static_cast<std::size_t>(part.kind)]) +
                              pointer_step(name_of(child_, part)) + binding.pointer.substr(rest);
        }
    }

    void bring_parameters() {
        // Each first takes a name that means nothing in either effect.
        const Parameters own = child_.parameters;
        for (std::size_t i = 0; i < own.size(); ++i)
            redirect_parameter(record(child_), own[i].name, fmt::format("unpacked_{}", i));
        for (std::size_t i = 0; i < own.size(); ++i) {
            Parameter parameter = own[i];
            const Parameter* setting = named(nested_.parameters, parameter.name);
            if (setting != nullptr && setting->follows.empty() && setting->quantity == parameter.quantity)
                parameter.value = parameter.held(setting->value);
            const bool follows = setting != nullptr && !setting->follows.empty();
            redirect_parameter(record(child_), fmt::format("unpacked_{}", i),
                               follows ? setting->follows : add_parameter(effect_.parameters, parameter));
        }
    }

    void bring_colliders() {
        if (on_events_ && !effect_.world.colliders.empty()) return;
        const Affine place = Carriage(effect_, effect_.groups.back().name).at(0);
        for (Collider collider : child_.world.colliders) {
            std::visit(
                [&](auto& held) {
                    if (held.space != ColliderSpace::Effect) return;
                    if constexpr (requires { held.point; }) {
                        held.point = place * held.point;
                        held.normal = place.linear * held.normal;
                    } else {
                        held.center = place * held.center;
                    }
                    if constexpr (requires { held.rotation; })
                        held.rotation = angles_of(place.linear * rotation_matrix(held.rotation));
                },
                collider);
            if (std::ranges::count(effect_.world.colliders, collider) == 0)
                effect_.world.colliders.push_back(std::move(collider));
        }
    }

    /// Makes each emitter's times mean in the effect's loop what they meant in its own.
    void keep_own_clock() {
        const double end = nested_.start + child_.duration;
        if (!child_.loop && end > effect_.duration) {
            effect_.loop ? lose("what it did after the end of this effect's loop is cut off") : void(extend_to(end));
        }
        for (Emitter& emitter : child_.emitters) {
            Emission& emission = emitter.emission;
            if (child_.loop || emission.period) {
                if (!emission.period && child_.duration != effect_.duration) emission.period = child_.duration;
                if (nested_.start > 0)
                    lose(fmt::format("{} now waits for its start in each of its loops", emitter.name));
                continue;
            }
            if (child_.duration == effect_.duration && nested_.start == 0) continue;
            fit_into_loop(emission, child_.duration, nested_.start);
        }
    }

    /// The effect's own emitters end when they did.
    void extend_to(double duration) {
        const double before = std::exchange(effect_.duration, duration);
        for (Emitter& emitter : effect_.emitters) {
            if (!emitter.emission.period) fit_into_loop(emitter.emission, before, 0);
        }
    }

    void fit_into_loop(Emission& emission, double duration, double start) const {
        if (emission.rate.highest().x > 0 || emission.per_meter > 0)
            emission.duration =
                std::min(emission.duration.value_or(duration), std::max(duration - emission.start, 0.0));
        for (Burst& burst : emission.bursts) burst.cycles = static_cast<Integer>(burst.firings_within(duration));
        std::erase_if(emission.bursts, [](const Burst& burst) { return burst.cycles == 0; });
        if (emission.rate.keys.size() == 1) return;
        emission.rate.form = Track::Form::Keys;
        for (TrackKey& key : emission.rate.keys) key.t = std::min((start + key.t * duration) / effect_.duration, 1.0);
    }

    /// Each rule that played it becomes one for each of its bursts, steady emitters and nested effects.
    void hand_births_to_events() {
        std::vector<Emitter> sources;
        for (Emitter& parent : effect_.emitters) {
            for (EventRule& rule : std::exchange(parent.events, {})) {
                const EventRule played = rule;
                if (played.play == nested_.name) rule.play.clear();
                if (played.play != nested_.name || !rule.emit.empty()) parent.events.push_back(rule);
                if (played.play == nested_.name) add_rules(played, parent.events, sources);
            }
        }
        for (Emitter& emitter : child_.emitters) {
            if (emitter.path || emitter.emission.per_meter > 0)
                lose(fmt::format("{} no longer moves, or emits by distance", emitter.name));
            emitter.emission = {};
        }
        std::ranges::move(sources, std::back_inserter(child_.emitters));
    }

    void add_rules(EventRule rule, std::vector<EventRule>& rules, std::vector<Emitter>& sources) {
        if (rule.probability < 1) lose("each of its parts now takes the event's chance by itself");
        const bool carried = std::exchange(rule.carry, false);
        rule.play.clear();
        rule.emit.clear();
        rule.inherit_velocity = 0;
        rule.inherit_color = false;
        const auto add = [&](double delay, const glm::dvec3& offset) -> EventRule& {
            EventRule& added = rules.emplace_back(rule);
            added.delay += nested_.start + delay;
            added.offset += offset;
            return added;
        };
        for (const Emitter& emitter : child_.emitters) {
            const Emission& emission = emitter.emission;
            const glm::dvec3 offset = nested_.position + rotation_matrix(nested_.rotation) *
                                                             (Carriage(child_, emitter.group).at(0) * emitter.position);
            const auto emit = [&](const std::string& name, Integer count, double delay) {
                EventRule& added = add(delay, offset);
                added.emit = name;
                added.count = count;
                return &added;
            };
            for (const Burst& burst : emission.bursts) {
                for (int cycle = 0; cycle < burst.firings_within(child_.duration) && rules.size() < longest_list;
                     ++cycle)
                    emit(emitter.name, burst.count, burst.time + cycle * burst.interval);
            }
            const double rate = emission.rate.integral(1);
            if (rate <= 0) continue;
            EventRule stream{
                .on = EventKind::Interval, .emit = emitter.name, .count = static_cast<Integer>(std::ceil(rate / 1000))};
            stream.interval = std::min(static_cast<double>(stream.count) / rate, longest_time);
            if (carried) {
                stream.offset = rule.offset + offset;
                rules.push_back(stream);
                continue;
            }
            // An event has no steady children, so an unseen particle stands there and makes them.
            Emitter source{.name = unused_name(effect_.emitters, emitter.name + " source"),
                           .render = {.draw = Draw::None},
                           .events = {stream},
                           .id = new_part_id()};
            source.life = Value::number(
                std::min(emission.duration.value_or(child_.duration), std::max(child_.duration - emission.start, 0.0)));
            emit(source.name, 1, emission.start);
            if (find_named(sources, source.name) < 0) sources.push_back(std::move(source));
        }
        for (const NestedEffect& inner : child_.effects) {
            if (is_played_by_events(child_, inner.name)) continue;
            EventRule& added = add(0, nested_.position);
            added.play = inner.name;
            added.carry = carried;
        }
    }

    Effect& effect_;
    NestedEffect nested_;
    Effect child_;
    Diagnostics& losses_;
    bool on_events_;
};

/// The parts, all under them, and all that their events set off.
std::vector<PartRef> all_needed(const Effect& effect, std::span<const PartRef> parts) {
    std::vector<PartRef> needed(parts.begin(), parts.end());
    for (std::size_t i = 0; i < needed.size(); ++i) {
        const PartRef part = needed[i];
        for (const PartRef other : all_parts(effect)) {
            const auto by_event = [&](const EventRule& rule) { return sets_off(effect, rule, other); };
            const bool belongs =
                part.kind == Kind::Group
                    ? group_of(effect, other) == name_of(effect, part)
                    : part.kind == Kind::Emitter && std::ranges::any_of(effect.emitters[part.index].events, by_event);
            if (belongs && std::ranges::count(needed, other) == 0) needed.push_back(other);
        }
    }
    return needed;
}

/// Likewise, or why they cannot leave.
Result<std::vector<PartRef>> parts_to_move(const Effect& effect, std::span<const PartRef> parts) {
    const std::vector<PartRef> moved = all_needed(effect, parts);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        for (const PartRef part : moved) {
            const auto by_event = [&](const EventRule& rule) { return sets_off(effect, rule, part); };
            if (std::ranges::count(moved, PartRef{.index = i}) == 0 &&
                std::ranges::any_of(effect.emitters[i].events, by_event))
                return failure(fmt::format("{} is set off by {}, so select that too", name_of(effect, part),
                                           effect.emitters[i].name));
        }
    }
    return moved;
}

}  // namespace

PartRef unpack_nested(Effect& effect, std::size_t index, Effect child, Diagnostics& losses) {
    return Unpacker(effect, index, std::move(child), losses).unpack();
}

Result<Effect> split_off(Effect& effect, std::span<const PartRef> parts, const std::string& name,
                         const std::string& path) {
    const Result<std::vector<PartRef>> moved = parts_to_move(effect, parts);
    if (!moved) return failure(moved.error());
    Effect child = effect;
    std::set<std::string> outer_groups;
    for (const PartRef part : *moved) {
        const std::optional<PartRef> group = find_part(effect, Kind::Group, group_of(effect, part));
        if (group && std::ranges::count(*moved, *group) > 0) continue;
        if (std::ranges::count(parts, part) > 0) outer_groups.insert(group_of(effect, part));
        group_of(child, part).clear();
    }
    if (outer_groups.size() > 1) return failure("they are in different groups, so select those");
    std::vector<PartRef> staying = all_parts(effect);
    std::erase_if(staying, [&](PartRef part) { return std::ranges::count(*moved, part) > 0; });
    remove_parts(child, staying);
    follow_references(effect, child);
    child.name = name;
    child.prewarm = 0;
    child.grade = {};
    if (std::ranges::none_of(child.emitters, [](const Emitter& emitter) { return emitter.collision.has_value(); }))
        child.world.colliders.clear();
    std::erase_if(child.bindings, [&](const Binding& binding) { return !part_at(child, binding.pointer); });
    const std::set<std::string> used = names_used(record(child));
    std::erase_if(child.parameters, [&](const Parameter& parameter) { return !used.contains(parameter.name); });
    for (EffectVariant& variant : child.variants)
        std::erase_if(variant.overrides, [&](const Override& change) { return !part_at(child, change.pointer); });
    std::erase_if(child.variants, [](const EffectVariant& variant) { return variant.overrides.empty(); });

    remove_parts(effect, *moved);
    NestedEffect& nested = effect.effects[add_nested(effect, name, path).index];
    nested.group = *outer_groups.begin();
    for (const Parameter& parameter : child.parameters)
        nested.parameters.push_back({.name = parameter.name, .follows = parameter.name});
    for (const EffectVariant& variant : child.variants)
        named(effect.variants, variant.name)
            ->overrides.push_back(
                {"/effects" + pointer_step(nested.name) + "/variant", format_json_line(variant.name)});
    return child;
}

}  // namespace mote
