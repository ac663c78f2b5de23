#include "sim/instance.h"

#include <algorithm>

#include "sim/cost.h"

namespace mote {

Instance::Instance(Context& context, std::shared_ptr<const Plan> plan)
    : context_(&context), state_{{}, std::move(plan)} {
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
    std::vector<glm::vec4> parameters = std::move(state_.inputs.parameters);
    state_.inputs = {{.gravity = effect.world.gravity}, effect.seed};
    state_.inputs.parameters = std::move(parameters);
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

void Instance::reset() {
    drop_requests();
    opening_.kept = false;
    for (EmitterState& emitter : state_.emitters) emitter.start_again();
    state_.steps = -1;
    state_.time = state_.time_error = goal_ = 0;
    load_ = 0;
    events_.clear();
}

void Instance::move_collider(std::size_t index, const Pose& pose) {
    for (std::size_t i = state_.body_poses.size(); i < plan().bodies.size(); ++i)
        state_.body_poses.emplace_back().jump({plan().bodies[i].center - state_.shifted});
    state_.body_poses.at(index).wanted = pose;
    at_rest_ = false;
    if (state_.steps < 0) state_.body_poses[index].jump(pose);
}

void Instance::keep_oldest(std::size_t count) {
    std::size_t left = alive();
    load_ = count = std::min(count, left);
    for (EmitterState& emitter : state_.emitters) {
        const std::size_t had = emitter.pool.size();
        if (had == 0) continue;
        const auto kept = static_cast<std::size_t>(std::uint64_t{had} * count / left);
        emitter.pool.truncate(kept);
        count -= kept;
        left -= had;
    }
}

bool Instance::coasts() const {
    if (!at_rest_ || state_.step_time() <= plan().last_birth + microsecond || !state_.requests.empty()) return false;
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        for (const Block& block : state_.emitters[i].pool.blocks()) {
            if (!plan().emitters[i].coasts || block.origin != glm::dvec3(0)) return false;
        }
    }
    return true;
}

void Instance::trim() {
    for (EmitterState& emitter : state_.emitters) emitter.pool.shrink();
    state_.requests.shrink_to_fit();
    free_events();
}

bool Instance::set_parameter(std::string_view name, std::span<const float> components) {
    const int index = find_parameter(plan().effect->parameters, name);
    if (index >= 0) std::ranges::copy(components, &state_.inputs.parameters[static_cast<std::size_t>(index)].x);
    return index >= 0;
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
