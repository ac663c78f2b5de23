// What an instance asks of its nested effects' playings, all together.

#include "sim/nest.h"

#include <algorithm>

namespace mote {

void Instance::for_each_playing(const std::function<void(const Instance&)>& visit) const {
    for (const Nest& nest : nests_) {
        for (const NestedPlaying& playing : nest.playings()) {
            if (playing.instance.state_.steps >= 0) visit(playing.instance);
        }
    }
}

std::size_t Instance::alive_in_nests() const {
    std::size_t count = 0;
    for_each_playing([&count](const Instance& playing) { count += playing.alive(); });
    return count;
}

Totals Instance::totals(std::size_t emitter) const {
    if (emitter < state_.emitters.size()) {
        const EmitterState& own = state_.emitters[emitter];
        return {own.pool.size(), own.tally.spawned, own.tally.dropped, own.events};
    }
    const std::size_t slot = plan().nested_with(emitter);
    const std::size_t inner = emitter - plan().nested[slot].first_emitter;
    Totals sum = nests_[slot].retired(inner);
    for (const NestedPlaying& playing : nests_[slot].playings()) sum += playing.instance.totals(inner);
    return sum;
}

void Instance::hand_down() {
    for (std::size_t slot = 0; slot < nests_.size(); ++slot) {
        nests_[slot].hand_down(*this, slot);
        for (NestedPlaying& playing : nests_[slot].playings()) playing.instance.hand_down();
    }
}

void Instance::play_nests_ahead(Workspace* workspace) {
    const Span span = span_ahead(state_, *plan().effect);
    for (std::size_t slot = 0; slot < nests_.size(); ++slot) nests_[slot].play(*this, slot, span, workspace);
}

void Instance::carry_over_nests(const Plan& before) {
    std::vector<Nest> earlier = std::exchange(nests_, std::vector<Nest>(plan().nested.size()));
    for (std::size_t slot = 0; slot < nests_.size(); ++slot) {
        const NestedPlan& now = plan().nested[slot];
        const auto found = static_cast<std::size_t>(find_named(before.effect->effects, now.nested->name));
        if (found >= earlier.size() || !now.plays() || !before.nested[found].plays()) continue;
        const NestedPlan& was = before.nested[found];
        if (was.on_events != now.on_events || was.plan->effect->loop != now.plan->effect->loop) continue;
        nests_[slot] = std::move(earlier[found]);
        nests_[slot].carry_over(before, plan(), slot);
        for (NestedPlaying& playing : nests_[slot].playings()) {
            Instance& own = playing.instance;
            own.rescale(state_.inputs.scale * now.nested->scale * playing.size, state_.inputs.mirror);
        }
    }
    hand_down();
}

}  // namespace mote
