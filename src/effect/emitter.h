#pragma once

#include "effect/emission.h"
#include "effect/grade.h"
#include "effect/look.h"
#include "effect/shape.h"
#include "effect/stage.h"

namespace mote {

struct PathKey {
    double time = 0;
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    Ease ease = Ease::Linear;
    UnknownKeys unknown{};
    bool operator==(const PathKey&) const = default;
};

struct EmitterPath {
    bool smooth = true;
    std::vector<PathKey> keys{};
    UnknownKeys unknown{};
    bool operator==(const EmitterPath&) const = default;
};

struct Launch {
    glm::dvec3 direction{0, 1, 0};
    double spread = 0;
    bool flat = false;
    UnknownKeys unknown{};
    bool operator==(const Launch&) const = default;
};

enum class Response { Bounce, Die, Stick };

struct Collision {
    Response response = Response::Bounce;
    double bounce = 0.5;
    double friction = 0;
    double radius = 0;
    double life_loss = 0;
    UnknownKeys unknown{};
    bool operator==(const Collision&) const = default;
};

/// Names of the parameters that scale an emitter.
struct ScaleBy {
    std::string rate{};
    std::string count{};
    std::string speed{};
    std::string size{};
    std::string color{};
    UnknownKeys unknown{};
    bool operator==(const ScaleBy&) const = default;
};

struct BySpeed {
    double slow = 0;
    double fast = 5;
    Track color = Track::single(Value::color({1, 1, 1, 1}));
    Track size = Track::single(Value::size(1));
    UnknownKeys unknown{};
    bool operator==(const BySpeed&) const = default;
};

enum class Space { World, Local };
enum class SizeMode { Stretch, Aspect, Pixels };

/// Tells an emitter, a nested effect or a group from all others while it is being edited. It is not saved, and is no
/// part of the effect's value.
struct PartId {
    std::uint32_t number = 0;
    bool operator==(const PartId& /*other*/) const { return true; }
};

struct Emitter {
    std::string name{};
    bool enabled = true;
    std::optional<Integer> seed{};
    Integer max_particles = 100000;
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    Space space = Space::World;
    std::optional<EmitterPath> path{};
    Emission emission{};
    Shape shape{};
    Value life = Value::number(1);
    Value speed = Value::number(0);
    Value velocity = Value::vector({0, 0, 0});
    double inherit_velocity = 0;
    std::optional<Launch> launch{};
    double gravity = 0;
    Value acceleration = Value::vector({0, 0, 0});
    double drag = 0;
    Track color = Track::single(Value::color({1, 1, 1, 1}));
    Track alpha = Track::single(Value::number(1));
    double fade_in = 0;
    double fade_out = 0;
    Track size = Track::single(Value::size(1));
    SizeMode size_mode = SizeMode::Stretch;
    Track angle = Track::single(Value::number(0));
    Track spin = Track::single(Value::number(0));
    Texture texture{};
    Animation animation{};
    Render render{};
    Material material{};
    std::optional<Trail> trail{};
    std::optional<Collision> collision{};
    std::vector<Stage> initializers{};
    std::vector<Stage> updaters{};
    std::vector<EventRule> events{};
    ScaleBy scale_by{};
    std::optional<ParticleLight> light{};
    std::string group{};
    Grade grade{};
    std::optional<BySpeed> by_speed{};
    UnknownKeys unknown{};
    PartId id{};
    bool operator==(const Emitter&) const = default;
};

Fields fields(PathKey& key);
Fields fields(EmitterPath& path);
Fields fields(Launch& launch);
Fields fields(Collision& collision);
Fields fields(ScaleBy& scale_by);
Fields fields(BySpeed& by_speed);
Fields fields(Emitter& emitter);
Field group_row(std::string& group);

inline bool lingers(const Emitter& emitter) {
    return emitter.trail && emitter.trail->mode == TrailMode::Behind && emitter.trail->linger;
}

inline double lingering_time(const Emitter& emitter) {
    return emitter.trail && lingers(emitter) ? emitter.trail->length : 0;
}

inline bool joins_by_parent(const Emitter& emitter) {
    return emitter.trail && emitter.trail->mode == TrailMode::Ribbon && emitter.trail->per_parent;
}

/// The emitter's own seed, or else a hash of its name.
Integer seed_of(const Emitter& emitter);

}  // namespace mote
