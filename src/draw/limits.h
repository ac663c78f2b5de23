#pragma once

// What one draw may use. The least that OpenGL ES 3.0 promises is then enough, and no shader takes a driver long.

#include <cstddef>
#include <stdexcept>

namespace mote {

inline constexpr std::size_t most_draw_values = 24;
inline constexpr std::size_t most_layer_textures = 8;
inline constexpr std::size_t most_pixel_textures = 16;
inline constexpr std::size_t most_draw_nodes = 6000;
inline constexpr std::size_t most_lookups = 48;  ///< Of textures and noise.
inline constexpr std::size_t most_draw_lights = 32;

/// The layer that is being recorded cannot be drawn.
class BadLayer : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace mote
