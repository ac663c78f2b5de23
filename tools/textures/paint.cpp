#include "paint.h"

#include <stb_perlin.h>

#include <cstdint>

namespace textures {

float noise(vec3 place, glm::ivec3 period) {
    return stb_perlin_noise3(place.x, place.y, place.z, period.x, period.y, period.z);
}

float fractal(vec3 place, int octaves, glm::ivec3 period) {
    float sum = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        const auto scale = static_cast<float>(1 << octave);
        sum += noise(place * scale + 0.37F * static_cast<float>(octave + 1), period * (1 << octave)) / scale;
    }
    return sum;
}

float chance(int number) {
    auto bits = static_cast<std::uint32_t>(number + 1) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return static_cast<float>((bits ^ bits >> 13) & 0xffff) / 65536;
}

}  // namespace textures
