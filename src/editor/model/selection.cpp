#include "editor/model/selection.h"

#include <algorithm>

namespace mote {

EmitterId new_emitter_id() {
    static std::uint32_t last = 0;
    return {++last};
}

void give_ids(Effect& effect, const Effect& before) {
    for (Emitter& emitter : effect.emitters) {
        if (emitter.id.number != 0) continue;
        const int namesake = find_emitter(before, emitter.name);
        const EmitterId old = namesake < 0 ? EmitterId{} : before.emitters[static_cast<std::size_t>(namesake)].id;
        emitter.id = old.number != 0 && !place_of(effect, old) ? old : new_emitter_id();
    }
}

std::optional<std::size_t> place_of(const Effect& effect, std::optional<EmitterId> id) {
    for (std::size_t i = 0; id && i < effect.emitters.size(); ++i) {
        if (effect.emitters[i].id.number == id->number) return i;
    }
    return std::nullopt;
}

void Selection::toggle(const Emitter& emitter) {
    if (std::erase_if(ids_, [&](EmitterId id) { return id.number == emitter.id.number; }) == 0)
        ids_.push_back(emitter.id);
}

bool Selection::contains(const Emitter& emitter) const {
    return std::ranges::count(ids_, emitter.id.number, &EmitterId::number) > 0;
}

std::optional<std::size_t> Selection::leading(const Effect& effect) const {
    for (auto id = ids_.rbegin(); id != ids_.rend(); ++id) {
        if (const std::optional<std::size_t> place = place_of(effect, *id)) return place;
    }
    return std::nullopt;
}

std::vector<std::size_t> Selection::places(const Effect& effect) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (contains(effect.emitters[i])) found.push_back(i);
    }
    return found;
}

}  // namespace mote
