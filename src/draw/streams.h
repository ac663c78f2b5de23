#pragma once

// What shaders read for each particle, and for each vertex of a strip. All of it is in world space.

#include <glm/gtc/type_precision.hpp>

namespace mote {

struct SpriteInstance {
    glm::vec3 position;
    std::uint16_t angle;  ///< 65535 is a whole turn, anticlockwise.
    std::uint16_t frame;
    glm::vec2 size;      ///< Negative where the sprite is flipped.
    glm::u16vec4 color;  ///< sRGB with straight alpha. 65535 is 1.
};

/// Only for emitters whose look needs it.
struct SpriteExtra {
    glm::vec3 direction;  ///< By the facing: the motion, the surface's normal, or the tilt in degrees.
    float age;
    float glow;
    float erosion;
    float next_frame;
    float next_share;
};

/// Of one triangle strip, in which repeated vertices part one trail from the next.
struct StripVertex {
    glm::vec3 position;
    float half_width;  ///< Signed. The vertex is moved this far across both `along` and the line of sight.
    glm::vec3 along;   ///< Its length is explained in sim/show/mitre.h.
    float glow;
    glm::vec2 uv;
    glm::u16vec4 color;
};

/// Shaders read streams and tables from data textures of this width, in texels of four 32-bit words.
inline constexpr std::size_t data_width = 2048;
inline constexpr std::size_t texel_bytes = 16;

static_assert(sizeof(SpriteInstance) == 2 * texel_bytes && sizeof(SpriteExtra) == 2 * texel_bytes &&
              sizeof(StripVertex) == 3 * texel_bytes);

}  // namespace mote
