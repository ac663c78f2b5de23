#pragma once

// The built-in textures are functions of a place: x and y run from -1 to 1 over a frame, and y is up.

#include <functional>
#include <glm/glm.hpp>
#include <string>
#include <vector>

namespace textures {

using glm::vec2;
using glm::vec3;
using glm::vec4;

struct Texture {
    std::string name;
    int pixels;  ///< Along one frame's side.
    /// Colour with straight alpha. `t` runs from 0 up to 1 over the frames.
    std::function<vec4(vec2 place, float t)> paint;
    int side = 1;     ///< Frames across, and down.
    int samples = 3;  ///< Across each pixel, and down.
};

std::vector<Texture> sprites();
std::vector<Texture> volumes();
std::vector<Texture> surfaces();

/// Perlin noise, mostly within ±0.6. It repeats after `period` along each axis where that is not 0.
float noise(vec3 place, glm::ivec3 period = glm::ivec3(0));
float fractal(vec3 place, int octaves, glm::ivec3 period = glm::ivec3(0));
/// From 0 to 1, and the same for the same number.
float chance(int number);

/// 0 at `from`, rising smoothly to 1 at `to`, which may be the lesser.
inline float fade(float from, float to, float x) {
    const float u = glm::clamp((x - from) / (to - from), 0.0F, 1.0F);
    return u * u * (3 - 2 * u);
}
inline float bell(float x, float width) {
    return std::exp(-x * x / (width * width));
}
inline vec4 white(float alpha) {
    return {1, 1, 1, alpha};
}

}  // namespace textures
