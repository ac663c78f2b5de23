#include "effect/emitter.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 3> response_names = {"bounce", "die", "stick"};
constexpr std::array<std::string_view, 2> space_names = {"world", "local"};
constexpr std::array<std::string_view, 3> size_mode_names = {"stretch", "aspect", "pixels"};

Field scale_row(std::string_view key, std::string& parameter, std::string_view tip, Quantity takes = Quantity::Number) {
    return {.key = key, .value = &parameter, .role = Role::ParameterName, .tip = tip, .takes = takes};
}

}  // namespace

Fields fields(PathKey& key) {
    return {
        {.key = "time", .value = &key.time, .unit = "s", .range = any_time, .tip = "From the beginning of each loop."},
        {.key = "position", .value = &key.position, .unit = "m", .tip = "Added to the emitter's position."},
        {.key = "rotation", .value = &key.rotation, .unit = "°", .tip = "Turns the emitter about x, then y, then z."},
        {.key = "ease", .value = choice(key.ease, ease_names), .tip = "The pace from this key to the next."}};
}

Fields fields(EmitterPath& path) {
    return {{.key = "smooth", .value = &path.smooth, .tip = "A curve through the keys, not straight lines."},
            {.key = "keys", .value = list(path.keys), .tip = "Where the emitter is, and when."}};
}

Fields fields(Launch& launch) {
    return {
        {.key = "direction", .value = &launch.direction, .role = Role::Direction, .tip = "The middle of the spray."},
        {.key = "spread",
         .value = &launch.spread,
         .unit = "°",
         .range = {0, 360},
         .tip = "The most that a particle strays from the direction.",
         .aspect = Aspect::Shape},
        {.key = "flat", .value = &launch.flat, .label = "Flat (2D)", .tip = "A fan in the xy plane, not a cone."}};
}

Fields fields(Collision& collision) {
    const bool bounces = collision.response == Response::Bounce;
    return {{.key = "response",
             .value = choice(collision.response, response_names),
             .tip = "What a particle does when it hits one of the world's colliders."},
            {.key = "bounce",
             .value = &collision.bounce,
             .range = zero_to_one,
             .tip = "Share of the speed into a surface that comes back out.",
             .relevant = bounces},
            {.key = "friction",
             .value = &collision.friction,
             .range = {0, 100},
             .step = 0.005,
             .tip = "Grip on a surface: 0 is ice, 1 is rubber.",
             .relevant = bounces},
            {.key = "radius",
             .value = &collision.radius,
             .unit = "m",
             .range = non_negative,
             .step = 0.002,
             .tip = "How far a particle's centre stays from a surface."},
            {.key = "life_loss",
             .value = &collision.life_loss,
             .range = zero_to_one,
             .tip = "The share of its whole life that each hit costs a particle.",
             .relevant = collision.response != Response::Die}};
}

Fields fields(ScaleBy& scale_by) {
    return {scale_row("rate", scale_by.rate, "Multiplies steady emission, by time and by distance."),
            scale_row("count", scale_by.count, "Multiplies each burst."),
            scale_row("speed", scale_by.speed, "Multiplies the velocity of later births."),
            scale_row("size", scale_by.size, "Multiplies every particle's size at once.", Quantity::Size),
            scale_row("color", scale_by.color,
                      "Multiplies every particle's colour at once. A number leaves alpha alone.", Quantity::Color)};
}

Fields fields(BySpeed& by_speed) {
    return {{.key = "slow",
             .value = &by_speed.slow,
             .unit = "m/s",
             .range = non_negative,
             .tip = "The speed at which the colour and the size below start."},
            {.key = "fast",
             .value = &by_speed.fast,
             .unit = "m/s",
             .range = non_negative,
             .tip = "The speed at which they end.",
             .varies_with = "slow"},
            {.key = "color",
             .value = &by_speed.color,
             .range = zero_to_one,
             .tip = "Multiplies the colour, from slow to fast."},
            {.key = "size",
             .value = &by_speed.size,
             .unit = "×",
             .range = non_negative,
             .step = 0.01,
             .tip = "Multiplies the size, from slow to fast."}};
}

Field group_row(std::string& group) {
    return {.key = "group",
            .value = &group,
            .role = Role::GroupName,
            .tip = "The group that it moves, starts and is muted with."};
}

Fields fields(Emitter& e) {
    return {
        {.key = "name",
         .value = &e.name,
         .tip = "Unique in the effect. Events and games find the emitter by it.",
         .section = "Emitter"},
        {.key = "enabled", .value = &e.enabled, .tip = "Off, it makes no particles."},
        {.key = "seed",
         .value = &e.seed,
         .range = any_seed,
         .tip = "Rerolls this emitter alone. Unset, it comes from the name."},
        {.key = "max_particles",
         .value = &e.max_particles,
         .range = {0, 1e8},
         .step = 20,
         .tip = "Births beyond this many living particles are dropped. It reserves no memory."},
        group_row(e.group),
        {.key = "position",
         .value = &e.position,
         .unit = "m",
         .tip = "Within the effect, or its group. Events' children are born at the event instead."},
        {.key = "rotation",
         .value = &e.rotation,
         .unit = "°",
         .tip = "Turns the shape and the birth velocity about x, then y, then z."},
        {.key = "space",
         .value = choice(e.space, space_names),
         .tip = "When the effect moves, world particles stay behind and local ones follow."},
        {.key = "path",
         .value = optional_record(e.path),
         .label = "Follow a path",
         .tip = "Moves the emitter through keyed places in each loop."},
        {.key = "emission", .value = record(e.emission), .tip = "When particles are born.", .section = "Emission"},
        {.key = "shape",
         .value = record(e.shape),
         .tip = "Where particles are born.",
         .section = "Shape",
         .aspect = Aspect::Shape},
        {.key = "life",
         .value = &e.life,
         .unit = "s",
         .range = any_time,
         .tip = "How long a particle lasts.",
         .section = "Life and motion",
         .aspect = Aspect::Motion},
        {.key = "speed",
         .value = &e.speed,
         .unit = "m/s",
         .tip = "At birth, outward from the shape or along the launch direction.",
         .aspect = Aspect::Motion},
        {.key = "velocity",
         .value = &e.velocity,
         .unit = "m/s",
         .tip = "At birth, added to the speed.",
         .aspect = Aspect::Motion},
        {.key = "inherit_velocity",
         .value = &e.inherit_velocity,
         .range = {-100, 100},
         .step = 0.01,
         .tip = "The share of the emitter's own velocity that a newborn takes."},
        {.key = "gravity",
         .value = &e.gravity,
         .unit = "×",
         .step = 0.01,
         .tip = "Multiplies the world's gravity; negative rises.",
         .scales_as = "m/s²",
         .aspect = Aspect::Motion},
        {.key = "acceleration",
         .value = &e.acceleration,
         .unit = "m/s²",
         .tip = "A steady push, added to gravity.",
         .aspect = Aspect::Motion},
        {.key = "drag",
         .value = &e.drag,
         .unit = "/s",
         .range = {0, 1e6},
         .tip = "Air resistance: speed falls to a third in about 1 / drag seconds.",
         .aspect = Aspect::Motion},
        {.key = "launch",
         .value = optional_record(e.launch),
         .label = "Launch direction",
         .tip = "Aims the speed, in place of the shape's outward direction."},
        {.key = "color", .value = &e.color, .range = zero_to_one, .tip = "Multiplies the texture.", .section = "Color"},
        {.key = "alpha",
         .value = &e.alpha,
         .range = zero_to_one,
         .tip = "Multiplies the colour's alpha, so that opacity can have its own curve."},
        {.key = "fade_in",
         .value = &e.fade_in,
         .unit = "s",
         .range = any_time,
         .step = 0.005,
         .tip = "Alpha rises from nothing over this time after birth."},
        {.key = "fade_out",
         .value = &e.fade_out,
         .unit = "s",
         .range = any_time,
         .step = 0.005,
         .tip = "Alpha falls to nothing over this time before death."},
        {.key = "size",
         .value = &e.size,
         .unit = "m",
         .range = non_negative,
         .step = 0.005,
         .tip = "Full width and height.",
         .section = "Size and spin",
         .aspect = Aspect::Shape},
        {.key = "size_mode",
         .value = choice(e.size_mode, size_mode_names),
         .tip = "Aspect also scales the height to keep the frame's proportions. Pixels does too, and draws narrower "
                "frames smaller than the widest."},
        {.key = "angle", .value = &e.angle, .unit = "°", .tip = "Anticlockwise on screen. Spin adds to it."},
        {.key = "spin", .value = &e.spin, .unit = "°/s", .tip = "Anticlockwise on screen.", .aspect = Aspect::Motion},
        {.key = "by_speed",
         .value = optional_record(e.by_speed),
         .label = "Change with speed",
         .tip = "Colour and size that follow how fast each particle moves.",
         .aspect = Aspect::None},
        {.key = "texture", .value = record(e.texture), .tip = "The picture on each particle.", .section = "Texture"},
        {.key = "animation",
         .value = record(e.animation),
         .tip = "Which of the texture's frames a particle shows.",
         .section = "Animation"},
        {.key = "render", .value = record(e.render), .tip = "How particles face and blend.", .section = "Render"},
        {.key = "material", .value = record(e.material), .tip = "Effects on each pixel.", .section = "Material"},
        grade_row(e.grade),
        {.key = "light",
         .value = optional_record(e.light),
         .label = "Gives light",
         .tip = "Some of its particles are point lights of their own colour.",
         .section = "Light"},
        {.key = "trail",
         .value = optional_record(e.trail),
         .tip = "Strips that particles leave or lead.",
         .section = "Trail"},
        {.key = "collision",
         .value = optional_record(e.collision),
         .tip = "Particles hit the effect's colliders.",
         .section = "Collision"},
        {.key = "initializers",
         .value = list(e.initializers),
         .role = Role::CodeOnly,
         .tip = "Run in order on each newborn.",
         .section = "Initializers"},
        {.key = "updaters",
         .value = list(e.updaters),
         .tip = "Forces and expressions, run in order after each step's motion.",
         .section = "Forces and updaters",
         .aspect = Aspect::Motion},
        {.key = "events",
         .value = list(e.events),
         .tip = "Make other emitters' particles, play nested effects, and tell the game.",
         .section = "Events"},
        {.key = "scale_by",
         .value = record(e.scale_by),
         .tip = "Parameters that scale this emitter.",
         .section = "Scale by parameter"},
    };
}

Integer seed_of(const Emitter& emitter) {
    if (emitter.seed) return *emitter.seed;
    std::uint32_t hash = 2166136261U;  // FNV-1a, which unlike std::hash is the same everywhere.
    for (const char letter : emitter.name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    return hash;
}

}  // namespace mote
