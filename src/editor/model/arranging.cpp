#include "editor/model/arranging.h"

#include "editor/model/edits.h"
#include "editor/model/references.h"
#include "effect/groups.h"
#include "effect/maths.h"
#include "effect/text.h"
#include "sim/pose.h"

#include <algorithm>

namespace mote {
namespace {

using Kind = PartRef::Kind;

void redirect(Effect& effect, PartRef part, const std::string& to) {
    const std::string from = name_of(effect, part);
    for (Emitter& emitter : effect.emitters) {
        for (EventRule& rule : emitter.events) {
            if (sets_off(effect, rule, part)) (part.kind == Kind::Emitter ? rule.emit : rule.play) = to;
        }
    }
    for (const PartRef other : all_parts(effect)) {
        if (part.kind == Kind::Group && group_of(effect, other) == from) group_of(effect, other) = to;
    }
}

/// Removes the rules that did nothing but set it off.
void take_off_events(Effect& effect, PartRef part) {
    for (Emitter& emitter : effect.emitters) {
        std::erase_if(emitter.events, [&](const EventRule& rule) {
            return sets_off(effect, rule, part) && (rule.emit.empty() || rule.play.empty());
        });
    }
    if (part.kind != Kind::Group) redirect(effect, part, "");
}

bool is_within(const Effect& effect, PartRef part, PartRef group) {
    return group.kind == Kind::Group &&
           std::ranges::count(groups_around(effect, group_of(effect, part)), &effect.groups[group.index]) > 0;
}

/// In the order of `all_parts`.
std::vector<PartRef> with_members(const Effect& effect, std::span<const PartRef> parts) {
    std::vector<PartRef> all = all_parts(effect);
    std::erase_if(all, [&](PartRef part) {
        return std::ranges::none_of(parts,
                                    [&](PartRef given) { return given == part || is_within(effect, part, given); });
    });
    return all;
}

/// Adds the copy after the last of its kind that is being copied.
PartRef add_copy(Effect& effect, PartRef part, std::size_t after) {
    if (part.kind == Kind::Emitter) return {Kind::Emitter, add_emitter(effect, effect.emitters[part.index], after)};
    return with_list(effect, part.kind, [&](auto& list) {
        auto copy = list[part.index];
        copy.name = unused_name(list, copy.name);
        copy.id = new_part_id();
        if constexpr (requires { copy.variant; }) copy.seed = stable_hash(copy.name) % 1000000;
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(after + 1), std::move(copy));
        return PartRef{part.kind, after + 1};
    });
}

/// Puts the parts, which are of one kind and in rising order, together before the one at `place`.
void gather_at(Effect& effect, std::span<const PartRef> parts, std::size_t place) {
    with_list(effect, parts[0].kind, [&](auto& list) {
        const auto moves = [&](const auto& item) {
            return std::ranges::any_of(
                parts, [&](PartRef part) { return part.index == static_cast<std::size_t>(&item - list.data()); });
        };
        std::remove_reference_t<decltype(list)> arranged;
        for (std::size_t i = 0; i <= list.size(); ++i) {
            if (i == place) std::ranges::copy_if(list, std::back_inserter(arranged), moves);
            if (i < list.size() && !moves(list[i])) arranged.push_back(list[i]);
        }
        list = std::move(arranged);
    });
}

std::vector<PartRef> of_kind(std::vector<PartRef> parts, Kind kind) {
    std::erase_if(parts, [kind](PartRef part) { return part.kind != kind; });
    return parts;
}

}  // namespace

void rename_part(Effect& effect, PartRef part, const std::string& name) {
    if (name == name_of(effect, part)) return;
    if (part.kind == Kind::Emitter) effect.emitters[part.index].seed = seed_of(effect.emitters[part.index]);
    redirect(effect, part, name);
    name_of(effect, part) = name;
}

void remove_parts(Effect& effect, std::span<const PartRef> parts) {
    const std::vector<PartRef> all = with_members(effect, parts);
    for (auto part = all.rbegin(); part != all.rend(); ++part) {
        redirect(effect, *part, "");
        with_list(effect, part->kind,
                  [&](auto& list) { list.erase(list.begin() + static_cast<std::ptrdiff_t>(part->index)); });
    }
}

std::vector<PartId> duplicate_parts(Effect& effect, std::span<const PartRef> parts) {
    const std::vector<PartRef> all = with_members(effect, parts);
    std::vector<PartRef> copies;
    std::vector<PartId> wanted;
    for (const PartRef part : all) {
        const std::vector<PartRef> made = of_kind(copies, part.kind);
        copies.push_back(add_copy(effect, part, (made.empty() ? of_kind(all, part.kind) : made).back().index));
        copy_references(effect, part, effect, copies.back());
        if (std::ranges::count(parts, part) > 0) wanted.push_back(id_of(effect, copies.back()));
    }
    // The copies belong to one another as their originals do.
    for (const PartRef copy : copies) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            const std::string& name = name_of(effect, copies[i]);
            if (all[i].kind == Kind::Group && group_of(effect, copy) == name_of(effect, all[i]))
                group_of(effect, copy) = name;
            for (EventRule& rule :
                 copy.kind == Kind::Emitter ? std::span(effect.emitters[copy.index].events) : std::span<EventRule>()) {
                if (sets_off(effect, rule, all[i])) (all[i].kind == Kind::Emitter ? rule.emit : rule.play) = name;
            }
        }
    }
    return wanted;
}

PartRef add_group(Effect& effect, std::span<const PartRef> members) {
    Group group{.name = unused_name(effect.groups, "group"), .id = new_part_id()};
    std::vector<PartRef> tops;
    std::ranges::copy_if(members, std::back_inserter(tops), [&](PartRef part) {
        return std::ranges::none_of(members, [&](PartRef other) { return is_within(effect, part, other); });
    });
    if (!tops.empty()) group.group = group_of(effect, tops[0]);
    for (const PartRef part : tops) group_of(effect, part) = group.name;
    effect.groups.push_back(std::move(group));
    return {Kind::Group, effect.groups.size() - 1};
}

void ungroup(Effect& effect, std::size_t index) {
    const Group group = effect.groups[index];
    const Affine place{rotation_matrix(group.rotation), group.position};
    for (const PartRef part : all_parts(effect)) {
        if (group_of(effect, part) != group.name) continue;
        const bool on_events = part.kind == Kind::Nested && is_played_by_events(effect, name_of(effect, part));
        with_part(effect, part, [&]<class Held>(Held& held) {
            held.group = group.group;
            held.enabled &= group.enabled;
            if (on_events) return;
            held.position = glm::round(place * held.position * 1e6) / 1e6;
            if (group.rotation != glm::dvec3(0))
                held.rotation = angles_of(place.linear * rotation_matrix(held.rotation));
            if constexpr (std::is_same_v<Held, Emitter>) {
                delay_emitter(held, group.start);
            } else {
                held.start += group.start;
            }
            if constexpr (!std::is_same_v<Held, NestedEffect>) {
                for (PathKey& key : held.path ? std::span(held.path->keys) : std::span<PathKey>()) {
                    key.position = place.linear * key.position;
                    key.rotation =
                        angles_of(place.linear * rotation_matrix(key.rotation) * glm::transpose(place.linear));
                }
            }
        });
    }
    effect.groups.erase(effect.groups.begin() + static_cast<std::ptrdiff_t>(index));
}

PartRef add_nested(Effect& effect, std::string_view name, std::string path) {
    NestedEffect nested{unused_name(effect.effects, name), std::move(path)};
    nested.id = new_part_id();
    if (std::ranges::count(effect.effects, nested.path, &NestedEffect::path) > 0)
        nested.seed = stable_hash(nested.name) % 1000000;
    effect.effects.push_back(std::move(nested));
    return {Kind::Nested, effect.effects.size() - 1};
}

void move_beside(Effect& effect, PartRef part, const std::optional<OutlineRow>& row, bool after) {
    const std::vector<OutlineRow> rows = outline_of(effect);
    const std::optional<PartRef> parent = row ? row->parent : std::nullopt;
    if (parent != std::ranges::find(rows, part, &OutlineRow::part)->parent) {
        take_off_events(effect, part);
        const bool in_group = parent && parent->kind == Kind::Group;
        group_of(effect, part) = in_group ? name_of(effect, *parent) : "";
        // Beside an event's child, it is set off as that one is.
        if (row && parent && !in_group && part.kind != Kind::Group) {
            std::vector<EventRule>& events = effect.emitters[parent->index].events;
            const auto model =
                std::ranges::find_if(events, [&](const EventRule& rule) { return sets_off(effect, rule, row->part); });
            EventRule rule{.on = model->on, .interval = model->interval};
            rule.carry = model->carry && part.kind == Kind::Nested;
            (part.kind == Kind::Emitter ? rule.emit : rule.play) = name_of(effect, part);
            events.push_back(std::move(rule));
        }
    }
    const std::vector<PartRef> moving = with_members(effect, std::array{part});
    const std::vector<PartRef> standing = row ? with_members(effect, std::array{row->part}) : all_parts(effect);
    for (const Kind kind : {Kind::Emitter, Kind::Nested}) {
        const std::vector<PartRef> own = of_kind(moving, kind);
        const std::vector<PartRef> others = of_kind(standing, kind);
        if (!own.empty() && !others.empty())
            gather_at(effect, own, after ? others.back().index + 1 : others.front().index);
    }
}

void move_into_group(Effect& effect, PartRef part, std::size_t group) {
    take_off_events(effect, part);
    group_of(effect, part) = effect.groups[group].name;
}

void put_on_event(Effect& effect, PartRef part, std::size_t emitter, Trigger trigger) {
    constexpr std::array kinds = {EventKind::Birth, EventKind::Birth, EventKind::Collision, EventKind::Death,
                                  EventKind::Interval};
    take_off_events(effect, part);
    EventRule rule{.on = kinds[static_cast<std::size_t>(trigger)],
                   .align = trigger == Trigger::Collision,
                   .carry = trigger == Trigger::Carried};
    (part.kind == Kind::Emitter ? rule.emit : rule.play) = name_of(effect, part);
    if (part.kind == Kind::Emitter) {
        // Its own births become the event's.
        Emission& emission = effect.emitters[part.index].emission;
        rule.count = !emission.bursts.empty()       ? std::min<Integer>(emission.bursts[0].count, 1000000)
                     : trigger == Trigger::Interval ? 1
                                                    : 8;
        emission = {.ignores_quality = emission.ignores_quality};
    }
    Emitter& parent = effect.emitters[emitter];
    parent.events.push_back(std::move(rule));
    if (trigger != Trigger::Collision) return;
    if (!parent.collision) parent.collision = Collision{.response = Response::Die};
    if (effect.world.colliders.empty())
        effect.world.colliders.emplace_back(PlaneCollider{.space = ColliderSpace::Effect});
}

}  // namespace mote
