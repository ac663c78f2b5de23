#include "convert/importers/engines/common.h"

#include <glm/gtc/color_space.hpp>

#include <fmt/ranges.h>
#include <algorithm>

#include "effect/maths.h"

namespace mote {
namespace {

/// False if the shape cannot take it.
bool scale_in_keys(Shape& shape, const glm::dvec3& scale) {
    const auto is_even = [](double a, double b) { return std::abs(a - b) <= 0.02 * std::max(a, b); };
    return std::visit(
        [&]<class Held>(Held& held) {
            if constexpr (std::is_same_v<Held, BoxShape>) {
                held.size *= scale;
            } else if constexpr (std::is_same_v<Held, LineShape>) {
                held.length *= scale.x;
            } else if constexpr (!std::is_same_v<Held, PointShape>) {
                const bool is_flat = std::is_same_v<Held, CircleShape>;
                glm::ivec3 axes(0, 1, 2);
                if constexpr (is_flat)
                    axes = {plane_axes(held.plane)[0], plane_axes(held.plane)[1], plane_axes(held.plane)[1]};
                const double factor = scale[axes.x];
                if (!is_even(factor, scale[axes.y]) || !is_even(factor, scale[axes.z])) return false;
                if constexpr (requires { held.radius; }) held.radius *= factor;
                if constexpr (requires { held.inner_radius; }) held.inner_radius *= factor;
                if constexpr (requires { held.tube_radius; }) held.tube_radius *= factor;
                if constexpr (requires { held.length; }) held.length *= factor;
                if constexpr (requires { held.scale; }) held.scale *= factor;
            }
            return true;
        },
        shape);
}

/// Its one round starts `delay` into a loop that is `period` long.
void schedule_once(Emission& emission, const Cycle& cycle, double delay, double period) {
    emission.start += delay;
    for (Burst& burst : emission.bursts) {
        burst.cycles = static_cast<Integer>(burst.firings_within(cycle.length));
        burst.time += delay;
    }
    if (cycle.rate.is(0)) {
        emission.start = 0;
        return;
    }
    if (!emission.duration && delay + cycle.length < period - 1e-9) emission.duration = cycle.length;
    emission.rate = cycle.rate.track(Quantity::Number, non_negative);
    if (emission.rate.keys.size() > 1 && cycle.length != period) emission.rate.form = Track::Form::Keys;
    for (std::size_t i = 0; emission.rate.keys.size() > 1 && i < emission.rate.keys.size(); ++i)
        emission.rate.keys[i].t = std::min((delay + emission.rate.keys[i].t * cycle.length) / period, 1.0);
}

void schedule_looping(Emission& emission, const Cycle& cycle, double delay) {
    const double phase = std::fmod(delay, cycle.length);
    for (Burst& burst : emission.bursts) burst.time = std::fmod(burst.time + phase, cycle.length);
    if (emission.duration && phase + *emission.duration <= cycle.length) emission.start = phase;
    emission.rate = cycle.rate.track(Quantity::Number, non_negative);
}

}  // namespace

Stance::Stance(const glm::dmat4& transform) : position(transform[3]) {
    const glm::dmat3 axes(transform);
    scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    const glm::dvec3 across = glm::cross(axes[1], axes[2]);
    if (!(glm::length(across) > 1e-18)) return;
    turn[0] = glm::normalize(across);
    turn[1] = axes[1] / scale.y;
    turn[2] = glm::cross(turn[0], turn[1]);
    if (glm::dot(turn[0], axes[0]) < 0) scale.x = -scale.x;
}

glm::dvec3 tidy_angles(const glm::dmat3& turn) {
    glm::dmat3 clean = turn;
    for (int i = 0; i < 9; ++i) clean[i / 3][i % 3] = std::abs(turn[i / 3][i % 3]) < 2e-5 ? 0 : turn[i / 3][i % 3];
    return glm::round(angles_of(clean) * 100.0) / 100.0 + 0.0;
}

std::string code_of(const glm::dvec3& vector) {
    const glm::dvec3 short_form = glm::round(vector * 1e4) / 1e4;
    return fmt::format("vec3({}, {}, {})", code_of(short_form.x), code_of(short_form.y), code_of(short_form.z));
}

std::string code_of(const Curve& curve, std::string_view share) {
    constexpr int pieces = 8;
    std::vector<glm::dvec2> points;
    for (int i = 0; i <= pieces; ++i)
        points.emplace_back(1.0 * i / pieces, rounded(curve.at(1.0 * i / pieces, 0.5).x, 4));
    return curve_code(points, share);
}

void scale_shape(Emitter& emitter, const glm::dvec3& scale) {
    if (scale_in_keys(emitter.shape, glm::abs(scale))) return;
    const glm::dmat3 turn = rotation_matrix(emitter.rotation);
    const glm::dmat3 stretch =
        glm::dmat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z) * glm::transpose(turn);
    const bool is_aligned = std::abs(stretch[0].y) + std::abs(stretch[0].z) + std::abs(stretch[1].z) < 1e-4;
    add_code(emitter.initializers,
             is_aligned
                 ? fmt::format("position = origin + (position - origin) * {}",
                               code_of(glm::dvec3(stretch[0].x, stretch[1].y, stretch[2].z)))
                 : fmt::format("away = position - origin\nposition = origin + away.x * {} + away.y * {} + away.z * {}",
                               code_of(stretch[0]), code_of(stretch[1]), code_of(stretch[2])));
}

void center_on(Emitter& emitter, const glm::dvec3& place) {
    if (glm::distance(emitter.position, place) < 1e-4) return;
    add_code(emitter.initializers, fmt::format("position += {}", code_of(emitter.position - place)));
    emitter.position = place;
}

glm::dvec4 linear_light(const glm::dvec4& srgb) {
    return glm::convertSRGBToLinear(glm::max(srgb, 0.0));
}

void paint(Emitter& emitter, const Curve& color, ColorSpace space) {
    const glm::dvec4 most = color.highest();
    const double intensity = rounded(std::clamp(std::max({most.r, most.g, most.b}), 1.0, 1000.0), 4);
    emitter.material.intensity = intensity;
    emitter.color =
        color
            .map([=](const glm::dvec4& light) {
                const glm::dvec3 share = glm::dvec3(light) / intensity;
                // The library's own exponent is rounded, and would leave white just short of 1.
                return glm::dvec4(space == ColorSpace::Linear ? glm::convertLinearToSRGB(share, 2.4) : share, 1);
            })
            .track(Quantity::Color, zero_to_one);
    emitter.alpha =
        color.map([](const glm::dvec4& light) { return glm::dvec4(light.a); }).track(Quantity::Number, zero_to_one);
}

void animate_by(Emitter& emitter, const Curve& progress, bool loops) {
    Animation& animation = emitter.animation;
    const Texture& texture = emitter.texture;
    const Integer count = animation.last         ? *animation.last - animation.first + 1
                          : animation.random_row ? texture.columns
                                                 : texture.frames.value_or(texture.columns * texture.rows);
    if (count <= 1) return;
    const auto frame_at = [&](double share) {
        return animation.first + static_cast<Integer>(std::clamp(share * static_cast<double>(count), 0.0,
                                                                 static_cast<double>(count - 1)));
    };
    const double least = progress.lowest().x;
    const double most = progress.highest().x;
    if (!progress.changes()) {
        const bool is_random = frame_at(most) > frame_at(least);
        animation.mode = is_random ? AnimationMode::Random : AnimationMode::Static;
        animation.last = is_random && most < 1 ? std::optional(frame_at(most)) : animation.last;
        animation.first = frame_at(least);
        return;
    }
    animation.mode = loops && (most > 1.001 || least < 0) ? AnimationMode::Loop : AnimationMode::Once;
    const Track track =
        (progress + (loops ? std::max(std::ceil(-least - 1e-3), 0.0) : 0)).track(Quantity::Number, {0, 1000});
    const bool is_even = track.form == Track::Form::StartEnd && !track.linked && track.keys[0].ease == Ease::Linear &&
                         track.keys[0].value.min.x == 0;
    if (is_even) {
        animation.speed = rounded(track.keys[1].value.min.x, 3);
    } else {
        animation.timing = Timing::Curve;
        animation.curve = track;
    }
}

void schedule_emitters(std::span<const Cycle> cycles, Import& import) {
    Effect& effect = import.result.effect;
    const auto emits = [&](std::size_t i) {
        const Emitter& emitter = effect.emitters[i];
        return !cycles[i].rate.is(0) || !emitter.emission.bursts.empty() || emitter.emission.per_meter > 0;
    };
    effect.loop = false;
    for (std::size_t i = 0; i < cycles.size(); ++i) {
        if (!emits(i) || !effect.emitters[i].enabled) continue;
        effect.loop |= cycles[i].loops;
        effect.prewarm = std::clamp(-cycles[i].delay, effect.prewarm, 60.0);
    }
    effect.duration = 1e-3;
    for (std::size_t i = 0; i < cycles.size(); ++i) {
        if (!emits(i) || (effect.loop && !cycles[i].loops)) continue;
        effect.duration =
            std::max(effect.duration,
                     cycles[i].length + (cycles[i].loops ? 0 : std::max(effect.prewarm + cycles[i].delay, 0.0)));
    }
    std::vector<std::string_view> early;
    for (std::size_t i = 0; i < cycles.size(); ++i) {
        if (!emits(i)) continue;
        const Cycle& cycle = cycles[i];
        Emission& emission = effect.emitters[i].emission;
        const double delay = std::max(effect.prewarm + cycle.delay, 0.0);
        const double period = cycle.loops ? cycle.length : effect.loop ? longest_time : effect.duration;
        cycle.loops ? schedule_looping(emission, cycle, delay) : schedule_once(emission, cycle, delay, period);
        const bool is_steady =
            cycle.loops && emission.bursts.empty() && !emission.duration && emission.rate.keys.size() == 1;
        if (period != effect.duration && !is_steady) emission.period = period;
        // Once every slot has been filled, a longer prewarm makes no difference.
        const bool was_full = -cycle.delay >= effect.emitters[i].life.highest().x;
        if (cycle.loops && delay > 1e-3 && !was_full && (!cycle.rate.is(0) || delay > cycle.length))
            early.push_back(effect.emitters[i].name);
    }
    if (!early.empty())
        import.note(fmt::format("{}", fmt::join(early, ", ")),
                    "looping emitters all start together, so these start sooner than in the engine");
}

void show_something(std::span<const Cycle> cycles, Import& import) {
    std::vector<Emitter>& emitters = import.result.effect.emitters;
    const bool any_shows = std::ranges::any_of(emitters, &Emitter::enabled);
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        if (emitters[i].enabled) continue;
        emitters[i].enabled = !any_shows;
        import.note(cycles[i].place, any_shows ? "it is hidden, so its emitter is turned off"
                                               : "it is hidden, as they all are, and is imported showing");
    }
}

}  // namespace mote
