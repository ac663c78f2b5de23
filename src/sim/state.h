#pragma once

// All that an instance remembers.

#include "sim/birth_request.h"
#include "sim/event.h"
#include "sim/plan.h"
#include "sim/pool.h"
#include "sim/remains.h"

namespace mote {

/// Where the ribbon through an emitter's particles last broke, and what is known of its latest birth.
struct StrokeCount {
    std::uint32_t stroke = 0;
    std::uint32_t jumps = 0;  ///< The pose's.
    bool interrupted = false;
    double last_birth = -1e9;
    double last_gap = 1e9;  ///< Between that and the birth before.
};

/// How far an emitter is through its births.
struct Tally {
    std::uint64_t next_id = 0;
    std::uint64_t spawned = 0;
    std::uint64_t dropped = 0;
    /// Births by rate so far are `offset` + `scale` × the schedule's. The offset keeps that whole when the scale
    /// changes.
    double progress = 0;
    double offset = 0;
    double scale = 1;
    double travel = 0;  ///< Births by distance so far.

    StrokeCount strokes{};

    /// The id whose low 32 bits a pool stores.
    [[nodiscard]] std::uint64_t whole_id(std::uint32_t low) const {
        return next_id - static_cast<std::uint32_t>(static_cast<std::uint32_t>(next_id) - low);
    }
};

/// What an emitter has done, in all of its effect's playings together.
struct Totals {
    std::uint64_t alive = 0;
    std::uint64_t spawned = 0;
    std::uint64_t dropped = 0;
    std::array<std::uint64_t, event_names.size()> events{};

    Totals& operator+=(const Totals& other) {
        alive += other.alive;
        spawned += other.spawned;
        dropped += other.dropped;
        for (std::size_t kind = 0; kind < events.size(); ++kind) events[kind] += other.events[kind];
        return *this;
    }
};

struct EmitterState {
    Pool pool;
    Tally tally{};
    std::array<std::uint64_t, event_names.size()> events{};  ///< How many of each kind it has raised.
    std::size_t waiting_requests = 0;
    Remains remains{};

    void start_again() {
        pool.clear();
        remains.clear();
        tally = {};
        events = {};
    }
};

/// The inputs that go into particles' surroundings.
struct Setting {
    double scale = 1;
    glm::dvec3 mirror{1};  ///< -1 along each axis that is mirrored.
    glm::dvec3 gravity{0};
    glm::dvec3 wind{0};
    glm::dvec3 grade{0, 1, 1};  ///< With its hue in turns. Only a plan that is `graded` shows it.
};

/// What a game sets, other than poses.
struct Inputs : Setting {
    Integer seed = 0;
    double density = 1;  ///< Multiplies all emission.
    double quality = 1;  ///< Likewise, but for emitters that opt out. A burst keeps at least one particle.
    bool emitting = true;
    std::optional<void*> tracer{};  ///< For the context's trace. If it is null, that is not called.
    std::vector<glm::vec4> parameters{};
};

/// How far an instance has played.
struct Elapsed {
    std::int64_t steps = -1;  ///< Whole steps taken. Step 0 has no length: it makes the births at time 0.
    double time = 0;          ///< Without the prewarm.
    double time_error = 0;    ///< What rounding has taken from `time`, to be given back.

    /// The time that is so much later. This is Kahan's sum: a day of frames stays within a microsecond of its length.
    double reckon(double seconds) {
        const double added = std::max(0.0, seconds) + time_error;
        const double later = time + added;
        time_error = added - (later - time);
        return later;
    }
    static std::int64_t steps_by(const Effect& effect, double time) {
        return static_cast<std::int64_t>((time + effect.prewarm + microsecond) * effect.step_rate);
    }
    [[nodiscard]] bool is_due_a_step(const Effect& effect, double by) const { return steps < steps_by(effect, by); }
    [[nodiscard]] double step_time(const Effect& effect) const { return static_cast<double>(steps) / effect.step_rate; }
    /// How far the time is past the last whole step, or 0 if that is within a microsecond.
    [[nodiscard]] double time_ahead(const Effect& effect) const {
        const double ahead = time + effect.prewarm - step_time(effect);
        return ahead > microsecond ? ahead : 0;
    }
};

/// A collider that a game has moved, or that is a parent's and goes with it.
struct BodyPose : MovingPose {
    glm::dvec3 scale{1};
    bool is_given = false;
};

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// What every frame reads comes first.
struct State : Elapsed {
    std::shared_ptr<const Plan> plan;
    std::vector<EmitterState> emitters{};
    std::vector<BirthRequest> requests{};  ///< Those that no whole step has met yet, oldest first.
    std::vector<BodyPose> body_poses{};    ///< Empty until one is given.
    glm::dvec3 shifted{0};                 ///< How far the game has moved its origin since this began.
    Inputs inputs{};
    MovingPose pose{};
    std::vector<Event> delayed{};  ///< Those whose children are yet to be born, with the time of that.
    std::vector<Event> cues{};     ///< Those of the present step that concern nested effects.

    // What a parent lays down for a nested instance. Times include the prewarm.
    double emits_until = forever;
    double cut_at = forever;  ///< From then on its own nested effects emit nothing either.
    bool is_guided = false;   ///< Where it will be is known only at its parent's whole steps.

    [[nodiscard]] double step_time() const { return Elapsed::step_time(*plan->effect); }

    /// Whether particles that do not depend on their emitter's place would have the same surroundings.
    [[nodiscard]] bool is_kin_of(const State& other) const {
        using Words = std::array<std::uint64_t, sizeof(Setting) / sizeof(double)>;
        const auto own = std::bit_cast<Words>(static_cast<const Setting&>(inputs));
        const auto theirs = std::bit_cast<Words>(static_cast<const Setting&>(other.inputs));
        std::uint64_t differences = 0;
        for (std::size_t i = 0; i < own.size(); ++i) differences |= own[i] ^ theirs[i];
        return differences == 0 && shifted == other.shifted && body_poses.empty() && other.body_poses.empty();
    }
};

}  // namespace mote
