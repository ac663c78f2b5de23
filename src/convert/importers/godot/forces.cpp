#include <algorithm>

#include "convert/importers/godot/particles.h"

namespace mote {
namespace {

void read_gravity(const GodotParticles& from, Emitter& emitter) {
    glm::dvec3 pull = from.aligned(from.gravity) * (from.unit * from.pace * from.pace);
    if (from.is_local) pull = glm::dmat3(from.node.transform) * pull;
    // Godot's 9.8 is the world's gravity, which a game can then change.
    const bool is_earths = glm::distance(pull, {0, -9.8, 0}) < 1e-6;
    is_earths ? void(emitter.gravity = 1)
              : void(emitter.acceleration = Curve(glm::dvec4(pull, 0)).value(Quantity::Vector));
}

void read_accelerations(const GodotParticles& from, Emitter& emitter) {
    const double scale = from.metres() * from.pace * from.pace;
    const Curve radial = from.setting("radial_accel") * scale;
    Curve tangential = from.setting("tangential_accel") * scale;
    glm::dvec3 axis(0, 0, 1);
    if (from.is_flat) {
        tangential = tangential * from.aligned(axis).z;
    } else if (from.gravity != glm::dvec3(0) || !from.is_cpu) {
        axis = from.gravity == glm::dvec3(0) ? from.aligned({0, 1, 0}) : -glm::normalize(from.aligned(from.gravity));
        if (!from.is_local) axis = glm::transpose(from.stance.turn) * axis;
    } else {
        tangential = 0;
    }
    if (!radial.is(0) || !tangential.is(0))
        emitter.updaters.emplace_back(
            Radial{.axis = tangential.is(0) ? Radial().axis : glm::round(axis * 1e4) / 1e4 + 0.0,
                   .radial = radial.track(),
                   .tangential = tangential.track()});

    if (const Curve along = from.setting("linear_accel") * scale; !along.is(0))
        emitter.updaters.emplace_back(Thrust{along.track()});
    const Curve damping = from.setting("damping").map([](const glm::dvec4& value) { return glm::max(value, 0.0); });
    const bool is_friction = from.flag("damping_as_friction");
    if (damping.is(0)) return;
    if (!is_friction) return void(emitter.updaters.emplace_back(Thrust{(damping * -scale).track()}));
    add_code(emitter.updaters, fmt::format("velocity *= max(1 - length(velocity) * {} * dt, 0)",
                                           code_of(damping * (0.05 / from.metres()), "t")));
    if (damping.is_random()) from.note("damping", "as friction, every particle has the mean");
}

/// In each frame Godot swaps a share of a particle's velocity for as much along its noise. That is drag, with a push.
void read_turbulence(const GodotParticles& from, Emitter& emitter) {
    const GodotObject& rules = from.rules;
    if (!rules["turbulence_enabled"].flag()) return;
    const Curve influence =
        from.amount("turbulence_influence", 0.1) * from.curve("turbulence_influence_over_life").value_or(1);
    const double speed =
        std::max(emitter.speed.middle().x, glm::length(emitter.acceleration.middle()) * emitter.life.middle().x / 2);
    const double frequency =
        4 - std::pow(std::clamp(rules["turbulence_noise_scale"].number(9), 0.0, 10.0), 0.25) * 2.24;
    const double fixed_rate = from.node.object["fixed_fps"].number(30);
    const Curve grip = influence * ((fixed_rate > 0 ? fixed_rate : 60) * from.pace);
    const double change = std::abs(rules["turbulence_noise_speed_random"].number(0.2)) +
                          glm::length(rules["turbulence_noise_speed"].vector());
    emitter.drag = rounded(std::clamp(grip.mean().x, 0.0, 1e3), 3);
    emitter.updaters.emplace_back(
        Turbulence{.strength = (grip * speed).track(),
                   .scale = rounded(std::clamp(from.metres() / std::max(frequency, 0.01), 1e-3, 10.0), 3),
                   .evolution = rounded(std::min(change, 100.0), 3),
                   .flat = from.is_2d || from.is_flat});

    from.note("turbulence_enabled", "Mote's turbulence pushes where Godot's steers, so the swirls differ");
}

/// What moves particles without changing their own velocity.
void read_carrying(const GodotParticles& from, Emitter& emitter) {
    const double scale = from.metres() * from.pace;
    const Anchor pivot =
        Anchor::at(from.aligned(from.rules["velocity_pivot"].vector()) * from.stance.scale * from.unit);
    const Curve orbit = from.setting("orbit_velocity") * (360 * from.pace);
    const bool has_axes = !from.is_flat && !from.is_old && !from.is_cpu && from.curve("orbit_velocity_curve");
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 about = from.aligned(glm::dmat3(1)[axis]);
        const Curve speed = orbit.map([=](const glm::dvec4& rates) { return glm::dvec4(rates[axis]); });
        if (speed.is(0)) continue;
        if (has_axes) emitter.updaters.emplace_back(Orbit{pivot, about + 0.0, speed.track()});
        if (from.is_flat && axis == 2) emitter.updaters.emplace_back(Orbit{{}, {0, 0, 1}, (speed * -about.z).track()});
    }

    const Curve outward = from.setting("radial_velocity") * scale;
    Curve velocity = from.amount("directional_velocity", 1) * from.curve("directional_velocity_curve").value_or(0) *
                     glm::dvec4(from.aligned(glm::dvec3(scale)), 0);
    if (!from.rules["directional_velocity_global"].flag() && !from.is_local)
        velocity = velocity.turned(glm::transpose(from.stance.turn));
    if (!outward.is(0) || !velocity.is(0))
        emitter.updaters.emplace_back(Drift{velocity.track(Quantity::Vector), outward.track()});
    if (!outward.is(0) && pivot.offset != glm::dvec3(0))
        from.note("velocity_pivot", "the radial velocity leads away from the emitter itself");
    // From one point, there is no way out but a random one.
    if (!outward.is(0) && std::holds_alternative<PointShape>(emitter.shape))
        from.is_flat ? emitter.shape = CircleShape{.radius = 1e-4} : emitter.shape = SphereShape{1e-4};

    if (const std::optional<Curve> limit = from.curve("velocity_limit_curve"))
        emitter.updaters.emplace_back(SpeedLimit{(*limit * scale).track(Quantity::Number, non_negative)});
}

void read_collision(const GodotParticles& from, Emitter& emitter) {
    const int mode = from.rules["collision_mode"].whole();
    const double size = from.node.object["collision_base_size"].number(from.is_2d ? 1 : 0.01) * from.unit;
    if (mode == 0) return;
    emitter.collision =
        Collision{.response = mode == 2 ? Response::Die : Response::Bounce, .radius = std::max(size, 0.0)};
    if (mode == 2) return;
    emitter.collision->bounce = std::clamp(from.rules["collision_bounce"].number(), 0.0, 1.0);
    // Godot takes that share of the speed in every frame of a contact.
    emitter.collision->friction = std::clamp(from.rules["collision_friction"].number(), 0.0, 1.0) * 5;
    if (emitter.collision->friction > 0)
        from.note("collision_friction", "Mote's friction is a grip, so particles slide a little differently");
}

}  // namespace

void read_godot_forces(const GodotParticles& from, Emitter& emitter) {
    read_gravity(from, emitter);
    read_accelerations(from, emitter);
    read_turbulence(from, emitter);
    read_carrying(from, emitter);
    const auto has_center = [](const auto& updater) {
        return std::holds_alternative<Radial>(updater) || std::holds_alternative<Orbit>(updater) ||
               std::holds_alternative<Drift>(updater);
    };
    if (std::ranges::any_of(emitter.updaters, has_center)) center_on(emitter, from.stance.position);
    read_collision(from, emitter);
}

}  // namespace mote
