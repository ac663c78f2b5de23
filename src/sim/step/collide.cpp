#include "sim/step/collide.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/collision/flight.h"
#include "sim/step/events.h"
#include "sim/step/walls.h"

namespace mote {
namespace {

using glm::dvec3;

class BlockCollider {
public:
    explicit BlockCollider(const Slice& slice)
        : slice_(slice),
          scope_(slice.scope),
          block_(slice.block),
          scratch_(slice.scratch),
          to_world_(scope_.placement().at_end().to_world),
          plain_(scope_.plan.emitter->space == Space::World && to_world_ == Affine{}),
          from_world_(plain_ ? Affine{} : to_world_.inverse()),
          rules_{scope_.plan.emitter->collision.value_or(Collision{}),
                 scope_.around.bodies(),
                 scope_.state.plan->effect->integrator,
                 scope_.plan.emitter->drag,
                 1 / scope_.state.plan->effect->step_rate,
                 scope_.clock.dt},
          stuck_(optional(scope_.plan.contact.stuck)),
          normal_(optional(scope_.plan.contact.normal)),
          push_(optional(scope_.plan.contact.push)),
          whole_life_(optional(scope_.plan.contact.whole_life)) {
        rules_.collision.radius *= scope_.state.inputs.scale;
    }

    void collide(Walls* walls) {
        if (scope_.plan.raises(EventKind::Interval)) std::fill_n(scratch_[scratch::hit_time], block_.count, -1.0F);
        const float* near = find_near(scratch_.from(scratch::start_position));
        if (walls != nullptr) {
            find_walls(*walls, near, scratch::start_position, [this](std::size_t row, Flight& flight) {
                dvec3 carried(0);
                flight = take_off(row, carried);
                return fly_among(rules_, flight);
            });
        }
        if (stuck_.data != nullptr) mark_the_stuck();
        for (std::size_t row = 0; (row = walls != nullptr ? row : next_flagged(near, row)) < block_.count; ++row) {
            const bool walled = walls != nullptr && walls->any(row);
            if (is_stuck(row)) {
                stay_behind(row);
                ride(row, 0);
            } else if (walled && walls->cornered(row)) {
                block_.columns.set_vector(row, scratch_.from(scratch::start_position).vector(row));
                velocity().set_vector(row, glm::vec3(0));
            } else if (near[row] != 0 || walled) {
                rules_.bodies = walled ? walls->around(row) : scope_.around.bodies();
                dvec3 carried(0);
                if (Flight flight = take_off(row, carried); fly_among(rules_, flight)) land(row, flight, carried);
            }
        }
    }

    void confine(Walls* walls) {
        const float* near = find_near(scratch_.from(scratch::moved_position), true);
        if (walls != nullptr)
            find_walls(*walls, near, scratch::moved_position,
                       [this](std::size_t row, Flight& flight) { return shift_by_updaters(row, flight); });
        for (std::size_t row = 0; row < block_.count; ++row) {
            const bool walled = walls != nullptr && walls->any(row);
            if ((near[row] == 0 && !walled) || scratch_[scratch::alive][row] == 0 || is_stuck(row)) continue;
            rules_.bodies = walled ? walls->around(row) : scope_.around.bodies();
            if (walled && walls->cornered(row)) {
                block_.columns.set_vector(row, scratch_.from(scratch::moved_position).vector(row));
                continue;
            }
            Flight flight;
            if (!shift_by_updaters(row, flight)) continue;
            land(row, flight, dvec3(0));
            if (rules_.collision.response == Response::Die) scratch_[scratch::alive][row] = 0;
        }
    }

private:
    [[nodiscard]] Columns optional(std::uint32_t first) const {
        return first != 0 ? block_.columns.from(first) : Columns{};
    }
    [[nodiscard]] Columns velocity() const { return block_.columns.from(column::velocity); }
    [[nodiscard]] bool is_stuck(std::size_t row) const { return stuck_.data != nullptr && stuck_[0][row] != 0; }

    /// Stuck particles need a visit if what holds them moves, and otherwise none.
    void mark_the_stuck() const {
        const bool carried = std::ranges::any_of(scope_.around.bodies(), &PlacedBody::moves) ||
                             (scope_.plan.emitter->space == Space::Local && scope_.placement().moves());
        const float mark = carried ? 1 : 0;
        float* near = scratch_[scratch::near];
        const float* stuck = stuck_[0];
        for (std::size_t row = 0; row < block_.count; ++row) {
            const float was = near[row];
            near[row] = std::bit_cast<std::uint32_t>(stuck[row]) != 0 ? mark : was;
        }
    }

    /// The first row from `row` on that may need more than free flight, or one past the last.
    [[nodiscard]] std::size_t next_flagged(const float* near, std::size_t row) const {
        for (std::array<std::uint64_t, 4> eight{}; row < block_.count; row += 8) {
            std::memcpy(eight.data(), near + row, sizeof eight);
            if ((eight[0] | eight[1] | eight[2] | eight[3]) != 0) break;
        }
        while (row < block_.count && near[row] == 0) ++row;
        return row;
    }

    /// The vector pass that spares most particles the exact sweep.
    const float* find_near(Columns from, bool at_end = false) {
        float* near = scratch_[scratch::near];
        std::fill_n(near, block_.count, plain_ ? 0.0F : 1.0F);
        const Kernels& kernels = scope_.context.kernels;
        for (const PlacedBody& body : rules_.bodies) {
            if (body.is_plane()) {
                // A newborn starts part of the way through a moving plane's step.
                if (body.moves()) std::fill_n(near, block_.count, 1.0F);
                kernels.near_plane(from, block_.columns, body.plane(at_end), body.plane(true),
                                   static_cast<float>(rules_.collision.radius + clearance(0)), block_.count, near);
                continue;
            }
            const auto [low, high] = body.bounds();
            const double margin = rules_.collision.radius + 2 * clearance(glm::length(low) + glm::length(high));
            kernels.near_box(from, block_.columns, low - margin, high + margin, block_.count, near);
        }
        return near;
    }

    bool shift_by_updaters(std::size_t row, Flight& flight) const {
        flight.position = to_world_ * dvec3(scratch_.from(scratch::moved_position).vector(row));
        flight.velocity = to_world_.linear * dvec3(velocity().vector(row));
        flight.time = flight.end = rules_.this_step;
        return shift_among(rules_, flight, to_world_ * dvec3(block_.columns.vector(row)));
    }

    /// Traces each path from the scratch columns `from`. What `replay` then turns aside has a new path, which is
    /// traced in its turn.
    template <class Replay>
    void find_walls(Walls& walls, const float* near, std::size_t from, const Replay& replay) {
        const auto start = [&](std::size_t row) { return to_world_ * dvec3(scratch_.from(from).vector(row)); };
        const auto ask_again = [&](std::size_t row) {
            rules_.bodies = walls.around(row);
            if (Flight flight; replay(row, flight))
                walls.ask(row, flight.impact_count > 0 ? flight.impacts[flight.impact_count - 1].position : start(row),
                          flight.position);
        };
        for (std::size_t row = 0; row < block_.count; ++row) {
            if (!is_stuck(row)) walls.ask(row, start(row), to_world_ * dvec3(block_.columns.vector(row)));
        }
        walls.trace();
        for (std::size_t row = 0; row < block_.count; ++row) {
            if ((near[row] != 0 || walls.any(row)) && !is_stuck(row)) ask_again(row);
        }
        while (walls.has_questions()) {
            for (const std::size_t row : walls.trace()) {
                if (!walls.cornered(row)) ask_again(row);
            }
        }
    }

    /// `carried` gets the velocity that a local particle has from its emitter.
    Flight take_off(std::size_t row, dvec3& carried) const {
        const double age = scratch_[scratch::age][row];
        const dvec3 start = scratch_.from(scratch::start_position).vector(row);
        Flight flight;
        flight.time = std::max(rules_.this_step - age, 0.0);
        flight.end = flight.time + scratch_[scratch::dt][row];
        flight.position = to_world_ * start;

        if (scope_.plan.emitter->space == Space::Local && scope_.placement().moves() &&
            flight.time < rules_.this_step) {
            const dvec3 earlier = scope_.placement().at(scope_.span.from + flight.time).to_world * start;
            carried = (flight.position - earlier) / (rules_.this_step - flight.time);
            flight.position = earlier;
        }
        flight.velocity = to_world_.linear * dvec3(scratch_.from(scratch::start_velocity).vector(row)) + carried;
        flight.acceleration =
            to_world_.linear * dvec3(scratch_.from(scratch::acceleration).vector(row)) + carried * rules_.drag;
        if (push_.data != nullptr) flight.push = to_world_.linear * dvec3(push_.vector(row));
        return flight;
    }

    /// Writes back a flight that touched something.
    void land(std::size_t row, const Flight& flight, const dvec3& carried) {
        block_.columns.set_vector(row, from_world_ * flight.position);
        velocity().set_vector(row, from_world_.linear * (flight.velocity - carried));
        if (flight.impact_count > 0) {
            scratch_[scratch::hit_time][row] = static_cast<float>(flight.impacts[0].time);
            scratch_.from(scratch::hit_position).set_vector(row, from_world_ * flight.impacts[0].position);
        }
        float& life = block_.columns[column::life][row];
        for (std::uint32_t i = 0; i < flight.impact_count; ++i) {
            const Impact& impact = flight.impacts[i];
            raise(slice_, {EventKind::Collision, row, scope_.span.from + impact.time, impact.position, impact.velocity,
                           impact.normal, i});
            if (normal_.data != nullptr && rules_.collision.response == Response::Stick)
                normal_.set_vector(row, glm::normalize(from_world_.linear * impact.normal));
            if (stuck_.data != nullptr) {
                stuck_[0][row] = static_cast<float>(impact.body + 1);
                velocity().set_vector(row, glm::vec3(0));
                ride(row, impact.time);
            }
            const auto age_then = static_cast<float>(scratch_[scratch::age][row] - (rules_.this_step - impact.time));
            if (whole_life_.data != nullptr)
                life -= whole_life_[0][row] * static_cast<float>(rules_.collision.life_loss);
            if (rules_.collision.response != Response::Die && life > age_then) continue;
            life = age_then;
            block_.columns.set_vector(row, from_world_ * impact.position);
            return;
        }
    }

    /// A stuck particle belongs to its collider, so a local one does not go on with its emitter.
    void stay_behind(std::size_t row) {
        if (scope_.plan.emitter->space == Space::Local && scope_.placement().moves())
            shift(row, from_world_ * scope_.placement().at(scope_.span.from).to_world);
    }

    /// Carries a stuck particle with its collider, from `time` to the span's end.
    void ride(std::size_t row, double time) {
        const auto index = static_cast<std::size_t>(stuck_[0][row]) - 1;
        const std::span<const PlacedBody> bodies = scope_.around.bodies();
        if (index >= bodies.size() || !bodies[index].moves() || time >= rules_.this_step) return;
        shift(row, from_world_ * bodies[index].carry(time / rules_.this_step, 1) * to_world_);
    }

    void shift(std::size_t row, const Affine& carry) {
        block_.columns.set_vector(row, carry * dvec3(block_.columns.vector(row)));
        if (normal_.data != nullptr) normal_.set_vector(row, carry.linear * dvec3(normal_.vector(row)));
    }

    const Slice& slice_;
    const StepScope& scope_;
    const Block& block_;
    Columns scratch_;
    const Affine& to_world_;
    bool plain_;  ///< The particles' space is the world's.
    Affine from_world_;
    FlightRules rules_;
    Columns stuck_, normal_, push_, whole_life_;
};

/// They are large, so they are only made if the game has a trace.
template <class Work>
void with_walls(const Slice& slice, const Work& work) {
    const StepScope& scope = slice.scope;
    if (!scope.traces()) return work(nullptr);
    Walls walls(scope, slice.workspace,
                scope.plan.emitter->collision.value_or(Collision{}).radius * scope.state.inputs.scale);
    work(&walls);
}

}  // namespace

void collide(const Slice& slice) {
    with_walls(slice, [&](Walls* walls) { BlockCollider(slice).collide(walls); });
}

void confine(const Slice& slice) {
    with_walls(slice, [&](Walls* walls) { BlockCollider(slice).confine(walls); });
}

}  // namespace mote
