#pragma once

#include <span>

#include "effect/effect.h"

namespace mote {

/// In the world.
struct Light {
    enum class Kind : std::int32_t { Ambient, Directional, Point };

    Kind kind = Kind::Ambient;
    glm::vec3 color{1};  ///< sRGB.
    float intensity = 1;
    glm::vec3 vector{0};  ///< The way that a directional light travels, or where a point light is.
    float radius = 0;
    bool is_a_particle = false;
};

using Lights = std::vector<Light>;

/// The light's colour in the effect's space, times its intensity.
glm::vec3 radiance(const Light& light, ColorSpace space);

/// For an effect that has no lights, where no game gives any.
std::span<const Light> default_lights();

}  // namespace mote
