// What sprite.vert and strip.vert hand to particle.frag. PASS is `out` for them and `in` for it.

flat PASS vec4 frame;   // Its rectangle on the sheet, in pixels.
#ifdef STRIP
PASS vec3 on_strip;     // u, the distance from its middle, and its width. Unlike v, those change evenly as it tapers.
PASS vec4 color;        // Premultiplied.
PASS float glow;
#else
PASS vec2 uv;           // From the frame's top left.
flat PASS vec4 color;
#ifdef EXTRAS
flat PASS float glow;
flat PASS float age;
flat PASS float erosion;
flat PASS float next_share;
flat PASS vec4 next_frame;
#endif
#ifdef MOTION_VECTORS
flat PASS vec4 motion_frame;
flat PASS vec4 next_motion_frame;
#endif
#endif
#if defined(SOFT) || defined(DISTORTION)
PASS float camera_distance;
#endif
