// Changing the plan under living particles.

#include <bit>

#include <algorithm>

#include "sim/instance.h"
#include "sim/nest.h"
#include "sim/step/placement.h"

namespace mote {
namespace {

/// The emitter that `wanted` used to be: a rename keeps the seed, and a reroll keeps the name.
std::optional<std::size_t> find_earlier(const Plan& before, const EmitterPlan& wanted) {
    auto found = std::ranges::find(before.emitters, wanted.emitter->name,
                                   [](const EmitterPlan& plan) { return plan.emitter->name; });
    if (found == before.emitters.end()) found = std::ranges::find(before.emitters, wanted.seed, &EmitterPlan::seed);
    return found == before.emitters.end() ? std::nullopt
                                          : std::optional(static_cast<std::size_t>(found - before.emitters.begin()));
}

void copy_attributes(const Block& from, const Layout& from_layout, const Block& to, const Layout& to_layout) {
    copy_rows(from.columns, 0, to.columns, 0, from.count, column::first_optional);
    for (const Attribute& attribute : to_layout.attributes()) {
        const Attribute* old = from_layout.find(attribute.name);
        for (std::size_t i = 0; i < attribute.width; ++i) {
            float* column = to.columns[attribute.first + i];
            if (old != nullptr && old->width == attribute.width) {
                std::copy_n(from.columns[old->first + i], from.count, column);
            } else if (attribute.name == attribute::history) {
                std::copy_n(from.columns[column::position + i % 3], from.count, column);
            } else {
                std::fill_n(column, from.count, attribute.initial);
            }
        }
    }
}

/// Keeps each particle's age when steps are counted anew.
void restamp(const Block& block, const State& before, const State& after) {
    const double ratio = after.plan->effect->step_rate / before.plan->effect->step_rate;
    for (std::size_t row = 0; row < block.count; ++row) {
        float& birth_step = block.columns[column::birth_step][row];
        float& first_age = block.columns[column::first_age][row];
        first_age = static_cast<float>(
            (static_cast<std::uint32_t>(before.steps) - std::bit_cast<std::uint32_t>(birth_step) + double{first_age}) *
            ratio);
        birth_step = std::bit_cast<float>(static_cast<std::uint32_t>(after.steps));
    }
}

/// Keeps particles where they are in the world when their space changes.
void carry_over(Block& block, Affine change, const HistoryPlan& history) {
    change.offset = change * block.origin;
    block.origin = is_near(change.offset) ? glm::dvec3(0) : glm::round(change.offset);
    change.offset -= block.origin;
    const auto move = [&](Columns points, std::size_t row) {
        points.set_vector(row, change * glm::dvec3(points.vector(row)));
    };
    const Columns velocity = block.columns.from(column::velocity);
    for (std::size_t row = 0; row < block.count; ++row) {
        move(block.columns, row);
        velocity.set_vector(row, change.linear * glm::dvec3(velocity.vector(row)));
        for (std::int64_t slot = 0; history.slots > 0 && slot <= history.slots; ++slot)
            move(block.columns.from(history.first_column + 3 * static_cast<std::size_t>(slot)), row);
    }
}

void keep_delayed_events(const State& before, State& after) {
    const Effect& effect = *after.plan->effect;
    for (Event event : before.delayed) {
        const auto emitter =
            static_cast<std::size_t>(find_emitter(effect, before.plan->effect->emitters[event.emitter].name));
        if (emitter >= effect.emitters.size() || event.rule >= effect.emitters[emitter].events.size()) continue;
        event.emitter = static_cast<std::uint32_t>(emitter);
        event.time += effect.prewarm - before.plan->effect->prewarm;
        after.delayed.push_back(event);
    }
}

void keep_changed_inputs(const State& before, Inputs& inputs, const Effect& effect) {
    const Effect& old = *before.plan->effect;
    const Inputs fresh = std::exchange(inputs, before.inputs);
    if (inputs.seed == old.seed) inputs.seed = fresh.seed;
    if (inputs.gravity == old.world.gravity) inputs.gravity = fresh.gravity;
    inputs.parameters = fresh.parameters;
    for (std::size_t i = 0; i < old.parameters.size(); ++i) {
        const int index = find_parameter(effect.parameters, old.parameters[i].name);
        if (index >= 0 && before.inputs.parameters[i] != glm::vec4(old.parameters[i].value))
            inputs.parameters[static_cast<std::size_t>(index)] = before.inputs.parameters[i];
    }
}

}  // namespace

void Instance::set_plan(std::shared_ptr<const Plan> plan) {
    const DefaultFloatMode mode;
    State next = Instance(*context_, std::move(plan)).state_;
    const Effect& effect = *next.plan->effect;
    keep_changed_inputs(state_, next.inputs, effect);
    next.pose = state_.pose;
    next.shifted = state_.shifted;
    next.emits_until = state_.emits_until;
    next.cut_at = state_.cut_at;
    next.is_guided = state_.is_guided;
    keep_delayed_events(state_, next);
    if (next.plan->bodies.size() == state_.body_poses.size()) next.body_poses = state_.body_poses;
    next.time = state_.time;
    const bool same_clock =
        effect.step_rate == state_.plan->effect->step_rate && effect.prewarm == state_.plan->effect->prewarm;
    next.steps = same_clock || state_.steps < 0 ? state_.steps : Elapsed::steps_by(effect, next.time);

    for (BirthRequest request : state_.requests) {
        const int emitter = find_emitter(effect, state_.plan->effect->emitters[request.emitter].name);
        request.emitter = static_cast<std::size_t>(emitter);
        request.time += effect.prewarm - state_.plan->effect->prewarm;
        if (emitter < 0) continue;
        next.requests.push_back(request);
        ++next.emitters[request.emitter].waiting_requests;
    }

    for (std::size_t i = 0; i < next.emitters.size() && next.steps >= 0; ++i) {
        const EmitterPlan& emitter = next.plan->emitters[i];
        EmitterState& own = next.emitters[i];
        if (const auto earlier = find_earlier(*state_.plan, emitter); earlier && emitter.emitter->enabled) {
            const EmitterState& old = state_.emitters[*earlier];
            own.tally = old.tally;
            own.events = old.events;
            if (const EmitterPlan& was = state_.plan->emitters[*earlier];
                same_clock && was.layout == emitter.layout && was.emitter->space == emitter.emitter->space &&
                lingers(*emitter.emitter))
                own.remains = old.remains;
            Block moved = context_->store.take(block_capacity, emitter.layout.width());
            for (const Block& block : old.pool.blocks()) {
                moved.count = block.count;
                moved.origin = block.origin;
                copy_attributes(block, state_.plan->emitters[*earlier].layout, moved, emitter.layout);
                if (!same_clock) restamp(moved, state_, next);
                if (const EmitterPlan& was = state_.plan->emitters[*earlier];
                    was.emitter->space != emitter.emitter->space)
                    carry_over(moved,
                               space_to_world(next, emitter, next.pose.at_step).inverse() *
                                   space_to_world(state_, was, next.pose.at_step),
                               emitter.history);
                own.pool.append(moved);
            }
            context_->store.give_back(moved, emitter.layout.width());
        }
        own.tally.scale = -1;  // No real scale is, so the next step takes up the new rate from the count so far.
    }
    std::swap(state_, next);
    carry_over_nests(*next.plan);
    opening_.kept = false;
    events_.clear();
}

}  // namespace mote
