// The library's part for Godot's spatial shaders, whose functions cannot see its built-in names.

// Words travel as the bits of floats, since Godot 4.4 has no integer images. It begins with each draw's range.
uniform sampler2D mote_data : filter_nearest, repeat_disable;

// Which of those ranges is this draw's.
uniform int mote_slot;

// In the target's colour space.
uniform vec4 mote_modulate = vec4(1.0);

uniform sampler2D mote_scene_depth : hint_depth_texture, filter_nearest, repeat_disable;

uniform sampler2D mote_scene_color : hint_screen_texture, filter_linear, repeat_disable;

#define mote_view VIEW_MATRIX

#define mote_projection PROJECTION_MATRIX

#define mote_vertex VERTEX_ID

#define mote_instance INSTANCE_ID

#define mote_table sampler2D

vec4 mote_fetch(mote_table table, int texel) {
    return texelFetch(table, ivec2(texel & 2047, texel >> 11), 0);
}

#define mote_words(table, texel) floatBitsToUint(mote_fetch(table, texel))

#define mote_range ivec4(mote_fetch(mote_data, mote_slot))

float mote_distance_at(vec2 share, mat4 unprojection) {
    float depth = textureLod(mote_scene_depth, share, 0.0).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    vec4 seen = unprojection * vec4(0.0, 0.0, depth * 2.0 - 1.0, 1.0);
#else
    vec4 seen = unprojection * vec4(0.0, 0.0, depth, 1.0);
#endif
    return depth == 0.0 ? 1e30 : -seen.z / seen.w;
}

#define mote_scene_distance mote_distance_at(SCREEN_UV, INV_PROJECTION_MATRIX)

#define mote_behind(shift) textureLod(mote_scene_color, SCREEN_UV + (shift), 0.0).rgb

float mote_share_seen(vec4 seen, float radius, mat4 projection, mat4 unprojection) {
    float visible = 0.0;
    for (int i = 0; i < 24; i++) {
        vec4 clip = projection * (seen + vec4(mote_spiral(i, 24) * radius, 0.0, 0.0));
        visible += mote_distance_at(clip.xy / clip.w * 0.5 + 0.5, unprojection) >= -seen.z ? 1.0 : 0.0;
    }
    return visible / 24.0;
}

#define mote_visible_share(center, radius) mote_share_seen(VIEW_MATRIX * vec4(center, 1.0), radius, PROJECTION_MATRIX, INV_PROJECTION_MATRIX)

#define mote_begin_vertex

// There is no polygon offset, so a decal comes nearer along its line of sight.
vec3 mote_nearer(vec4 seen, float share, bool is_perspective) {
    return is_perspective ? seen.xyz * (1.0 - share) : seen.xyz + vec3(0.0, 0.0, 5.0 * share);
}

#define mote_end_vertex(position, share) VERTEX = mote_nearer(VIEW_MATRIX * vec4(position, 1.0), share, mote_is_perspective);

// Compatibility takes each colour to linear and back by two approximations that lose what is dark. This undoes both.
vec3 mote_albedo(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    vec3 wanted = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
    vec3 x = max(color, 0.03);
    for (int i = 0; i < 2; i++) {
        x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - wanted) / (x * (x * 0.915918 + 1.364342) + 0.012523);
    }
    return x;
#else
    return color;
#endif
}

#define mote_faded(color) (color * vec4(mote_modulate.rgb, 1.0) * mote_modulate.a)

// Fog comes before this factor, and so weighs as much as the sprite does. Compatibility lacks it.
#define mote_end_fogged(color) vec4 faded = mote_faded(color); PREMUL_ALPHA_FACTOR = max(max(max(faded.r, faded.g), max(faded.b, faded.a)), 1e-6); ALBEDO = faded.rgb / PREMUL_ALPHA_FACTOR; ALPHA = faded.a;

#define mote_end_blended(color) vec4 faded = mote_faded(color); ALBEDO = mote_albedo(faded.rgb); ALPHA = faded.a;

#define mote_end_multiplied(color) ALBEDO = mote_albedo(mix(vec3(1.0), color.rgb, mote_modulate.a)); ALPHA = 1.0;

#define mote_end_solid(color) if (mote_modulate.a < 0.5) discard; ALBEDO = mote_albedo(color.rgb * mote_modulate.rgb);
