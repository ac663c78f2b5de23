// The library's part for OpenGL, OpenGL ES and WebGL. mote.h says what a renderer sets.

uniform mat4 mote_view;

uniform mat4 mote_projection;

uniform vec4 mote_viewport;

uniform vec4 mote_depth_convention;

uniform ivec4 mote_range;

uniform usampler2D mote_data;

uniform sampler2D mote_scene_depth;

uniform sampler2D mote_scene_color;

#define mote_vertex gl_VertexID

#define mote_instance gl_InstanceID

#define mote_table usampler2D

uvec4 mote_words(mote_table table, int texel) {
    return texelFetch(table, ivec2(texel & 2047, texel >> 11), 0);
}

// A flat view shows everything, however far in front or behind.
vec4 mote_project(vec3 position, float nearest_z) {
    vec4 clip = mote_projection * (mote_view * vec4(position, 1.0));
    return mote_is_perspective ? clip : vec4(clip.xy, clamp(clip.z, nearest_z * clip.w, clip.w), clip.w);
}

vec4 mote_read_screen(sampler2D screen, vec2 pixel) {
    vec2 within = clamp(pixel, mote_viewport.xy + 0.5, mote_viewport.xy + mote_viewport.zw - 0.5);
    return textureLod(screen, within / vec2(textureSize(screen, 0)), 0.0);
}

float mote_distance_at(vec2 pixel) {
    float depth = mote_read_screen(mote_scene_depth, pixel).r;
    float z = depth * mote_depth_convention.x + mote_depth_convention.y;
    mat4 p = mote_projection;
    return depth == mote_depth_convention.z ? 1e30 : (z * p[3][3] - p[3][2]) / (z * p[2][3] - p[2][2]);
}

// How far in front of the camera the scene is, behind this pixel.
#define mote_scene_distance mote_distance_at(gl_FragCoord.xy)

// The scene's colour, some share of the screen away from this pixel.
#define mote_behind(shift) mote_read_screen(mote_scene_color, gl_FragCoord.xy + (shift) * mote_viewport.zw).rgb

// The share of a small disc that nothing in the scene hides.
float mote_visible_share(vec3 center, float radius) {
    vec4 seen = mote_view * vec4(center, 1.0);
    float visible = 0.0;
    for (int i = 0; i < 24; i++) {
        vec4 clip = mote_projection * (seen + vec4(mote_spiral(i, 24) * radius, 0.0, 0.0));
        vec2 share = clip.xy / clip.w * vec2(0.5, 0.5 * mote_depth_convention.w) + 0.5;
        visible += mote_distance_at(mote_viewport.xy + share * mote_viewport.zw) >= -seen.z ? 1.0 : 0.0;
    }
    return visible / 24.0;
}
