// Smoke, fire and explosions. The clouds are lit volumes, drawn by marching a ray through them for each pixel.

#include "paint.h"

namespace textures {
namespace {

using glm::length;

/// Rounded lumps with creases between them, from about 0 to 1.
float billows(vec3 place) {
    float sum = 0;
    float weight = 1;
    for (int octave = 0; octave < 4; ++octave) {
        sum += weight * std::abs(noise(place));
        place = vec3(place.y * 0.8F + place.z * 0.6F, place.z * 0.8F - place.y * 0.6F, place.x) * 2.1F + 1.7F;
        weight *= 0.48F;
    }
    return sum;
}

/// Dull red through orange and yellow to white.
vec3 fire_color(float heat) {
    return {fade(0, 0.45F, heat), 0.96F * fade(0.1F, 1.15F, heat), 0.85F * fade(0.45F, 1.45F, heat)};
}

struct Gas {
    float density;
    float heat = 0;
};

/// Looks down z through the unit ball, lit from the upper left. `albedo` is the cold gas's colour.
template <class Field>
vec4 march(vec2 place, vec3 albedo, const Field& field) {
    constexpr float stride = 0.035F;
    const vec3 sun = glm::normalize(vec3(-0.45F, 0.75F, 0.5F));
    const float depth = std::sqrt(std::max(1 - glm::dot(place, place), 0.0F));
    vec3 light(0);
    float clear = 1;
    for (int i = 0; static_cast<float>(i) * stride < 2 * depth && clear > 0.01F; ++i) {
        const vec3 at(place, depth - static_cast<float>(i) * stride);
        const Gas gas = field(at);
        if (gas.density <= 0) continue;
        float shadow = 0;
        for (const float distance : {0.05F, 0.13F, 0.27F})
            shadow += field(at + sun * distance).density * distance * 0.7F;
        const float caught = clear * (1 - std::exp(-gas.density * stride * fade(1, 0.85F, length(at))));
        light += caught * glm::min(albedo * (0.42F + 0.62F * std::exp(-shadow)) + fire_color(gas.heat), 1.0F);
        clear -= caught;
    }
    return {light / std::max(1 - clear, 1e-4F), 1 - clear};
}

/// One puff that rolls, swells and thins to nothing.
vec4 smoke(vec2 place, float t) {
    const float radius = 0.52F + 0.2F * std::sqrt(t);
    return march(place, vec3(1), [&](vec3 at) {
        const float inside =
            radius - length(at) +
            (0.42F + 0.2F * t) * (billows(at * (1.05F / radius) + vec3(3.1F, 0.4F - 0.9F * t, 0.5F * t)) - 0.36F);
        if (inside <= 0) return Gas{0};
        const float holes = fade(-0.9F + 1.25F * t, -0.1F + t, fractal(at * 2.2F + vec3(0, -t, 9), 3));
        return Gas{fade(0, 0.14F + 0.3F * t, inside) * holes * 9 * (1 - t * t) * (1 - 0.5F * t)};
    });
}

/// A dense puff that rolls, swells and thins, for the six-way maps.
float puff_density(vec3 at, float t) {
    const float radius = 0.56F + 0.16F * std::sqrt(t);
    if (length(at) > 0.98F) return 0;
    const float inside =
        radius - length(at) + 0.5F * (billows(at * (1.1F / radius) + vec3(5.3F, 1.4F - 0.6F * t, 0.4F * t)) - 0.36F);
    return fade(0, 0.16F + 0.3F * t, inside) * 11 * (1 - 0.7F * t) * fade(0.98F, 0.85F, length(at));
}

/// The puff lit from the right, the top and the back, or with a `sign` of -1 from the other three sides.
vec4 six_way(vec2 place, float t, float sign) {
    constexpr float stride = 0.04F;
    constexpr float light_stride = 0.07F;
    const glm::mat3 toward_lights(vec3(sign, 0, 0), vec3(0, sign, 0), vec3(0, 0, -sign));
    vec3 light(0);
    float clear = 1;
    for (int step = 0; static_cast<float>(step) * stride < 2 && clear > 0.01F; ++step) {
        const vec3 at(place, 1 - static_cast<float>(step) * stride);
        const float caught = clear * (1 - std::exp(-puff_density(at, t) * stride));
        if (caught <= 0) continue;
        vec3 shadow(0);
        for (int side = 0; side < 3; ++side) {
            for (int i = 0; i < 20; ++i)
                shadow[side] +=
                    puff_density(at + toward_lights[side] * ((static_cast<float>(i) + 0.5F) * light_stride), t) *
                    light_stride;
        }
        // The second term stands for light that has scattered many times.
        light += caught * (0.75F * glm::exp(-shadow * 0.75F) + 0.25F * glm::exp(-shadow * 0.2F));
        clear -= caught;
    }
    return {light / std::max(1 - clear, 1e-4F), 1 - clear};
}

/// Four different still clouds.
vec4 cloud(vec2 place, float t) {
    return march(place, vec3(1), [&](vec3 at) {
        const vec3 from(40 * t, 3, 7);
        return Gas{4.5F * fade(0, 0.45F,
                               0.7F - length(at) + 0.5F * (billows(at * 1.3F + from) - 0.36F) +
                                   0.2F * fractal(at * 2.5F - from, 3))};
    });
}

/// A fireball that bursts out, cools into soot from the outside in, and clears.
vec4 explosion(vec2 place, float t) {
    const float radius = 0.16F + 0.5F * (1 - std::exp(-9 * t)) + 0.08F * t;
    return march(place, vec3(0.34F, 0.31F, 0.3F), [&](vec3 at) {
        const vec3 stuff = at / radius;
        const float lumps = billows(stuff * 1.25F + vec3(7.3F, 2.2F - 0.9F * t, 4.1F + 0.4F * t));
        const float inside = 1 - length(stuff) + 0.62F * (lumps - 0.36F);
        if (inside <= 0) return Gas{0};
        const float grain = fractal(stuff * 2.3F + vec3(0, -1.5F * t, 2), 3);
        const float holes = fade(-1.9F + 2.4F * t, -1.1F + 2.2F * t, grain);
        const float heat =
            1.2F - 2.9F * t + (1.3F * inside + 1.0F * grain - 0.9F * (lumps - 0.36F)) * (0.45F + std::min(t, 0.3F));
        return Gas{fade(0, 0.1F + 0.4F * t * t, inside) * holes * 20 * (1 - t) * (1 - 0.6F * t), heat};
    });
}

/// A whole flame, whose last frame leads into its first.
vec4 flame(vec2 place, float t) {
    const float height = (place.y + 0.9F) / 1.85F;
    const auto rising = [&](vec2 at, float layer, int octaves) {
        return fractal({at.x, at.y - 4 * t, layer}, octaves, {0, 4, 0});
    };
    const float x = place.x + height * 0.42F * rising(place * vec2(1.3F, 1.1F), 0.5F, 2);
    const float width = 0.62F * std::sqrt(glm::clamp(height * 4.5F, 0.0F, 1.0F)) * (1 - 0.55F * height);
    const float body = 1 - x * x / std::max(width * width, 1e-5F);
    const float heat = (body * (1.15F - 0.95F * height) +
                        (0.2F + 0.95F * height) * rising(vec2(x * 3.6F, place.y * 1.5F), 3.5F, 4) - 0.18F * height) *
                       fade(1, 0.55F, height) * fade(0, 0.14F, height);
    return {fire_color(0.3F + 0.72F * heat), fade(0, 0.55F, heat)};
}

/// One lick of fire for particles to pile up, grey so that its colour can change over life. It tears apart as it ages.
vec4 fire(vec2 place, float t) {
    const vec2 bent = place + (0.12F + 0.2F * t) * vec2(fractal(vec3(place * 1.5F - vec2(0, 1.6F * t), 1.5F), 2),
                                                        fractal(vec3(place * 1.5F - vec2(0, 1.6F * t), 8.5F), 2));
    const float body = 1 - length(bent * vec2(1.35F + 0.45F * bent.y, 1.12F));
    const float heat =
        body + (0.3F + 0.45F * t) * fractal({bent.x * 3.2F, bent.y * 1.9F - 2.2F * t, 4.5F + t}, 4) - 0.62F * t * t;
    return white(fade(0.03F, 0.6F, heat) * fade(1, 0.8F, length(place)) * fade(1, 0.8F, t));
}

}  // namespace

std::vector<Texture> volumes() {
    return {{"smoke", 128, smoke, 6, 1},
            {"cloud", 128, cloud, 2, 1},
            {"explosion", 160, explosion, 6, 1},
            {"flame", 128, flame, 6, 1},
            {"fire", 96, fire, 6, 1},
            {"smoke_positive", 96, [](vec2 place, float t) { return six_way(place, t, 1); }, 4, 1},
            {"smoke_negative", 96, [](vec2 place, float t) { return six_way(place, t, -1); }, 4, 1}};
}

}  // namespace textures
