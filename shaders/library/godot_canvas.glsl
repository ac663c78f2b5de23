// What differs for Godot's canvas shaders. The camera looks along -z, and y runs down the canvas.

uniform float mote_pixels_per_meter;

varying flat vec4 mote_modulate;

varying flat vec2 mote_lens;

#define mote_right vec3(1.0, 0.0, 0.0)

#define mote_up vec3(0.0, 1.0, 0.0)

#define mote_back vec3(0.0, 0.0, 1.0)

#define mote_eye vec3(0.0)

#define mote_is_perspective false

#define mote_begin_vertex mote_modulate = COLOR; mote_lens = (SCREEN_MATRIX * CANVAS_MATRIX * vec4(mote_pixels_per_meter, -mote_pixels_per_meter, 0.0, 0.0)).xy;

#define mote_end_vertex(position, share) VERTEX = position.xy * vec2(1.0, -1.0) * mote_pixels_per_meter;

#define mote_end_blended(color) COLOR = mote_faded(color);

#define mote_end_multiplied(color) COLOR = vec4(mix(vec3(1.0), color.rgb, mote_modulate.a), 1.0);
