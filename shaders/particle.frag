// Everything here is premultiplied, so additive light is simply a colour with no alpha.

uniform sampler2D sheet;
uniform sampler2D motion_sheet;
uniform sampler2D mask_sheet;
uniform sampler2D ramp;
uniform sampler2D scene_depth;
uniform sampler2D scene_color;
uniform vec4 mask_frame;
uniform vec4 viewport;
uniform vec4 weights;  // Intensity on the colour; on alpha, 0 for light that covers nothing.
uniform vec2 scroll;
uniform float motion_scale;
uniform float erosion_softness;
uniform float soft_depth;
uniform float distortion;

out vec4 result;

#ifdef STRIP
vec2 uv;
#endif

// Stays half a pixel inside the rectangle, so nothing beside it can bleed in.
vec4 read_rectangle(sampler2D image, vec2 corner, vec2 size, vec2 at) {
    return textureLod(image, (corner + clamp(at * size, vec2(0.5), size - 0.5)) / vec2(textureSize(image, 0)), 0.0);
}

// Each frame has mipmaps of its own, stacked on its right: see src/render/sheet.cpp.
vec4 read_level(sampler2D image, vec4 rectangle, vec2 at, float level) {
    vec2 size = floor(rectangle.zw * exp2(-level));
    vec2 offset = vec2(rectangle.z, rectangle.w - floor(rectangle.w * exp2(1.0 - level)) + level - 1.0);
    return read_rectangle(image, rectangle.xy + (level > 0.0 ? offset : vec2(0)), max(size, 1.0), at);
}

vec4 read_frame(sampler2D image, vec4 rectangle, vec2 at) {
#ifdef MIPMAPS
    vec2 across = dFdx(uv) * rectangle.zw;
    vec2 down = dFdy(uv) * rectangle.zw;
    float smallest = floor(log2(max(rectangle.z, rectangle.w)));
    float level = clamp(0.5 * log2(max(dot(across, across), dot(down, down))), 0.0, smallest);
    float finer = floor(level);
    return mix(read_level(image, rectangle, at, finer), read_level(image, rectangle, at, min(finer + 1.0, smallest)),
               level - finer);
#else
    return read_rectangle(image, rectangle.xy, rectangle.zw, at);
#endif
}

vec4 read_sprite() {
    vec2 at = uv;
#if defined(SCROLL)
    at = fract(uv - scroll * vec2(1, -1) * age);
#elif defined(REPEAT)
    at.x = fract(uv.x);
#endif
#if defined(MOTION_VECTORS)
    vec2 scale = vec2(2, -2) * motion_scale;
    vec2 ahead = (read_frame(motion_sheet, motion_frame, at).rg - 0.5) * scale * next_share;
    vec2 behind = (read_frame(motion_sheet, next_motion_frame, at).rg - 0.5) * scale * (1.0 - next_share);
    return mix(read_frame(sheet, frame, at - ahead), read_frame(sheet, next_frame, at + behind), next_share);
#elif defined(CROSS_FADE)
    return mix(read_frame(sheet, frame, at), read_frame(sheet, next_frame, at), next_share);
#else
    return read_frame(sheet, frame, at);
#endif
}

void main() {
#ifdef STRIP
    uv = vec2(on_strip.x, clamp(0.5 + on_strip.y / max(on_strip.z, 1e-20), 0.0, 1.0));
#endif
#ifdef OVERDRAW
    result = vec4(1.0 / 256.0, 0, 0, 0);
#else
    vec4 texel = read_sprite();
#ifdef MASK
    texel *= brightest(read_frame(mask_sheet, mask_frame, uv).rgb);
#endif
#ifdef EROSION
    texel *= clamp((texel.a - erosion * (1.0 + erosion_softness)) / erosion_softness + 1.0, 0.0, 1.0);
#endif
#ifdef RAMP
    vec4 shade = textureLod(ramp, vec2((brightest(texel.rgb) * 255.0 + 0.5) / 256.0, 0.5), 0.0);
    texel = vec4(shade.rgb, 1) * shade.a * texel.a;
#endif
#ifdef LINEAR
    float cover = max(max(texel.a, brightest(texel.rgb)), 1e-5);
    texel.rgb = to_linear(texel.rgb / cover) * cover;
#endif
    result = texel * color;

    vec2 on_screen = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
#ifdef SOFT
    float depth = textureLod(scene_depth, on_screen, 0.0).r;
    result *= is_sky(depth) ? 1.0 : clamp((distance_of(depth) - camera_distance) / soft_depth, 0.0, 1.0);
#endif
#ifdef DISTORTION
    vec2 ripple = sin(uv.yx * 19.0 + 2.0 * sin(uv * 11.0 + age * 4.0) + age * vec2(9, 7));
    vec2 metre = 0.5 * vec2(projection[0][0], projection[1][1]) / (is_perspective() ? camera_distance : 1.0);
    vec3 behind = textureLod(scene_color, on_screen + ripple * metre * distortion * result.a, 0.0).rgb;
    result = vec4(behind, 1) * min(result.a * 8.0, 1.0);
#else
    result *= weights;
#if defined(EXTRAS) || defined(STRIP)
    result.a *= weights.a > 0.0 && glow > 0.0 ? 1.0 - glow : 1.0;
#endif
#ifdef SHADE
    // One alpha cannot tint what will lie behind, so it takes as much of that light as multiplying would.
    result.rgb += 1.0 - result.a;
    result.a = 1.0 - dot(min(result.rgb, 1.0), vec3(0.2126, 0.7152, 0.0722));
#endif
#endif
#endif
}
