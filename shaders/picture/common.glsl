// Put before every other shader, after the defines that choose its features.

vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// From sRGB to the space in which blending happens.
vec3 to_working(vec3 srgb) {
#ifdef LINEAR
    return to_linear(srgb);
#else
    return srgb;
#endif
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

uniform mat4 view;
uniform mat4 projection;
