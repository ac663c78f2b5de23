// From the space in which blending happened to the sRGB that a screen or a file wants.

uniform sampler2D source;
uniform sampler2D bloom;
uniform float bloom_intensity;
uniform float bloom_edge;  // The share of the picture, at each side, over which it fades.

in vec2 uv;
out vec4 result;

// Leaves colours below the knee alone, and bends the rest toward white.
vec3 filmic(vec3 light) {
    const float knee = 0.75;
    float peak = brightest(light);
    if (peak <= knee) return light;
    float bent = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(bent), light * bent / peak, 1.0 / (0.3 * (peak - bent) + 1.0));
}

// Blue for one layer, through green at 8 and red at 32, to white at 128.
vec3 heat(float layers) {
    float x = log2(max(layers, 1.0));
    vec3 color = vec3(smoothstep(2.5, 4.0, x), smoothstep(0.0, 2.5, x) - smoothstep(4.0, 5.0, x), 0.7 - 0.7 * smoothstep(1.5, 3.0, x));
    return layers < 0.5 ? vec3(0) : mix(color, vec3(1), smoothstep(5.0, 7.0, x));
}

void main() {
    // Half floats overflow to infinity where many bright sprites add up.
    vec4 color = min(texelFetch(source, ivec2(gl_FragCoord.xy), 0), 6e4);
#ifdef OVERDRAW
    result = vec4(heat(color.r * 256.0), 1);
#else
#ifdef BLOOM
    vec2 inside = smoothstep(0.0, bloom_edge, min(uv, 1.0 - uv));
    color.rgb += textureLod(bloom, uv, 0.0).rgb * bloom_intensity * pow(inside.x * inside.y, 2.0);
#endif
#ifdef FILMIC
    color.rgb = filmic(color.rgb);
#endif
    color = clamp(color, 0.0, 1.0);
#if defined(LINEAR) && defined(STRAIGHT)
    // It will be blended in sRGB, so alpha is whatever takes it from its look over black to its look over white.
    vec3 over_white = to_srgb(min(color.rgb + 1.0 - color.a, 1.0));
    color.rgb = to_srgb(color.rgb);
    color.a = brightest(1.0 - over_white + color.rgb);
#elif defined(LINEAR)
    color.rgb = to_srgb(color.rgb);
#endif
#ifdef STRAIGHT
    color.a = max(color.a, brightest(color.rgb));
    color.rgb /= max(color.a, 1e-6);
#endif
    result = color;
#endif
}
