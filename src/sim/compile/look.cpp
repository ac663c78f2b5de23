#include "sim/compile/look.h"

#include "draw/draw_plan.h"
#include "sim/compile/motion.h"
#include "sim/compile/scope.h"
#include "sim/compile/values.h"

namespace mote {
namespace {

Parts overridden(Particle& particle, Parts parts, std::span<const std::string_view> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto column = particle.stored(names[i])) parts[i] = particle.get(*column);
    }
    return parts;
}

/// Multiplies by an inherited attribute, if there is one, and by a parameter.
Parts scaled(Particle& particle, Parts parts, std::string_view inherited, std::uint32_t count,
             std::string_view parameter) {
    const Parts factors = particle.scaling(parameter, count);
    const auto column = particle.stored(inherited);
    for (std::uint32_t i = 0; i < 4; ++i)
        parts[i] = parts[i] * factors[i] * (column && i < count ? particle.get(*column + i) : 1);
    return parts;
}

/// What a game gave the particle takes the place of the first `count` parts.
Parts given(Particle& particle, Parts parts, std::uint32_t first, std::uint32_t count) {
    const auto column = particle.stored(attribute::given_look);
    for (std::uint32_t i = 0; column && i < count; ++i)
        parts[i] = select(particle.get(*column + first) < 0, parts[i], particle.get(*column + first + i));
    return parts;
}

Parts by_speed(Particle& particle, Parts parts, Track BySpeed::*track, std::string_view purpose) {
    const std::optional<BySpeed>& rule = particle.emitter.by_speed;
    if (!rule) return parts;
    const double span = rule->fast == rule->slow ? 1e-6 : rule->fast - rule->slow;
    const Parts factors =
        follow(particle, (*rule).*track, purpose, ramp(length(shown_velocity(particle)) - rule->slow, 1 / span));
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = parts[i] * factors[i];
    return parts;
}

Parts shown_color(Particle& particle) {
    const Emitter& emitter = particle.emitter;
    Parts color =
        scaled(particle, given(particle, own_color(particle), 0, 4), attribute::tint, 3, emitter.scale_by.color);
    color = by_speed(particle, color, &BySpeed::color, "color by speed");
    color[3] = color[3] * follow(particle, emitter.alpha, "alpha")[0];
    if (emitter.fade_in > 0) color[3] = color[3] * ramp(particle.age(), 1 / emitter.fade_in);
    if (emitter.fade_out > 0) color[3] = color[3] * ramp(particle.life() - particle.age(), 1 / emitter.fade_out);
    return color;
}

Parts shown_size(Particle& particle, Num frame, Num flip_x = 1, Num flip_y = 1) {
    Parts size = scaled(particle, given(particle, own_size(particle), 4, 2), attribute::scale, 2,
                        particle.emitter.scale_by.size);
    size = by_speed(particle, size, &BySpeed::size, "size by speed");
    const std::vector<Sprite>& sprites = particle.recipe.assets.sprites->frames;
    if (particle.emitter.size_mode == SizeMode::Pixels) {
        std::vector<float> shares;
        shares.reserve(sprites.size());
        for (const Sprite& sprite : sprites) shares.push_back(static_cast<float>(sprite.image->width));
        const float widest = std::ranges::max(shares);
        const Num share = particle.graph.lookup(make_table(std::move(shares)), frame) / widest;
        size = {size[0] * share, size[1] * share};
    }
    if (particle.emitter.size_mode != SizeMode::Stretch) {
        std::vector<float> aspects;
        aspects.reserve(sprites.size());
        for (const Sprite& sprite : sprites) aspects.push_back(static_cast<float>(sprite.aspect));
        size[1] = size[1] * particle.graph.lookup(make_table(std::move(aspects)), frame);
    }
    const Num scale = particle.uniform("scale");
    return {size[0] * (scale * flip_x), size[1] * (scale * flip_y)};
}

Vec orientation(Particle& particle) {
    const Render& render = particle.emitter.render;
    if (render.facing == Facing::Fixed)
        return vec_of(sample(particle, render.tilt, "tilt")) +
               vec_of(sample(particle, render.tumble, "tumble")) * particle.age();
    const auto column = particle.stored(render.facing == Facing::Velocity ? attribute::heading : attribute::normal);
    if (!column) return {};
    const Vec direction = render.facing == Facing::Velocity ? heading(particle, *column) : particle.get_vector(*column);
    return particle.uniform_basis("to_world") * direction;
}

}  // namespace

void output_values(Particle& particle, const DrawPlan& draw) {
    const auto work_out = [&](const DrawValue& value) -> Num {
        const double choices = value.part;
        switch (value.kind) {
            case DrawValue::Kind::Track: return follow(particle, value.track, value.name)[value.part];
            case DrawValue::Kind::Travel: return accumulate(particle, value.track, value.name, value.part);
            case DrawValue::Kind::Name: return read_name(particle, value.name).value_or(Typed())[value.part];
            case DrawValue::Kind::Random: return particle.random(value.name, value.part);
            case DrawValue::Kind::Grade: return particle.uniform("grade", value.part);
            case DrawValue::Kind::Pick: return min(floor(particle.random(value.name) * choices), choices - 1);
            default: return 0;
        }
    };
    for (std::uint32_t i = 0; i < 4 * draw.value_texels(); ++i)
        particle.output(scratch::draw_values + i, i < draw.values.size() ? work_out(draw.values[i]) : 0);
}

Parts own_color(Particle& particle) {
    return overridden(particle, follow(particle, particle.emitter.color, "color"), color_parts);
}

Parts own_size(Particle& particle) {
    return overridden(particle, follow(particle, particle.emitter.size, "size"), size_parts);
}

Num own_angle(Particle& particle) {
    const auto column = particle.stored("angle");
    return (column ? particle.get(*column) : follow(particle, particle.emitter.angle, "angle")[0]) +
           accumulate(particle, particle.emitter.spin, "spin");
}

void set_angle(Particle& particle, Num degrees) {
    particle.set(particle.stored("angle").value_or(0), degrees - accumulate(particle, particle.emitter.spin, "spin"));
}

void start_overrides(Particle& particle) {
    const auto start = [&](const Parts& parts, std::span<const std::string_view> names) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (const auto column = particle.stored(names[i])) particle.set(*column, parts[i]);
        }
    };
    start(follow(particle, particle.emitter.color, "color"), color_parts);
    start(follow(particle, particle.emitter.size, "size"), size_parts);
    start(follow(particle, particle.emitter.angle, "angle"), std::array<std::string_view, 1>{"angle"});
}

void output_look(Particle& particle) {
    const Num frame = animate(particle).current;
    const Parts size = shown_size(particle, frame);
    const Parts color = shown_color(particle);
    particle.output(scratch::shown_position, particle.to_world(particle.position()));
    for (std::uint32_t i = 0; i < 2; ++i) particle.output(scratch::shown_size + i, size[i]);
    for (std::uint32_t i = 0; i < 4; ++i) particle.output(scratch::shown_color + i, color[i]);
    particle.output(scratch::shown_angle, own_angle(particle));
    particle.output(scratch::shown_frame, frame);
    particle.output(scratch::shown_glow, follow(particle, particle.emitter.render.glow, "glow")[0]);
    particle.output(scratch::shown_age, particle.age());
    if (const std::optional<ParticleLight>& light = particle.emitter.light) {
        particle.output(scratch::shown_light_intensity, follow(particle, light->intensity, "light intensity")[0]);
        particle.output(scratch::shown_light_radius,
                        follow(particle, light->radius, "light radius")[0] * particle.uniform("scale"));
    }
}

void output_instance(Particle& particle) {
    const Render& render = particle.emitter.render;
    const AnimationFrame frame = animate(particle);
    // A sprite that is fixed to the effect, or a mesh, is mirrored by the batch's turn.
    const bool mirrors = render.facing != Facing::Fixed && render.draw != Draw::Mesh;
    const Num flip_x = mirrors ? particle.uniform("flip") : 1;
    const Num flip_y = mirrors ? particle.uniform("flip", 1) : 1;
    Parts size = render.facing == Facing::Camera || render.facing == Facing::Upright
                     ? shown_size(particle, frame.current, flip_x, flip_y)
                     : shown_size(particle, frame.current, flip_x * flip_y);
    if (render.facing == Facing::Velocity)
        size[1] = size[1] + length(shown_velocity(particle)) * (particle.uniform("scale") * render.stretch);
    for (std::uint32_t i = 0; i < 2; ++i) {
        if (const double chance = render.flip[static_cast<int>(i)]; chance > 0)
            size[i] = select(particle.random("flip", i) < chance, -size[i], size[i]);
    }
    const Parts color = shown_color(particle);
    std::uint32_t next = scratch::packed;
    const auto put = [&](std::initializer_list<Num> words) {
        for (const Num word : words) particle.output(next++, word);
    };
    const auto pack = [](Num low, Num high) { return Recorder::apply(Op::PackUnits, low, high); };
    const Vec position = particle.to_world(particle.position());
    put({position.x, position.y, position.z,
         pack(fract(own_angle(particle) * (flip_x * flip_y * (1 / 360.0))), frame.current * (1 / 65535.0))});
    put({size[0], size[1], pack(color[0], color[1]), pack(color[2], color[3])});
    if (!needs_extras(particle.emitter)) return;
    const Vec turn = orientation(particle);
    put({turn.x, turn.y, turn.z, particle.age()});
    put({follow(particle, render.glow, "glow")[0], follow(particle, particle.emitter.material.erosion, "erosion")[0],
         frame.next, frame.share});
}

}  // namespace mote
