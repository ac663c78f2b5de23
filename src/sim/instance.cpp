#include "sim/instance.h"

#include <algorithm>

#include <tuple>

#include "sim/cost.h"
#include "sim/step/stepper.h"

namespace mote {
namespace {

/// An order that neither threads nor the emitters' places in the list can change.
auto order_of(const Plan& plan, const Event& event) {
    return std::tuple(event.time, plan.emitters[event.emitter].seed, event.particle, event.kind == EventKind::Death,
                      event.rule, event.occasion, event.emitter);
}

}  // namespace

Instance::Instance(Context& context, std::shared_ptr<const Plan> plan) : context_(&context), state_{std::move(plan)} {
    renew();
    for (const EmitterPlan& emitter : state_.plan->emitters)
        state_.emitters.push_back({Pool(context.store, emitter.layout.width())});
}

void Instance::renew() {
    const Effect& effect = *state_.plan->effect;
    reset();
    state_.pose = {};
    state_.shifted = glm::dvec3(0);
    state_.body_poses.clear();
    state_.inputs = {
        .seed = effect.seed, .gravity = effect.world.gravity, .parameters = std::move(state_.inputs.parameters)};
    state_.inputs.parameters.clear();
    for (const Parameter& parameter : effect.parameters) state_.inputs.parameters.emplace_back(parameter.value);
}

void Instance::request(BirthRequest births) {
    births.time = state_.time + plan().effect->prewarm;
    births.standing = state_.pose.wanted;
    const Emitter& emitter = *plan().emitters.at(births.emitter).emitter;
    // While time stands still they pile up, and no step could make more than this many.
    std::size_t& waiting = state_.emitters[births.emitter].waiting_requests;
    if (births.count == 0 || !emitter.enabled ||
        waiting >= static_cast<std::size_t>(emitter.max_particles) + spare_births)
        return;
    state_.requests.push_back(births);
    ++waiting;
}

void Instance::drop_requests() {
    state_.requests.clear();
    for (EmitterState& emitter : state_.emitters) emitter.waiting_requests = 0;
}

void Instance::prefetch(int link) const {
    const auto fetch = [](const void* memory, std::size_t bytes) {
        for (std::size_t at = 0; at < bytes + 64; at += 64) prefetch_line(static_cast<const char*>(memory) + at);
    };
    if (link == 0) return fetch(this, sizeof *this + 64);
    if (link == 1) return fetch(state_.emitters.data(), sizeof(EmitterState) * state_.emitters.size());
    for (const EmitterState& emitter : state_.emitters) {
        const std::span<const Block> blocks = emitter.pool.blocks();
        if (link == 2) prefetch_line(blocks.data());
        for (std::size_t i = 0; link == 3 && !blocks.empty() && i < emitter.pool.column_count(); ++i)
            prefetch_line(blocks[0].columns[i]);
    }
}

void Instance::reset() {
    drop_requests();
    opening_.kept = false;
    for (EmitterState& emitter : state_.emitters) emitter.start_again();
    state_.steps = -1;
    state_.time = state_.time_error = 0;
    events_.clear();
}

void Instance::advance(double seconds) {
    const DefaultFloatMode mode;
    // Kahan's sum: a day of frames stays within a microsecond of its true length.
    const double added = std::max(0.0, seconds) + state_.time_error;
    const double time = state_.time + added;
    state_.time_error = added - (time - state_.time);
    play_to(time);
}

void Instance::advance_to(double time) {
    const DefaultFloatMode mode;
    if (time < state_.time) reset();
    state_.time_error = 0;
    play_to(std::max(0.0, time));
}

bool Instance::warm_up() {
    const DefaultFloatMode mode;
    if (static_cast<double>(state_.steps + 1) > plan().effect->prewarm * plan().effect->step_rate) return false;
    if (state_.steps < 0) state_.pose.at_step = state_.pose.at_frame;
    take_step(0);
    events_.clear();
    return true;
}

void Instance::play_to(double time) {
    const Effect& effect = *state_.plan->effect;
    events_.clear();
    if (state_.steps < 0) state_.pose.at_step = state_.pose.at_frame;
    if (state_.steps <= 0 && state_.time == 0 && time > 0 && effect.prewarm == 0) depart(time);
    const auto due = static_cast<std::int64_t>((time + effect.prewarm + microsecond) * effect.step_rate);
    while (state_.steps < due) {
        const double into_frame =
            static_cast<double>(state_.steps + 1) / effect.step_rate - effect.prewarm - state_.time;
        take_step(time > state_.time ? std::clamp(into_frame / (time - state_.time), 0.0, 1.0) : 1);
        if (!keeps_events_ || into_frame < -microsecond) events_.clear();
        if (state_.time + into_frame < time - 1 && events_.size() > most_early_events_)
            events_.resize(most_early_events_);
    }
    state_.time = time;
    state_.pose.at_frame = state_.pose.wanted;
    for (MovingPose& pose : state_.body_poses) pose.at_frame = pose.wanted;
}

// Births at time 0 take their velocity from a move that comes after them. If step 0 has been taken without knowing it,
// that step is taken again as it was, but with the move. Its events have been told already.
void Instance::depart(double seconds) {
    const MovingPose& pose = state_.pose;
    if (!plan().passes_on_motion || pose.wanted == pose.at_frame) return;
    const double step = std::min(1 / plan().effect->step_rate, seconds);
    const Departure departure{pose.at_frame, between(pose.at_frame, pose.wanted, step / seconds), step};
    if (state_.steps < 0) {
        take_step(0, &departure);
        if (!keeps_events_) events_.clear();
        return;
    }
    if (!opening_.kept) return;
    const auto swap_with_opening = [this] {
        std::swap(state_.inputs, opening_.inputs);
        std::swap(state_.requests, opening_.requests);
        std::swap(state_.pose, opening_.pose);
    };
    for (EmitterState& emitter : state_.emitters) emitter.start_again();
    for (const BirthRequest& request : opening_.requests) ++state_.emitters[request.emitter].waiting_requests;
    state_.steps = -1;
    swap_with_opening();
    take_step(0, &departure);
    swap_with_opening();
    events_.clear();
}

void Instance::take_step(double share_of_frame, const Departure* departure) {
    if (state_.steps < 0 && departure == nullptr && plan().passes_on_motion) {
        opening_.inputs = state_.inputs;
        opening_.requests = state_.requests;
        opening_.pose = state_.pose;
        opening_.kept = true;
    }
    const auto at_end = [&](const MovingPose& pose) { return between(pose.at_frame, pose.wanted, share_of_frame); };
    const double from = std::max(state_.step_time(), 0.0);
    ++state_.steps;
    const Span span{state_.steps,
                    from,
                    state_.step_time(),
                    true,
                    state_.pose.at_step,
                    at_end(state_.pose),
                    place_bodies(*context_, state_, at_end),
                    departure};
    const std::size_t first_event = events_.size();
    for (const std::size_t index : state_.plan->step_order) step_emitter(index, span, first_event);
    if (keeps_events_ && events_.size() > first_event + 1)
        std::ranges::sort(events_.begin() + static_cast<std::ptrdiff_t>(first_event), events_.end(), {},
                          [&](const Event& event) { return order_of(plan(), event); });
    std::erase_if(state_.requests, [&](const BirthRequest& request) {
        const bool met = request.time <= span.to + microsecond;
        state_.emitters[request.emitter].waiting_requests -= met ? 1 : 0;
        return met;
    });
    state_.pose.at_step = span.pose_to;
    for (MovingPose& pose : state_.body_poses) pose.at_step = at_end(pose);
}

void Instance::step_emitter(std::size_t index, const Span& span, std::size_t first_event) {
    EmitterState& own = state_.emitters[index];
    Stepper stepper(*context_, state_, index, span);
    std::vector<const Event*>& parents = context_->parents;
    parents.clear();
    for (const Event& event : std::span(events_).subspan(first_event)) {
        if (plan().emitters[event.emitter].events[event.rule].target == static_cast<int>(index) &&
            plan().emitters[index].emitter->enabled)
            parents.push_back(&event);
    }
    if (!parents.empty()) std::ranges::sort(parents, {}, [&](const Event* event) { return order_of(plan(), *event); });
    stepper.expect_births(own.tally, own.pool.size(), parents);

    for_each_run(own.pool.blocks(), [&](std::span<Block> blocks) {
        stepper.set_origin(blocks[0].origin);
        stepper.prepare_to_advance();
        context_->spread(task_count(blocks.size()), [&](std::size_t task, Workspace& workspace) {
            for (Block& block : blocks_of_task(blocks, task)) {
                if (&block != &blocks.back()) workspace.ahead = ahead_of((&block)[1], own.pool.column_count());
                stepper.advance(workspace, block);
            }
        });
    });
    own.pool.tidy();
    stepper.give_birth(own.pool.last_origin(), [&own](const Block& newborns) { own.pool.append(newborns); });

    for (Workspace& workspace : context_->workspaces()) {
        for (Event& event : workspace.events) {
            event.particle = own.tally.whole_id(static_cast<std::uint32_t>(event.particle));
            ++own.events[static_cast<std::size_t>(event.kind)];
            events_.push_back(event);
        }
        workspace.events.clear();
    }
}

void Instance::move_collider(std::size_t index, const Pose& pose) {
    for (std::size_t i = state_.body_poses.size(); i < plan().bodies.size(); ++i)
        state_.body_poses.emplace_back().jump({plan().bodies[i].center - state_.shifted});
    state_.body_poses.at(index).wanted = pose;
    if (state_.steps < 0) state_.body_poses[index].jump(pose);
}

bool Instance::set_parameter(std::string_view name, std::span<const float> components) {
    const int index = find_parameter(plan().effect->parameters, name);
    if (index >= 0) std::ranges::copy(components, &state_.inputs.parameters[static_cast<std::size_t>(index)].x);
    return index >= 0;
}

std::size_t Instance::alive() const {
    std::size_t count = 0;
    for (const EmitterState& emitter : state_.emitters) count += emitter.pool.size();
    return count;
}

bool Instance::finished() const {
    const bool over = !state_.inputs.emitting || state_.step_time() + microsecond >= plan().last_birth;
    return over && state_.requests.empty() && state_.steps >= 0 && alive() == 0;
}

std::size_t Instance::bytes() const {
    std::size_t sum = sizeof *this;
    for (const EmitterState& emitter : state_.emitters) sum += emitter.pool.bytes();
    return sum;
}

}  // namespace mote
