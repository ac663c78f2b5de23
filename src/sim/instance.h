#pragma once

#include <functional>
#include "sim/context.h"
#include "sim/state.h"

namespace mote {

class Advancer;
class Nest;
struct Departure;

/// One playing of an effect, with those of its nested effects. A copy is a checkpoint: it plays on exactly as the
/// original would.
class Instance {
public:
    /// Nothing is born before the first advance, so inputs that are set until then count from time 0.
    Instance(Context& context, std::shared_ptr<const Plan> plan);
    Instance(const Instance& other);
    Instance(Instance&& other) noexcept;
    Instance& operator=(const Instance& other);
    Instance& operator=(Instance&& other) noexcept;
    ~Instance();

    void advance(double seconds);
    /// An earlier time plays again from the start.
    void advance_to(double time);
    /// `advance` in two halves, for a troop: up to `troop_size` instances of one plan. Aim each, and then have all
    /// catch up. Separate troops may do so on separate threads. The caller holds the default floating-point mode.
    void aim(double seconds) { goal_ = state_.reckon(seconds); }
    static void catch_up(Workspace& workspace, std::span<Instance* const> troop);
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
    void move_to(const Pose& pose) {
        state_.pose.wanted = pose;
        at_rest_ = false;
    }
    void teleport(const Pose& pose);
    /// Likewise for a collider: the position of its centre, and a turn on top of its own.
    void move_collider(std::size_t index, const Pose& pose);
    /// Measures everything from `new_origin`. No particle is rounded, and each goes on as it would have.
    void shift_origin(const glm::dvec3& new_origin);
    /// Living particles follow, about the effect's place.
    void rescale(double scale, const glm::dvec3& mirror);
    /// False if the effect has none of that name. The value is held within the parameter's range.
    bool set_parameter(std::string_view name, std::span<const float> components);
    [[nodiscard]] Inputs& inputs() { return state_.inputs; }
    /// Nested effects get changed inputs with the next advance, or else by this.
    void hand_down();

    /// Goes on with another version of the effect. Living particles stay, and those inputs that the game has changed.
    void set_plan(std::shared_ptr<const Plan> plan);

    /// Removes the newest particles, from each emitter in proportion, until `count` are left.
    void keep_oldest(std::size_t count);
    /// Frees the memory that it is not using, and its events.
    void trim();

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Plan& plan() const { return *state_.plan; }
    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] double time() const { return state_.time; }
    /// At the last whole step.
    [[nodiscard]] std::size_t alive() const {
        std::size_t count = 0;
        for (const EmitterState& emitter : state_.emitters) count += emitter.pool.size();
        return nests_.empty() ? count : count + alive_in_nests();
    }
    /// Likewise, for one of the plan's `all_emitters`.
    [[nodiscard]] Totals totals(std::size_t emitter) const;
    /// One for each of the plan's nested effects.
    [[nodiscard]] const std::vector<Nest>& nests() const { return nests_; }
    /// Calls `visit` with each playing that is directly within this one and has begun, in the order to draw them.
    void for_each_playing(const std::function<void(const Instance&)>& visit) const;
    /// What `alive` was after the last advance. It is quicker to read, for sharing out work.
    [[nodiscard]] std::size_t load() const { return load_; }
    /// Nothing is alive, and nothing more will be born.
    [[nodiscard]] bool finished() const;
    /// Nothing more will be born, it is not moving, and its particles need nothing of it. See `Convoy`.
    [[nodiscard]] bool coasts() const;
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
    friend class Convoy;
    friend class Nest;

    void open_frame(Workspace& workspace);
    void close_frame(Workspace& workspace);
    void drop_unwanted_events(double into_frame);
    void depart(Workspace& workspace);
    void take_step_alone(Workspace& workspace, const Departure* departure);
    void open_step(Advancer& advancer, double share_of_frame, const Departure* departure);
    void close_step(const Advancer& advancer, std::size_t member, Workspace& workspace);
    /// From the last whole step to the instance's time.
    void play_nests_ahead(Workspace* workspace);
    void start_again();
    [[nodiscard]] std::size_t alive_in_nests() const;
    void carry_over_nests(const Plan& before);
    /// Multiplies its scale, about a place in the world.
    void rescale_about(const glm::dvec3& center, double scale, const glm::dvec3& mirror);
    /// In the effect's own units.
    void move_world_particles(const glm::dvec3& by);

    /// What step 0 was taken with.
    struct Opening {
        Inputs inputs{};
        std::vector<BirthRequest> requests{};
        MovingPose pose{};
        bool kept = false;
    };

    Context* context_;
    std::size_t load_ = 0;
    double goal_ = 0;  ///< The time that it is to play to.
    std::vector<Event> events_;
    bool keeps_events_ = false;
    bool at_rest_ = false;  ///< No pose has anywhere to go, so none need be read.
    std::vector<Nest> nests_;
    State state_;
    std::size_t most_early_events_ = SIZE_MAX;
    Opening opening_;
};

}  // namespace mote
