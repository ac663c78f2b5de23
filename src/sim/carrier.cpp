#include "sim/carrier.h"

#include "effect/maths.h"
#include "sim/step/placement.h"

#include <algorithm>

namespace mote {
namespace {

/// Rows are in order of this.
std::uint64_t birth_key(std::uint32_t step, std::uint32_t id) {
    return std::uint64_t{step} << 32 | id;
}

std::uint64_t birth_key(const Block& block, std::size_t row) {
    return birth_key(std::bit_cast<std::uint32_t>(block.columns[column::birth_step][row]),
                     std::bit_cast<std::uint32_t>(block.columns[column::id][row]));
}

}  // namespace

Carrier::Carrier(const State& parent, const Event& event, const Pose& parent_pose)
    : from_{event.time, event.place(), event.velocity},
      to_(from_),
      rotation_(parent_pose.rotation),
      up_(parent.inputs.mirror.y),
      emitter_(event.emitter),
      id_(static_cast<std::uint32_t>(event.particle)),
      birth_step_(event.birth_step) {
    const EventRule& rule = parent.plan->emitters[emitter_].events[event.rule].rule;
    offset_ = rotation_ * (rule.offset * parent.inputs.mirror * parent.inputs.scale);
    lives_ = is_carried_ = rule.carry && rule.on != EventKind::Death && rule.on != EventKind::Arrive;
    aligns_ = rule.align;
    turn_along(is_carried_ ? event.velocity : event.normal);
}

void Carrier::turn_along(const glm::dvec3& up) {
    if (aligns_ && glm::dot(up, up) > 1e-12) rotation_ = glm::quat_cast(basis_around(glm::normalize(up) * up_));
}

std::optional<Carrier::Waypoint> Carrier::find_particle(const State& parent, const Pose& parent_pose) const {
    const std::uint64_t wanted = birth_key(birth_step_, id_);
    const std::span<const Block> blocks = parent.emitters[emitter_].pool.blocks();
    const auto block =
        std::ranges::lower_bound(blocks, wanted, {}, [](const Block& one) { return birth_key(one, one.count - 1); });
    if (block == blocks.end()) return std::nullopt;
    std::size_t row = 0;
    for (std::size_t stride = block_capacity / 2; stride > 0; stride /= 2) {
        if (row + stride < block->count && birth_key(*block, row + stride) <= wanted) row += stride;
    }
    if (birth_key(*block, row) != wanted) return std::nullopt;
    const Affine to_world = space_to_world(parent, parent.plan->emitters[emitter_], parent_pose);
    return Waypoint{parent.step_time(), to_world * (block->origin + glm::dvec3(block->columns.vector(row))),
                    to_world.linear * glm::dvec3(block->columns.from(column::velocity).vector(row))};
}

void Carrier::follow(const State& parent, const Pose& parent_pose) {
    if (!lives_) return;
    from_ = to_;
    if (const std::optional<Waypoint> found = find_particle(parent, parent_pose)) {
        to_ = *found;
        // Orbits, paths and local spaces move a particle without changing its velocity.
        if (to_.time - from_.time > 1e-4) to_.velocity = (to_.place - from_.place) / (to_.time - from_.time);
        turn_along(to_.velocity);
        return;
    }
    lives_ = false;
    for (const Event& cue : parent.cues) {
        if (cue.kind == EventKind::Death && cue.emitter == emitter_ &&
            static_cast<std::uint32_t>(cue.particle) == id_ && cue.birth_step == birth_step_)
            to_ = {cue.time, cue.place(), from_.velocity};
    }
}

Pose Carrier::at(double time) const {
    glm::dvec3 place = to_.place;
    if (time < to_.time && from_.time < to_.time) {
        place = glm::mix(from_.place, to_.place, std::max((time - from_.time) / (to_.time - from_.time), 0.0));
    } else if (lives_) {
        place += to_.velocity * (time - to_.time);
    }
    return {place + offset_, rotation_};
}

void Carrier::move(const Affine& change) {
    for (Waypoint* point : {&from_, &to_})
        *point = {point->time, change * point->place, change.linear * point->velocity};
    offset_ = change.linear * offset_;
}

void Carrier::carry_over(const Plan& before, const Plan& after) {
    const int emitter = lives_ ? find_emitter(*after.effect, before.emitters[emitter_].emitter->name) : -1;
    lives_ = emitter >= 0;
    emitter_ = static_cast<std::uint32_t>(emitter);
}

}  // namespace mote
