#include "sim/nest.h"

#include <algorithm>

namespace mote {

void Nest::reset() {
    live_ = 0;
    loops_ = 0;
    std::ranges::fill(retired_, Totals{});
}

void Nest::hand_down(const Instance& parent, std::size_t slot) {
    const Inputs& outer = parent.state_.inputs;
    const NestedPlan& plan = parent.plan().nested[slot];
    for (NestedPlaying& playing : playings()) {
        Instance& own = playing.instance;
        Inputs& inputs = own.state_.inputs;
        static_cast<Setting&>(inputs) = outer;
        inputs.scale *= plan.nested->scale * playing.size;
        inputs.density = outer.density;
        inputs.quality = outer.quality;
        inputs.tracer = outer.tracer;
        // What living particles set off plays out, as their children do.
        inputs.emitting = outer.emitting || plan.on_events;
        for (const auto& [inner, followed] : plan.followed)
            inputs.parameters[inner] = own.plan().effect->parameters[inner].held(outer.parameters[followed]);
        own.keeps_events_ = parent.keeps_events_;
    }
}

void Nest::carry_over(const Plan& before, const Plan& after, std::size_t slot) {
    trim();
    const std::shared_ptr<const Plan>& plan = after.nested[slot].plan;
    if (retired_.size() != plan->all_emitters.size()) retired_.clear();
    const double earlier = after.effect->prewarm - before.effect->prewarm;
    for (NestedPlaying& playing : playings_) {
        playing.instance.set_plan(plan);
        playing.start += earlier;
        if (playing.carrier) playing.carrier->carry_over(before, after);
    }
    if (before.effect->duration != after.effect->duration && !plan->effect->loop) loops_ = 0;
}

bool Nest::finished(const Instance& parent, std::size_t slot) const {
    const NestedPlan& plan = parent.plan().nested[slot];
    const State& state = parent.state_;
    const Effect& effect = *parent.plan().effect;
    if (plan.plays() && !plan.on_events && state.inputs.emitting) {
        const double next_loop = static_cast<double>(loops_) * effect.duration;
        const bool comes_again = loops_ == 0 || (effect.loop && !plan.plan->effect->loop);
        if (comes_again && next_loop < state.emits_until && next_loop + plan.nested->start < state.cut_at) return false;
    }
    return std::ranges::all_of(playings(), [](const NestedPlaying& playing) { return playing.instance.finished(); });
}

void Nest::trim() {
    playings_.erase(playings_.begin() + static_cast<std::ptrdiff_t>(live_), playings_.end());
    for (NestedPlaying& playing : playings_) playing.instance.trim();
}

}  // namespace mote
