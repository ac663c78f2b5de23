#include "sim/compile/motion.h"

#include "sim/compile/look.h"
#include "sim/compile/shapes.h"
#include "sim/compile/values.h"

namespace mote {
namespace {

Vec acceleration(Particle& particle) {
    const Emitter& emitter = particle.emitter;
    Vec own = vec_of(sample(particle, emitter.acceleration, "acceleration"));
    if (emitter.space == Space::Local) own = particle.uniform_basis("from_world_turn") * own;
    // Drag pulls toward the air's velocity, which is zero unless a game sets a wind.
    return particle.uniform_vector("gravity") * emitter.gravity + particle.uniform_vector("air") * emitter.drag + own;
}

/// Drag would otherwise take a velocity down into denormal numbers, which are very slow.
Num settled(Num speed) {
    return speed + 1e-18 - 1e-18;
}

}  // namespace

void be_born(Particle& particle) {
    const Emitter& emitter = particle.emitter;
    for (const Attribute& attribute : particle.recipe.layout.attributes()) {
        for (std::uint32_t i = 0; i < attribute.width; ++i) particle.set(attribute.first + i, attribute.initial);
    }
    particle.set(column::life, sample(particle, emitter.life, "life")[0]);

    const ShapeSample shape = sample_shape(particle);
    const Vec direction = emitter.launch ? launch_direction(particle, *emitter.launch) : shape.outward;
    const Vec own = vec_of(sample(particle, emitter.velocity, "velocity")) +
                    direction * sample(particle, emitter.speed, "speed")[0];
    particle.set(column::velocity, particle.basis() * own * particle.scaling(emitter.scale_by.speed, 1)[0] +
                                       particle.input_vector(scratch::carried_velocity));

    const Vec offset = particle.basis() * shape.point;
    const bool sheet = emitter.trail && emitter.trail->mode == TrailMode::Span;
    particle.set(column::position, (sheet ? particle.anchor(emitter.trail->from) : particle.origin()) + offset);
    if (const auto span = particle.stored(attribute::span))
        particle.set(*span, sheet ? particle.anchor(emitter.trail->to) - particle.anchor(emitter.trail->from) : offset);
    if (const auto heading = particle.stored(attribute::heading)) particle.set(*heading, Vec(0, 1, 0));
    if (const auto normal = particle.stored(attribute::normal))
        particle.set(*normal, particle.input_vector(scratch::normal));
    if (const auto tint = particle.stored(attribute::tint)) particle.set(*tint, particle.input_vector(scratch::tint));
    if (const auto scale = particle.stored(attribute::scale)) {
        for (std::uint32_t i = 0; i < 2; ++i) particle.set(*scale + i, particle.input(scratch::scale + i));
    }
    if (const auto stroke = particle.stored(attribute::stroke)) particle.set(*stroke, particle.input(scratch::stroke));
    start_overrides(particle);
}

void fly(Particle& particle) {
    const double drag = particle.emitter.drag;
    const Vec a = acceleration(particle);
    const Vec v = particle.velocity();
    Num dt = particle.dt();
    if (particle.emitter.collision) {
        particle.output(scratch::acceleration, a);
        particle.output(scratch::dt, dt);
        particle.output(scratch::age, particle.age());
    }
    if (const auto stuck = particle.stored(attribute::stuck)) dt = select(particle.get(*stuck), 0, dt);
    if (const auto last = particle.stored(attribute::heading)) particle.set(*last, heading(particle, *last));

    Vec after;
    const Num x = dt * drag;
    if (particle.recipe.effect.integrator == Integrator::Euler) {
        after = v * max(1 - x, 0) + a * dt;
        particle.set(column::position, particle.position() + after * dt);
    } else {
        // With f = (1 - e^-x) / x and g = (1 - f) / x: p += v·f·dt + a·g·dt², v = v·e^-x + a·f·dt.
        // For a small x those quotients lose their digits, and the series takes over.
        Num series = 1;
        for (int n = 9; n > 2; --n) series = 1 - series * x * (1.0 / n);
        const Num small = drag / particle.recipe.effect.step_rate < 0.49 ? 1 : x < 0.5;
        const Num f = select(small, 1 - series * 0.5 * x, (1 - exp(-x)) / x);
        const Num g = select(small, series * 0.5, (1 - f) / x);
        particle.set(column::position, particle.position() + (v * (f * dt) + a * (g * dt * dt)));
        after = v * select(small, 1 - f * x, exp(-x)) + a * (f * dt);
    }
    particle.set(column::velocity, drag > 0 ? Vec(settled(after.x), settled(after.y), settled(after.z)) : after);
}

Vec shown_velocity(Particle& particle) {
    const auto carried = particle.stored(attribute::carried);
    return carried ? particle.velocity() + particle.get_vector(*carried) : particle.velocity();
}

Vec heading(Particle& particle, std::uint32_t remembered) {
    const Vec v = shown_velocity(particle);
    return select(1e-10 < dot(v, v), v, particle.get_vector(remembered));
}

}  // namespace mote
