#include "sim/instance.h"

#include <algorithm>

#include "graph/float_mode.h"
#include "sim/cost.h"
#include "sim/nest.h"
#include "sim/step/surroundings.h"

namespace mote {

Instance::Instance(Context& context, std::shared_ptr<const Plan> plan)
    : context_(&context), state_{{}, std::move(plan)} {
    renew();
    for (const EmitterPlan& emitter : state_.plan->emitters)
        state_.emitters.push_back({Pool(context.store, emitter.layout.width())});
    nests_.resize(state_.plan->nested.size());
}

Instance::Instance(const Instance& other) = default;
Instance::Instance(Instance&& other) noexcept = default;
Instance& Instance::operator=(const Instance& other) = default;
Instance& Instance::operator=(Instance&& other) noexcept = default;
Instance::~Instance() = default;

void Instance::renew() {
    const Effect& effect = *state_.plan->effect;
    reset();
    state_.pose = {};
    state_.shifted = glm::dvec3(0);
    state_.body_poses.clear();
    state_.emits_until = state_.cut_at = forever;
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

void Instance::start_again() {
    for (EmitterState& emitter : state_.emitters) emitter.start_again();
    for (Nest& nest : nests_) {
        for (NestedPlaying& playing : nest.playings()) playing.instance.reset();
        nest.reset();
    }
    state_.delayed.clear();
    state_.cues.clear();
    state_.steps = -1;
}

void Instance::reset() {
    drop_requests();
    opening_.kept = false;
    start_again();
    state_.time = state_.time_error = goal_ = 0;
    load_ = 0;
    events_.clear();
}

void Instance::teleport(const Pose& pose) {
    state_.pose.jump(pose);
    if (nests_.empty() || state_.is_due_a_step(*plan().effect, state_.time)) return;
    const DefaultFloatMode mode;
    play_nests_ahead(nullptr);
}

void Instance::move_collider(std::size_t index, const Pose& pose) {
    state_.body_poses.resize(plan().bodies.size());
    BodyPose& given = state_.body_poses.at(index);
    if (!given.is_given) {
        const BodyPlace place = place_of_body(state_, index, {.whole = false});
        given = {{place.from, place.to}, place.scale, true};
    }
    given.wanted = pose;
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
    for (Nest& nest : nests_) {
        for (NestedPlaying& playing : nest.playings()) {
            const std::size_t had = playing.instance.alive();
            if (had == 0) continue;
            const auto kept = static_cast<std::size_t>(std::uint64_t{had} * count / left);
            playing.instance.keep_oldest(kept);
            count -= kept;
            left -= had;
        }
    }
}

bool Instance::coasts() const {
    if (!at_rest_ || state_.step_time() <= plan().last_birth + microsecond || !state_.requests.empty()) return false;
    if (!nests_.empty() || !state_.delayed.empty()) return false;
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        if (!plan().emitters[i].coasts && !state_.emitters[i].remains.entries().empty()) return false;
        for (const Block& block : state_.emitters[i].pool.blocks()) {
            if (!plan().emitters[i].coasts || block.origin != glm::dvec3(0)) return false;
        }
    }
    return true;
}

void Instance::trim() {
    for (EmitterState& emitter : state_.emitters) emitter.pool.shrink();
    for (Nest& nest : nests_) nest.trim();
    state_.requests.shrink_to_fit();
    state_.delayed.shrink_to_fit();
    free_events();
}

bool Instance::set_parameter(std::string_view name, std::span<const float> components) {
    const int index = find_parameter(plan().effect->parameters, name);
    if (index < 0) return false;
    glm::vec4& value = state_.inputs.parameters[static_cast<std::size_t>(index)];
    std::ranges::copy(components, &value.x);
    value = plan().effect->parameters[static_cast<std::size_t>(index)].held(value);
    hand_down();
    return true;
}

bool Instance::finished() const {
    // What is cut off before it starts never does.
    if (state_.steps < 0) return state_.emits_until <= plan().effect->prewarm;
    const bool over =
        !state_.inputs.emitting || state_.step_time() + microsecond >= std::min(plan().last_birth, state_.emits_until);
    const auto is_empty = [](const EmitterState& emitter) {
        return emitter.pool.size() == 0 && emitter.remains.entries().empty();
    };
    if (!over || !state_.requests.empty() || !state_.delayed.empty() || !std::ranges::all_of(state_.emitters, is_empty))
        return false;
    for (std::size_t slot = 0; slot < nests_.size(); ++slot) {
        if (!nests_[slot].finished(*this, slot)) return false;
    }
    return true;
}

std::size_t Instance::bytes() const {
    std::size_t sum = sizeof *this + state_.delayed.size() * sizeof(Event);
    for (const EmitterState& emitter : state_.emitters) sum += emitter.pool.bytes() + emitter.remains.bytes();
    for_each_playing([&sum](const Instance& playing) { sum += playing.bytes(); });
    return sum;
}

}  // namespace mote
