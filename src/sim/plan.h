#pragma once

#include "draw/draw_plan.h"
#include "graph/interpreter/program.h"
#include "sim/carriage.h"
#include "sim/collision/body.h"
#include "sim/estimates.h"
#include "sim/registry.h"
#include "sim/schedule.h"

namespace mote {

/// A program, and then perhaps a registered stage.
struct Pass {
    Program program;
    std::function<void(const Particles&)> custom{};
};
using Passes = std::vector<Pass>;

struct StepPrograms {
    Program fly;
    Passes update;  ///< The last one says who is still alive.
    Program fate;   ///< Only that, for when updaters may wait.
};

struct EventPlan {
    EventRule rule;
    int target = -1;             ///< The emitter that makes the children.
    int nested = -1;             ///< The effect that it plays.
    bool ends_carrying = false;  ///< It is no rule of the preset's, and only tells carried effects of a death.
};

/// Where a trail's past places are kept.
struct HistoryPlan {
    std::uint32_t first_column = 0;
    std::int64_t slots = 0;  ///< 0 if none are kept.
    std::int64_t steps_apart = 1;
};

/// The first columns of what colliding particles keep. Each is 0 if it is not kept.
struct ContactColumns {
    std::uint32_t stuck = 0, normal = 0, push = 0, whole_life = 0;
};

struct TrailSample {
    glm::vec4 color;
    float width;
};

/// Ways to play an effect that are not the preset's to choose.
struct PlanOptions {
    bool given_looks = false;  ///< Keeps the colours and sizes that a game's requests give.
    /// If not 0, ids, noise and `time` repeat after this many steps, and so do the random numbers that depend on them.
    std::int64_t repeat_steps = 0;
    bool normals = false;  ///< Draws show their normals in place of their colours.
    bool graded = false;   ///< Draws show their instance's grade.
    /// The values of the `fixed_parameters`, by their places among all. If it is empty, they are the preset's.
    std::vector<glm::dvec4> parameters{};
    std::uint64_t owner = 0;  ///< For the caller to know it by, and the plans nested in it.

    bool operator==(const PlanOptions&) const = default;
};

struct EmitterPlan {
    const Emitter* emitter = nullptr;
    EmitterAssets assets;
    Integer seed = 0;
    Schedule schedule{};
    Affine place{};  ///< Within the effect.
    Carriage carriage{};
    Layout layout{};
    Integer even_places = 0;
    int rate_parameter = -1;
    int count_parameter = -1;
    std::vector<EventPlan> events{};
    unsigned raised = 0;  ///< A bit for each kind of event that has a rule.
    HistoryPlan history{};
    ContactColumns contact{};
    std::vector<TrailSample> trail_samples{};  ///< Evenly spaced from head to tail.
    std::vector<double> path_jumps{};          ///< The times within a loop at which its path leaps.
    std::shared_ptr<const DrawPlan> particle_draw{}, trail_draw{};  ///< Each is null if there is no such draw.
    float reach = 0;  ///< How far from its position a particle of size 1 can be drawn. See `reach_with`.

    Passes birth{};
    StepPrograms first_step{};
    StepPrograms step{};
    Program look{};
    Program pack{};
    std::optional<Program>
        pack_ahead{};  ///< Flight, fate and `pack` in one that changes no column, if they are all it takes.
    std::size_t shared_vectors = 0;  ///< With those of the emitters before it.
    std::size_t most_shared = 0;     ///< In one program.
    std::size_t registers = 0;
    double first_birth = 0, last_birth = 0;  ///< Outside these times, births need not be looked for.
    bool counts_always = false;              ///< Within them they must be in every step, even if none is due.
    std::uint32_t changing_columns = 0;      ///< A step leaves the later ones as they are.
    bool is_child = false;                   ///< Some event rule emits here.
    bool updaters_show = false;              ///< They write something that can be seen before the next step.
    bool updaters_move = false;              ///< They write the position.
    bool may_die_young = false;              ///< Within the step of its birth.
    bool writes_life = false;                ///< An expression does, so the setting is no bound on it.
    bool needs_place = false;                ///< Otherwise only births depend on where the emitter is.
    bool coasts = false;                     ///< Once born, its particles need nothing of their instance but its clock.

    /// With a mesh's scale and displacement, which parameters may change.
    [[nodiscard]] float reach_with(const Parameters& names, std::span<const glm::vec4> values) const;
    [[nodiscard]] bool raises(EventKind kind) const { return (raised >> static_cast<unsigned>(kind) & 1) != 0; }
};

/// An emitter's particles or its trail.
struct DrawnPart {
    std::size_t emitter = 0;
    bool strip = false;
};

struct Plan;

struct NestedPlan {
    const NestedEffect* nested = nullptr;
    std::shared_ptr<const Plan> plan{};  ///< Null if its preset could not be read.
    Affine place{};
    Carriage carriage{};
    bool on_events = false;
    std::size_t first_emitter = 0;                                ///< In its parent's `all_emitters`.
    std::vector<std::pair<std::size_t, std::size_t>> followed{};  ///< Its own parameters, each with the parent's.

    [[nodiscard]] bool plays() const { return plan && nested->enabled; }
};

/// What an instance asks of a machine, going by its settings.
struct Cost {
    double particles = 0, bytes = 0, events = 0, work = 0, playings = 0;
};

/// An effect compiled for playing. It never changes, and any number of instances share it.
struct Plan {
    /// As it plays: what bindings, grades, groups' timing and a parent mean for each emitter is written into that.
    std::shared_ptr<const Effect> effect;
    std::shared_ptr<const Effect> source;  ///< As it was given.
    Assets assets{};
    PlanOptions options{};
    double last_birth = 0;  ///< Of the emitters' own. Infinite if the effect loops.
    // These four count its nested effects in.
    bool passes_on_motion = false;  ///< Some particle takes velocity from the effect's own movement.
    bool takes_light = false;
    bool gives_light = false;
    bool collides = false;
    bool is_nested = false;
    std::vector<NestedPlan> nested{};
    std::vector<EmitterPlan> emitters{};
    std::vector<const EmitterPlan*> all_emitters{};  ///< Its own, and then those of each nested effect.
    std::vector<Body> bodies{};                      ///< Its own, and then its parents'.
    std::vector<bool> fixed_parameters{};            ///< Those that another value needs another plan for.
    std::vector<std::size_t> place_parameters{};     ///< Those that anchors take as places in the world.
    std::vector<std::size_t> step_order{};           ///< Parents before the emitters of their children.
    std::vector<DrawnPart> draw_order{};
    std::size_t drawn_under_nested = 0;  ///< How many of those come before its nested effects.
    Cost cost{};
    Lengths lengths{};

    /// The nested effect that has one of `all_emitters`, which must not be the plan's own.
    [[nodiscard]] std::size_t nested_with(std::size_t emitter) const {
        std::size_t slot = nested.size() - 1;
        while (!nested[slot].plan || nested[slot].first_emitter > emitter) --slot;
        return slot;
    }
    [[nodiscard]] const DrawPlan& draw_of(const DrawnPart& part) const {
        return *(part.strip ? emitters[part.emitter].trail_draw : emitters[part.emitter].particle_draw);
    }
};

/// The effect must be valid. A stage or distribution that cannot be compiled adds an error and is left out, so that
/// the rest still plays. An effect that would cost too much adds one too, and plays nothing.
/// What is slow to build is taken over from `previous`.
std::shared_ptr<const Plan> compile_plan(std::shared_ptr<const Effect> effect, const Assets& assets,
                                         Diagnostics& diagnostics, const Registry& registry = {},
                                         const Plan* previous = nullptr, const PlanOptions& options = {},
                                         const Plan* parent = nullptr);

}  // namespace mote
