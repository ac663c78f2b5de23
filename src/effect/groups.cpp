#include "effect/groups.h"

#include <algorithm>

namespace mote {
namespace {

void delay_path(std::optional<EmitterPath>& path, double seconds) {
    if (!path) return;
    for (PathKey& key : path->keys) key.time += seconds;
}

/// Returns its delay.
template <class Part>
double take_from_groups(const Effect& effect, Part& part) {
    double start = 0;
    for (const Group* group : groups_around(effect, part.group)) {
        start += group->start;
        part.enabled &= group->enabled;
    }
    return start;
}

}  // namespace

std::vector<const Group*> groups_around(const Effect& effect, std::string_view name) {
    std::vector<const Group*> groups;
    for (const Group* group = named(effect.groups, name); group != nullptr && groups.size() < effect.groups.size();
         group = named(effect.groups, group->group))
        groups.push_back(group);
    return groups;
}

void delay_emitter(Emitter& emitter, double seconds) {
    emitter.emission.start += seconds;
    for (Burst& burst : emitter.emission.bursts) burst.time += seconds;
    delay_path(emitter.path, seconds);
}

void apply_group_timing(Effect& effect) {
    for (Emitter& emitter : effect.emitters) delay_emitter(emitter, take_from_groups(effect, emitter));
    for (NestedEffect& nested : effect.effects) {
        const double start = take_from_groups(effect, nested);
        if (!is_played_by_events(effect, nested.name)) nested.start += start;
    }
    for (Group& group : effect.groups) delay_path(group.path, group.start + take_from_groups(effect, group));
    for (Group& group : effect.groups) group.start = 0;
}

}  // namespace mote
