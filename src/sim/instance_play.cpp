// Cutting a game's frames into steps.

#include <algorithm>

#include "sim/instance.h"
#include "sim/nest.h"
#include "sim/step/advancer.h"

namespace mote {

void Instance::advance(double seconds) {
    const DefaultFloatMode mode;
    aim(seconds);
    catch_up(context_->workspace(), std::array{this});
}

void Instance::advance_to(double time) {
    const DefaultFloatMode mode;
    if (time < state_.time) reset();
    state_.time_error = 0;
    goal_ = std::max(0.0, time);
    catch_up(context_->workspace(), std::array{this});
}

bool Instance::warm_up() {
    const DefaultFloatMode mode;
    if (static_cast<double>(state_.steps + 1) > plan().effect->prewarm * plan().effect->step_rate) return false;
    if (state_.steps < 0) state_.pose.at_step = state_.pose.at_frame;
    take_step_alone(context_->workspace(), nullptr);
    events_.clear();
    return true;
}

void Instance::catch_up(Workspace& workspace, std::span<Instance* const> troop) {
    const Effect& effect = *troop[0]->plan().effect;
    const auto is_behind = [&effect](const Instance& instance) {
        return instance.state_.is_due_a_step(effect, instance.goal_);
    };
    std::array<Instance*, troop_size> behind;
    std::size_t count = 0;
    for (Instance* instance : troop) {
        instance->open_frame(workspace);
        if (is_behind(*instance)) behind[count++] = instance;
    }
    while (count > 0) {
        Advancer advancer(*troop[0]->context_, workspace);
        std::array<double, troop_size> into_frame;
        for (std::size_t i = 0; i < count; ++i) {
            Instance& instance = *behind[i];
            const State& state = instance.state_;
            const double length = instance.goal_ - state.time;
            into_frame[i] = static_cast<double>(state.steps + 1) / effect.step_rate - effect.prewarm - state.time;
            instance.open_step(advancer, length > 0 ? std::clamp(into_frame[i] / length, 0.0, 1.0) : 1, nullptr);
        }
        advancer.advance();
        for (std::size_t i = 0, stepped = std::exchange(count, 0); i < stepped; ++i) {
            Instance& instance = *behind[i];
            instance.close_step(advancer, i, workspace);
            instance.drop_unwanted_events(into_frame[i]);
            if (is_behind(instance)) behind[count++] = &instance;
        }
    }
    for (Instance* instance : troop) instance->close_frame(workspace);
}

inline void Instance::open_frame(Workspace& workspace) {
    events_.clear();
    if (state_.steps < 0) state_.pose.at_step = state_.pose.at_frame;
    if (state_.steps <= 0 && state_.time == 0 && goal_ > 0 && plan().effect->prewarm == 0) depart(workspace);
}

inline void Instance::close_frame(Workspace& workspace) {
    state_.time = goal_;
    if (!at_rest_) {
        state_.pose.at_frame = state_.pose.wanted;
        for (MovingPose& pose : state_.body_poses) pose.at_frame = pose.wanted;
        at_rest_ = state_.body_poses.empty() && state_.pose.at_step == state_.pose.wanted;
    }
    if (!nests_.empty()) play_nests_ahead(&workspace);
    load_ = alive();
}

inline void Instance::drop_unwanted_events(double into_frame) {
    if (!keeps_events_ || into_frame < -microsecond) events_.clear();
    if (state_.time + into_frame < goal_ - 1 && events_.size() > most_early_events_) events_.resize(most_early_events_);
}

// Births at time 0 take their velocity from a move that comes after them. If step 0 has been taken without knowing it,
// that step is taken again as it was, but with the move. Its events have been told already.
void Instance::depart(Workspace& workspace) {
    const MovingPose& pose = state_.pose;
    if (!plan().passes_on_motion || pose.wanted == pose.at_frame) return;
    const double step = std::min(1 / plan().effect->step_rate, goal_);
    const Departure departure{pose.at_frame, between(pose.at_frame, pose.wanted, step / goal_), step};
    if (state_.steps < 0) {
        take_step_alone(workspace, &departure);
        if (!keeps_events_) events_.clear();
        return;
    }
    if (!opening_.kept) return;
    const auto swap_with_opening = [this] {
        std::swap(state_.inputs, opening_.inputs);
        std::swap(state_.requests, opening_.requests);
        std::swap(state_.pose, opening_.pose);
    };
    start_again();
    for (const BirthRequest& request : opening_.requests) ++state_.emitters[request.emitter].waiting_requests;
    swap_with_opening();
    take_step_alone(workspace, &departure);
    swap_with_opening();
    events_.clear();
}

void Instance::take_step_alone(Workspace& workspace, const Departure* departure) {
    Advancer advancer(*context_, workspace);
    open_step(advancer, 0, departure);
    advancer.advance();
    close_step(advancer, 0, workspace);
}

void Instance::open_step(Advancer& advancer, double share_of_frame, const Departure* departure) {
    if (state_.steps < 0 && departure == nullptr && plan().passes_on_motion) {
        opening_.inputs = state_.inputs;
        opening_.requests = state_.requests;
        opening_.pose = state_.pose;
        opening_.kept = true;
    }
    const double from = std::max(state_.step_time(), 0.0);
    ++state_.steps;
    advancer.enlist(state_, {state_.steps, from, state_.step_time(), true, share_of_frame, departure}, events_);
}

void Instance::close_step(const Advancer& advancer, std::size_t member, Workspace& workspace) {
    const Span& span = advancer.span_of(member);
    if (const std::span<Event> raised = advancer.events_of(member); keeps_events_ && raised.size() > 1)
        sort_events(plan(), raised);
    std::erase_if(state_.requests, [&](const BirthRequest& request) {
        const bool met = request.time <= span.to + microsecond;
        state_.emitters[request.emitter].waiting_requests -= met ? 1 : 0;
        return met;
    });
    std::erase_if(state_.delayed, [&span](const Event& event) { return event.time <= span.to + microsecond; });
    if (!nests_.empty()) {
        sort_events(plan(), state_.cues);
        for (std::size_t slot = 0; slot < nests_.size(); ++slot) nests_[slot].play(*this, slot, span, &workspace);
        state_.cues.clear();
    }
    if (at_rest_) return;
    state_.pose.at_step = span.end_of(state_.pose);
    for (MovingPose& pose : state_.body_poses) pose.at_step = span.end_of(pose);
}

}  // namespace mote
