#include "effect/stage.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 2> volume_names = {"box", "sphere"};

Field center_row(Anchor& center) {
    return {.key = "center",
            .value = &center,
            .unit = "m",
            .tip = "From the emitter, or a parameter that holds a place in the world."};
}

Field axis_row(glm::dvec3& axis) {
    return {
        .key = "axis", .value = &axis, .role = Role::Direction, .tip = "Turning is anticlockwise, seen from its tip."};
}

Field reach_row(double& radius) {
    return {.key = "radius",
            .value = &radius,
            .label = "Reach",
            .unit = "m",
            .range = non_negative,
            .tip = "The force fades evenly to nothing at this distance. 0 reaches everywhere."};
}

}  // namespace

Fields fields(Expression& stage) {
    return {{.key = "code",
             .value = &stage.code,
             .role = Role::Code,
             .tip = "Assignments, one a line, such as: velocity.x = sin(age * 6)"}};
}

Fields fields(Turbulence& stage) {
    return {{.key = "strength", .value = &stage.strength, .unit = "m/s²", .tip = "The typical push of the swirls."},
            {.key = "scale",
             .value = &stage.scale,
             .label = "Swirl size",
             .unit = "m",
             .range = {1e-3, 1e6},
             .tip = "The width of the largest swirls."},
            {.key = "evolution",
             .value = &stage.evolution,
             .unit = "/s",
             .range = {0, 100},
             .step = 0.01,
             .tip = "How fast the pattern changes. 0 freezes it."},
            {.key = "octaves",
             .value = &stage.octaves,
             .range = {1, 4},
             .tip = "Each adds swirls of half the size and half the strength."},
            {.key = "flat", .value = &stage.flat, .label = "Flat (2D)", .tip = "Swirls stay in the xy plane."}};
}

Fields fields(Vortex& stage) {
    return {center_row(stage.center),
            axis_row(stage.axis),
            {.key = "strength", .value = &stage.strength, .unit = "m/s²", .tip = "Push around the axis."},
            {.key = "pull", .value = &stage.pull, .unit = "m/s²", .tip = "Push toward the axis."},
            reach_row(stage.radius)};
}

Fields fields(Attractor& stage) {
    return {center_row(stage.center),
            {.key = "strength",
             .value = &stage.strength,
             .unit = "m/s²",
             .tip = "Push toward the centre; negative repels."},
            reach_row(stage.radius)};
}

Fields fields(Radial& stage) {
    return {center_row(stage.center),
            axis_row(stage.axis),
            {.key = "radial", .value = &stage.radial, .unit = "m/s²", .tip = "Push away from the centre."},
            {.key = "tangential", .value = &stage.tangential, .unit = "m/s²", .tip = "Push around the axis."}};
}

Fields fields(Orbit& stage) {
    return {
        center_row(stage.center),
        axis_row(stage.axis),
        {.key = "speed",
         .value = &stage.speed,
         .unit = "°/s",
         .tip = "Carries particles around the axis, on top of their own motion."},
        {.key = "outward", .value = &stage.outward, .unit = "m/s", .tip = "Widens the orbit; negative spirals in."}};
}

Fields fields(Wind& stage) {
    return {
        {.key = "velocity", .value = &stage.velocity, .unit = "m/s", .tip = "The air's mean velocity."},
        {.key = "grip",
         .value = &stage.grip,
         .unit = "/s",
         .range = non_negative,
         .tip = "How quickly particles take on the air's velocity."},
        {.key = "gust", .value = &stage.gust, .range = {0, 2}, .tip = "The share by which the wind rises and falls."},
        {.key = "gust_rate",
         .value = &stage.gust_rate,
         .unit = "/s",
         .range = {0, 100},
         .step = 0.01,
         .tip = "About how many gusts come each second."}};
}

Fields fields(SpeedLimit& stage) {
    return {{.key = "limit",
             .value = &stage.limit,
             .unit = "m/s",
             .range = non_negative,
             .tip = "Faster particles are slowed to this."},
            {.key = "grip",
             .value = &stage.grip,
             .unit = "/s",
             .range = non_negative,
             .tip = "The excess falls to a third in about 1 / grip seconds. Unset, it goes at once.",
             .when_set = 5}};
}

Fields fields(Thrust& stage) {
    return {{.key = "strength",
             .value = &stage.strength,
             .unit = "m/s²",
             .tip = "Push along each particle's own motion. Negative brakes it, until it stops."}};
}

Fields fields(Drift& stage) {
    return {{.key = "velocity",
             .value = &stage.velocity,
             .unit = "m/s",
             .tip = "Carries particles along the emitter's axes, on top of their own motion."},
            {.key = "outward",
             .value = &stage.outward,
             .unit = "m/s",
             .tip = "Carries them away from the emitter; negative draws them in."}};
}

Fields fields(SpeedOverLife& stage) {
    return {{.key = "factor",
             .value = &stage.factor,
             .unit = "×",
             .range = {-1000, 1000},
             .step = 0.01,
             .tip = "Multiplies how fast particles move, by their own motion and by the updaters before this."}};
}

Fields fields(KillVolume& stage) {
    const bool box = stage.shape == KillVolume::Form::Box;
    return {{.key = "shape", .value = choice(stage.shape, volume_names), .tip = "The volume's shape."},
            center_row(stage.center),
            {.key = "size",
             .value = &stage.size,
             .unit = "m",
             .range = non_negative,
             .tip = "The box's full width, height and depth.",
             .relevant = box},
            {.key = "radius",
             .value = &stage.radius,
             .unit = "m",
             .range = non_negative,
             .tip = "The sphere's radius.",
             .relevant = !box},
            {.key = "inside",
             .value = &stage.inside,
             .label = "Kill inside",
             .tip = "Particles die on entering the volume. Otherwise they die on leaving it."}};
}

Fields fields(FollowPath& stage) {
    return {{.key = "points",
             .value = &stage.points,
             .unit = "m",
             .tip = "Each particle is carried along this path once in its life, at an even speed, starting from where "
                    "it is born."},
            {.key = "smooth", .value = &stage.smooth, .tip = "A curve through the points, not straight lines."}};
}

Fields fields(Homing& stage) {
    return {{.key = "target",
             .value = &stage.target,
             .unit = "m",
             .tip = "From the emitter, or a parameter that holds a place in the world."},
            {.key = "delay",
             .value = &stage.delay,
             .unit = "s",
             .range = any_time,
             .tip = "Particles fly freely until this age."},
            {.key = "time",
             .value = &stage.time,
             .label = "Flight time",
             .unit = "s",
             .range = any_time,
             .tip = "They reach the target this long after the delay, raise \"arrive\" and die. Life must be longer "
                    "than both."}};
}

}  // namespace mote
