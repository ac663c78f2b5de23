// What materials are made from: noises that tile, decals, and hard-edged shapes for a cel look.
#include <algorithm>

#include "paint.h"

namespace textures {
namespace {

using glm::length;

/// The distances to the two nearest of some points that are scattered one to a cell, and repeat over the frame.
vec2 nearest_points(vec2 p, int cells) {
    const vec2 place = (p * 0.5F + 0.5F) * static_cast<float>(cells);
    vec2 nearest(9);
    for (int i = 0; i < 25; ++i) {
        const glm::ivec2 cell = glm::ivec2(glm::floor(place)) + glm::ivec2(i % 5, i / 5) - 2;
        const glm::ivec2 repeated = (cell + 4 * cells) % cells;
        const int number = 2 * (repeated.y * cells + repeated.x) + 100 * cells;
        const float distance = length(vec2(cell) + 0.1F + 0.8F * vec2(chance(number), chance(number + 1)) - place);
        nearest = {std::min(nearest.x, distance), std::min(nearest.y, std::max(nearest.x, distance))};
    }
    return nearest;
}

float tiling(vec2 p, glm::ivec2 cells, int octaves, float layer) {
    return fractal(vec3((p * 0.5F + 0.5F) * vec2(cells), layer), octaves, {cells, 0});
}

vec2 wobbled(vec2 p, float amount) {
    return p + amount * vec2(tiling(p, {4, 4}, 2, 1.5F), tiling(p, {4, 4}, 2, 6.5F));
}

vec4 cells(vec2 p, float /*t*/) {
    return white(1 - 1.15F * nearest_points(p, 6).x);
}

vec4 caustics(vec2 p, float /*t*/) {
    const vec2 nearest = nearest_points(wobbled(p, 0.13F), 5);
    return white(0.7F * bell(nearest.y - nearest.x, 0.09F) + 0.5F * nearest.x * nearest.x);
}

vec4 streaks(vec2 p, float /*t*/) {
    return white(0.5F + 0.85F * tiling(p, {2, 16}, 3, 2.5F));
}

/// Six-sided cells with bright walls: four across, and two pairs of rows.
vec4 honeycomb(vec2 p, float /*t*/) {
    const vec2 period(1, std::sqrt(3.0F));
    const vec2 place = p * vec2(2, period.y);
    const vec2 a = glm::mod(place, period) - period / 2.0F;
    const vec2 b = glm::mod(place + period / 2.0F, period) - period / 2.0F;
    const vec2 q = glm::abs(length(a) < length(b) ? a : b);
    const float from_wall = 0.5F - std::max(q.x, glm::dot(q, period / 2.0F));
    return white(fade(0.04F, 0.02F, from_wall) + 0.35F * fade(0.25F, 0, from_wall));
}

vec4 ripples(vec2 p, float /*t*/) {
    const auto height = [](vec2 at) { return tiling(at, {4, 4}, 2, 9.5F); };
    constexpr float reach = 0.01F;
    const vec2 slope(height(p + vec2(reach, 0)) - height(p - vec2(reach, 0)),
                     height(p + vec2(0, reach)) - height(p - vec2(0, reach)));
    return {glm::normalize(vec3(-slope * (0.14F / reach), 1)) * 0.5F + 0.5F, 1};
}

vec4 scorch(vec2 p, float /*t*/) {
    const float r = length(p);
    const float rays = fractal(vec3(p / std::max(r, 1e-4F) * 5.0F, r * 0.8F + 11), 4);
    return white(fade(0.8F, 0.2F, r - 0.36F * rays * fade(0.1F, 0.5F, r)) *
                 (0.9F + 0.35F * fractal(vec3(p * 7.0F, 3.5F), 3)) * fade(1, 0.85F, r));
}

/// Seven jagged cracks from the middle, each with two branches, which narrow to nothing.
vec4 cracks(vec2 p, float /*t*/) {
    float outside = 1;
    const auto crack = [&](vec2 from, float heading, int pieces, float width, int seed, const auto& branch) -> void {
        for (int i = 0; i < pieces; ++i) {
            const float angle = heading + 1.2F * (chance(seed + i) - 0.5F);
            const vec2 step = vec2(std::cos(angle), std::sin(angle)) * (0.07F + 0.07F * chance(seed + i + 10));
            const float along = glm::clamp(glm::dot(p - from, step) / glm::dot(step, step), 0.0F, 1.0F);
            const float left = 1 - (static_cast<float>(i) + along) / static_cast<float>(pieces);
            outside = std::min(outside, length(p - from - step * along) - width * left);
            from += step;
            if (pieces > 4 && (i == 1 || i == 3))
                branch(from, heading + (chance(seed + i + 20) < 0.5F ? -0.75F : 0.75F), 4, width * 0.45F, seed * 3 + i,
                       branch);
        }
    };
    for (int i = 0; i < 7; ++i)
        crack(vec2(0), 0.8976F * (static_cast<float>(i) + 0.5F * chance(i)), 8, 0.03F, 50 * i + 31, crack);
    return white((fade(0.004F, -0.002F, outside) + 0.25F * bell(std::max(outside, 0.0F), 0.03F)) *
                 fade(1, 0.92F, length(p)));
}

/// A blob that bursts into strands and then drops.
vec4 liquid(vec2 p, float t) {
    const float radius = 0.34F + 0.42F * (1 - std::exp(-4 * t));
    const auto depth = [&](vec2 at) {
        const vec2 stuff = at / radius;
        const vec2 nearest = nearest_points(wobbled(stuff * 0.5F, 0.1F), 5);
        const float lobes = 0.45F * noise(vec3(stuff / std::max(length(stuff), 1e-4F) * 2.2F, 4.5F));
        return std::min(1 + lobes * fade(-0.3F, 0.5F, t) - length(stuff),
                        nearest.x + 0.12F - 0.85F * t - 0.25F * t * (1 - length(stuff)));
    };
    const float here = depth(p);
    const float gleam =
        fade(0.03F, 0.05F, here - depth(p + vec2(-0.022F, 0.03F))) * fade(0.2F, 0.14F, here) * fade(0.03F, 0.06F, here);
    return {vec3(0.8F + 0.2F * gleam - 0.14F * fade(0.06F, 0.02F, here)),
            fade(0, 0.02F, here) * fade(1, 0.96F, length(p))};
}

/// A flame in three flat shades, whose last frame leads into its first.
vec4 toon_flame(vec2 p, float t) {
    const float height = (p.y + 0.9F) / 1.85F;
    const auto rising = [&](vec2 at, float layer) { return noise({at.x, at.y - 2 * t, layer}, {0, 2, 0}); };
    const float x = p.x + 0.4F * height * rising(p * vec2(0.7F, 1.1F), 0.5F);
    const float body =
        1 - length(vec2(x / (0.72F - 0.32F * height), (height - 0.27F) / (height < 0.27F ? 0.27F : 0.74F)));
    const float heat = body + 0.95F * height *
                                  (std::abs(rising(vec2(x * 2.3F + 0.3F, p.y * 0.9F), 3.5F)) * -1.4F + 0.3F) *
                                  fade(1, 0.7F, height);
    return {vec3(heat > 0.52F ? 1 : heat > 0.25F ? 0.75F : 0.5F), heat > 0 ? 1 : 0};
}

/// Four puffs of overlapping balls, in three flat shades.
vec4 toon_puff(vec2 p, float t) {
    float front = -9;
    float shade = 0;
    for (int i = 0; i < 9; ++i) {
        const int seed = static_cast<int>(t * 400) + 5 * i;
        const float angle = 0.785F * (static_cast<float>(i) + 0.7F * chance(seed));
        const float radius = i == 8 ? 0.52F : 0.25F + 0.15F * chance(seed + 1);
        const vec2 from_middle =
            (p - vec2(std::cos(angle), std::sin(angle)) * (i == 8 ? 0 : 0.42F + 0.13F * chance(seed + 2))) / radius;
        if (length(from_middle) > 1) continue;
        const vec3 normal(from_middle, std::sqrt(1 - glm::dot(from_middle, from_middle)));
        if (const float depth = normal.z * radius + 0.15F * chance(seed + 3); depth > front) {
            front = depth;
            shade = glm::dot(normal, vec3(-0.45F, 0.7F, 0.55F)) + 0.3F * p.y;
        }
    }
    return {vec3(shade > 0.6F ? 1 : shade > 0.05F ? 0.8F : 0.6F), front > -9 ? 1 : 0};
}

}  // namespace

std::vector<Texture> surfaces() {
    return {{"cells", 128, cells, 1, 1},     {"caustics", 192, caustics, 1, 1}, {"streaks", 128, streaks, 1, 1},
            {"honeycomb", 192, honeycomb},   {"ripples", 128, ripples, 1, 1},   {"scorch", 192, scorch, 1, 1},
            {"cracks", 384, cracks, 1, 2},   {"liquid", 128, liquid, 4, 2},     {"toon_flame", 128, toon_flame, 4},
            {"toon_puff", 128, toon_puff, 2}};
}

}  // namespace textures
