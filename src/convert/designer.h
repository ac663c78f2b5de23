#pragma once

// What the import and the export of Particle Designer's effects must agree on.
#include <map>
#include <string>

#include "effect/emitter.h"

namespace mote {

/// An emitter's numbers, by their keys in a cocos property list.
using DesignerNumbers = std::map<std::string, double, std::less<>>;

/// cocos emits to the end of the frame in which its duration passes: half a frame more, on average.
inline constexpr double designer_overrun = 0.008;

/// Radius mode, as expressions. The initializer takes the bounds of four ranges, in metres and degrees.
inline constexpr const char* orbit_start =
    "first_radius = random({}, {})\nlast_radius = random({}, {})\nphase = random({}, {})\nturning = random({}, {})";
inline constexpr const char* orbit_keeps_radius = "\nlast_radius = first_radius";
inline constexpr const char* orbit_place =
    "turn = radians(phase + turning * age)\nposition.xy = origin.xy - mix(first_radius, last_radius, t) * "
    "vec2(cos(turn), sin(turn))";
inline constexpr const char* face_motion = "angle = degrees(atan2(velocity.y, velocity.x))";

namespace gl_factor {
enum {
    zero = 0,
    one = 1,
    source_color = 768,
    less_source_color,
    source_alpha,
    less_source_alpha,
    frame_alpha,
    less_frame_alpha,
    frame_color,
    less_frame_color
};
}

}  // namespace mote
