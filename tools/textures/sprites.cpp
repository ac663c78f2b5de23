// Flat sprites, white or grey so that an emitter's colour tints them.

#include <numbers>

#include "paint.h"

namespace textures {
namespace {

using glm::length;
using std::abs;
constexpr float pi = std::numbers::pi_v<float>;

float angle_of(vec2 p) {
    return std::atan2(p.x, p.y);
}
float solid(float distance_outside) {
    return fade(0.015F, -0.015F, distance_outside);
}
float inside_frame(vec2 p) {
    return fade(1, 0.6F, length(p));
}
vec4 grey(float shade, float alpha) {
    return {shade, shade, shade, alpha};
}

/// The place mirrored into half of one of `count` equal sectors, whose middle is +y.
vec2 folded(vec2 p, float count) {
    const float sector = 2 * pi / count;
    const float angle = abs(glm::mod(angle_of(p) + sector / 2, sector) - sector / 2);
    return vec2(std::sin(angle), std::cos(angle)) * length(p);
}

float from_segment(vec2 p, vec2 a, vec2 b) {
    return length(p - a - (b - a) * glm::clamp(glm::dot(p - a, b - a) / glm::dot(b - a, b - a), 0.0F, 1.0F));
}

vec4 glow(vec2 p, float /*t*/) {
    return white((0.55F * bell(length(p), 0.16F) + 0.5F * bell(length(p), 0.48F)) * inside_frame(p));
}

vec4 spark(vec2 p, float /*t*/) {
    const float body = fade(-1, 0.6F, p.y) * fade(1, 0.65F, p.y);
    return white(1.3F * body * bell(p.x, 0.1F + 0.36F * body) * fade(1, 0.8F, abs(p.x)));
}

vec4 sparkle(vec2 p, float /*t*/) {
    const auto ray = [](vec2 q, float reach) {
        return bell(q.x, 0.012F + 0.09F * std::pow(std::max(1 - q.y / reach, 0.0F), 3.0F)) * fade(reach, 0, q.y);
    };
    return white((1.3F * ray(folded(p, 4), 1) + 0.5F * ray(folded({p.x + p.y, p.x - p.y}, 4), 0.65F) +
                  0.35F * bell(length(p), 0.28F)) *
                 fade(1, 0.9F, length(p)));
}

vec4 rays(vec2 p, float /*t*/) {
    const float r = length(p);
    const float spikes = fade(-0.3F, 0.8F, fractal(vec3(p / std::max(r, 1e-4F) * 5.0F, 3), 3));
    return white(spikes * std::pow(std::max(1 - r / (0.45F + 0.55F * spikes), 0.0F), 1.3F) * 1.2F + bell(r, 0.2F));
}

vec4 star(vec2 p, float /*t*/) {
    const vec2 q = folded(p, 5);
    return white(solid(glm::dot(q - vec2(0, 0.95F), glm::normalize(vec2(0.59F, 0.265F)))));
}

vec4 shockwave(vec2 p, float /*t*/) {
    const float r = length(p);
    const float streaks = 0.75F + 0.6F * fractal(vec3(p / std::max(r, 1e-4F) * 6.0F, r * 1.5F), 3);
    return white(fade(0.97F, 0.9F, r) *
                 (std::pow(fade(0.35F, 1, r), 4.0F) * streaks * 0.7F + 0.5F * bell(r - 0.9F, 0.03F)));
}

vec4 bubble(vec2 p, float /*t*/) {
    const float r = length(p) / 0.94F;
    return white(solid(r - 1) * (0.06F + 0.7F * std::pow(r, 7.0F) + bell(length(p - vec2(-0.36F, 0.42F)), 0.15F) +
                                 0.35F * bell(r - 0.76F, 0.07F) * fade(0.4F, 0.8F, p.x * 0.7F - p.y * 0.7F)));
}

vec4 drop(vec2 p, float /*t*/) {
    const float width = 0.62F * std::sqrt(std::max(1 - p.y * p.y / 0.9F, 0.0F)) * (0.62F - 0.55F * p.y) * 1.5F;
    return grey(0.78F + bell(length(p - vec2(-0.2F, -0.3F)), 0.2F) * 0.4F, fade(0, 0.06F, width - abs(p.x)));
}

vec4 snowflake(vec2 p, float /*t*/) {
    const vec2 q = folded(p, 6);
    const float arm = std::min({from_segment(q, {0, 0}, {0, 0.88F}), from_segment(q, {0, 0.36F}, {0.22F, 0.55F}),
                                from_segment(q, {0, 0.62F}, {0.15F, 0.76F})});
    return white(solid(arm - 0.04F) + 0.25F * bell(arm, 0.12F) * inside_frame(p));
}

vec4 leaf(vec2 p, float /*t*/) {
    const float x = p.x - 0.12F * (p.y * p.y - 0.4F);
    const float width = 0.52F * std::sin(pi * std::pow(glm::clamp((p.y + 0.72F) / 1.68F, 0.0F, 1.0F), 0.8F));
    const float veins = std::max(bell(x, 0.025F), 0.6F * bell(glm::mod(p.y - abs(x) * 0.9F, 0.26F) - 0.13F, 0.018F));
    return grey((x > 0 ? 1 : 0.86F) - 0.3F * veins,
                std::max(fade(0, 0.03F, width - abs(x)), solid(abs(x) - 0.02F) * solid(abs(p.y + 0.7F) - 0.26F)));
}

vec4 petal(vec2 p, float /*t*/) {
    const float outline = length(vec2(p.x / (0.56F + 0.2F * p.y), p.y / 0.92F)) - 1;
    return grey(0.8F + 0.2F * fade(-0.9F, 0.5F, p.y), solid(outline * 0.6F) * solid(p.y - 0.68F - 1.3F * abs(p.x)));
}

vec4 heart(vec2 p, float /*t*/) {
    const vec2 q(abs(p.x), p.y);
    const float lobe = length(q - vec2(0.4F, 0.32F)) - 0.48F;
    const float point = std::max(glm::dot(q - vec2(0, -0.86F), vec2(0.75F, -0.66F)), q.y - 0.3F + q.x * 0.38F);
    return grey(0.85F + 0.3F * bell(length(p - vec2(-0.45F, 0.45F)), 0.2F), solid(std::min(lobe, point)));
}

vec4 splat(vec2 p, float t) {
    const float seed = 40 * t;
    const vec2 outward = p / std::max(length(p), 1e-4F);
    float outside = length(p) - 0.4F - 0.16F * noise(vec3(outward * 1.6F, seed + 0.5F)) -
                    0.5F * std::pow(std::max(noise(vec3(outward * 4.5F, seed + 7.3F)), 0.0F), 1.5F);
    for (int i = 0; i < 14; ++i) {
        const int number = 3 * (i + static_cast<int>(seed) * 14);
        const float angle = 2 * pi * chance(number);
        outside = std::min(outside,
                           length(p - vec2(std::cos(angle), std::sin(angle)) * (0.55F + 0.33F * chance(number + 1))) -
                               0.015F - 0.055F * chance(number + 2));
    }
    return grey(0.85F + 0.3F * noise(vec3(p * 3.0F, seed + 0.5F)), solid(outside));
}

vec4 shard(vec2 p, float t) {
    const int seed = static_cast<int>(t * 400);
    float outside = -1;
    float shade = 1;
    for (int i = 0; i < 6; ++i) {
        const float angle = 2 * pi * (static_cast<float>(i) + 0.7F * chance(seed + i)) / 6;
        const vec2 facing(std::cos(angle), std::sin(angle));
        const float edge = glm::dot(p, facing) - 0.35F - 0.35F * chance(seed + i + 20);
        if (edge > outside) shade = edge < -0.28F ? 0.85F : 0.72F + 0.28F * glm::dot(facing, vec2(-0.6F, 0.8F));
        outside = std::max(outside, edge);
    }
    return grey(shade, solid(std::max(outside, length(p) - 0.95F)));
}

vec4 coin(vec2 p, float t) {
    const float across = std::max(abs(std::cos(pi * t)), 0.02F);
    const float thickness = 0.1F * std::sin(pi * t) * (t < 0.5F ? 1.0F : -1.0F);
    const vec2 face((p.x - thickness) / across, p.y);
    const float r = length(face) / 0.9F;
    const float edge = length(vec2(std::max(abs(p.x) - abs(thickness), 0.0F) / across, p.y)) / 0.9F;
    if (r > 1) return {0.72F, 0.45F, 0.08F, edge < 1 ? 1 : 0};
    const float relief = r > 0.84F ? 1 : r > 0.76F ? 0.68F : 0.84F + 0.16F * star(face * 1.7F, 0).a;
    return {vec3(1, 0.78F, 0.2F) * relief + 0.35F * bell(face.x + face.y - 2.4F * (t - 0.2F), 0.25F), 1};
}

vec4 rune(vec2 p, float /*t*/) {
    const float r = length(p);
    const int glyph = static_cast<int>((angle_of(p) + pi) / (2 * pi) * 24);
    const vec2 cell((glm::fract((angle_of(p) + pi) / (2 * pi) * 24) - 0.5F) * 0.21F, r - 0.815F);
    float line = std::min({abs(r - 0.93F) - 0.006F, abs(r - 0.9F), abs(r - 0.73F), abs(r - 0.365F), abs(r - 0.33F)});
    for (int i = 0; i < 3; ++i) {
        const auto corner = [&](int which) {
            return (glm::floor(vec2(chance(glyph * 9 + which), chance(glyph * 9 + which + 4)) * 3.0F) - 1.0F) *
                       vec2(0.04F, 0.05F) +
                   1e-4F * static_cast<float>(which);
        };
        line = std::min(line, from_segment(cell, corner(i), corner(i + 1)));
    }
    if (r < 0.73F) line = std::min({line, abs(folded(p, 3).y - 0.365F), abs(folded(-p, 3).y - 0.365F)});
    return white((fade(0.008F, 0.003F, line) + 0.3F * bell(line, 0.022F)) * fade(1, 0.97F, r));
}

vec4 slash(vec2 p, float /*t*/) {
    const float streaks = 0.7F + 0.9F * fractal({p.x * 0.6F, p.y * 9, 1.5F}, 2);
    return white(fade(1, 0.9F, p.y) * (std::pow(fade(-1, 1, p.y), 2.0F) * streaks + bell(p.y - 0.85F, 0.08F)));
}

vec4 pixel_puff(vec2 p, float t) {
    const float body = length(p) + 0.3F * noise(vec3(p * 2.3F, 1.5F + t)) - 0.45F - 0.42F * std::sqrt(t);
    const float hole = length(p - vec2(0.15F, -0.25F)) + 0.3F * noise(vec3(p * 3.1F, 5.5F)) - 1.9F * (t - 0.3F);
    return grey(p.x * 0.5F - p.y > 0.3F + body ? 0.72F : 1, body < 0 && hole > 0 ? 1 : 0);
}

}  // namespace

std::vector<Texture> sprites() {
    return {
        {"glow", 128, glow},
        {"spark", 64, spark},
        {"sparkle", 128, sparkle},
        {"rays", 256, rays},
        {"star", 64, star},
        {"shockwave", 256, shockwave},
        {"bubble", 96, bubble},
        {"drop", 64, drop},
        {"snowflake", 64, snowflake},
        {"leaf", 64, leaf},
        {"petal", 64, petal},
        {"heart", 64, heart},
        {"splat", 128, splat, 2},
        {"shard", 48, shard, 2},
        {"coin", 64, coin, 4},
        {"rune", 512, rune},
        {"slash", 128, slash},
        {"pixel_puff", 16, pixel_puff, 3, 1},
        {"disc", 64, [](vec2 p, float) { return white(solid(length(p) - 0.95F)); }},
        {"ring", 128, [](vec2 p, float) { return white(bell(length(p) - 0.85F, 0.045F) * fade(1, 0.95F, length(p))); }},
        {"square", 4, [](vec2, float) { return white(1); }},
        {"hexagon", 96,
         [](vec2 p, float) {
             return white(fade(0.84F, 0.78F, folded(p, 6).y) * (0.55F + 0.45F * fade(0.4F, 0.8F, folded(p, 6).y)));
         }},
        {"beam", 64,
         [](vec2 p, float) { return white((bell(p.y, 0.16F) + 0.4F * bell(p.y, 0.55F)) * fade(1, 0.7F, abs(p.y))); }},
        {"noise", 128,
         [](vec2 p, float) {
             return white(0.5F + 0.9F * fractal(vec3(p * 2.0F + 2.0F, 0.5F), 4, {4, 4, 0}));
         },
         1, 1}};
}

}  // namespace textures
