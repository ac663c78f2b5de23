#pragma once

#include "sim/context.h"
#include "sim/state.h"

namespace mote {

/// One playing of an effect. A copy is a checkpoint: it plays on exactly as the original would.
class Instance {
public:
    /// Nothing is born before the first advance, so inputs that are set until then count from time 0.
    Instance(Context& context, std::shared_ptr<const Plan> plan);

    void advance(double seconds);
    /// An earlier time plays again from the start.
    void advance_to(double time);
    /// Takes one step of the prewarm, which the first advance would otherwise take all of. False once none is left.
    bool warm_up();
    /// Back to before time 0. The inputs and the pose stay.
    void reset();

    /// As a new instance would be, but with the memory that this one has.
    void renew();

    /// The births happen at the present time, whether or not the effect is emitting.
    void request(BirthRequest births);
    /// Forgets those that no step has met yet.
    void drop_requests();

    /// Where the effect is at the end of the next advance. It travels there evenly.
    void move_to(const Pose& pose) { state_.pose.wanted = pose; }
    void teleport(const Pose& pose) { state_.pose.jump(pose); }
    /// Likewise for a collider: the position of its centre, and a turn on top of its own.
    void move_collider(std::size_t index, const Pose& pose);
    /// Measures everything from `new_origin`. No particle is rounded, and each goes on as it would have.
    void shift_origin(const glm::dvec3& new_origin);
    /// Living particles follow, about the effect's place.
    void rescale(double scale, const glm::dvec3& mirror);
    /// False if the effect has none of that name.
    bool set_parameter(std::string_view name, std::span<const float> components);
    [[nodiscard]] Inputs& inputs() { return state_.inputs; }

    /// Goes on with another version of the effect. Living particles stay, and those inputs that the game has changed.
    void set_plan(std::shared_ptr<const Plan> plan);

    /// For going through many instances. Each holds a chain of small pieces of memory, and waiting for those would take
    /// longer than its arithmetic. Call it with `link` from 0 to 3 as the instance's turn comes nearer.
    void prefetch(int link) const;

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Plan& plan() const { return *state_.plan; }
    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] double time() const { return state_.time; }
    /// At the last whole step.
    [[nodiscard]] std::size_t alive() const;
    /// Nothing is alive, and nothing more will be born.
    [[nodiscard]] bool finished() const;
    [[nodiscard]] std::size_t bytes() const;
    /// Of the state at the last whole step.
    [[nodiscard]] std::uint64_t hash() const;

    /// Those of the last advance, in order of time. Only kept once asked for with `keep_events`.
    [[nodiscard]] std::span<const Event> events() const { return events_; }
    void keep_events(bool keep) { keeps_events_ = keep; }
    void free_events() { events_ = std::vector<Event>(); }
    /// Of a long advance, those before its last second are kept only up to this many.
    void limit_early_events(std::size_t most) { most_early_events_ = most; }

private:
    void play_to(double time);
    void depart(double seconds);
    /// In the effect's own units.
    void move_world_particles(const glm::dvec3& by);
    void take_step(double share_of_frame, const struct Departure* departure = nullptr);
    void step_emitter(std::size_t index, const struct Span& span, std::size_t first_event);

    /// What step 0 was taken with.
    struct Opening {
        Inputs inputs{};
        std::vector<BirthRequest> requests{};
        MovingPose pose{};
        bool kept = false;
    };

    Context* context_;
    State state_;
    std::vector<Event> events_;
    bool keeps_events_ = false;
    std::size_t most_early_events_ = SIZE_MAX;
    Opening opening_;
};

/// Call it before the work on each of many instances. `at` gives one by its place.
template <class At>
void prefetch_ahead(std::size_t place, std::size_t count, const At& at) {
    for (int link = 0; link < 4; ++link) {
        if (const std::size_t later = place + static_cast<std::size_t>(8 - 2 * link); later < count)
            at(later).prefetch(link);
    }
}

}  // namespace mote
