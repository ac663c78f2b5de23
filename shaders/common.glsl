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

bool is_perspective() {
    return projection[3][3] == 0.0;
}

// The direction from a point to the camera.
vec3 toward_camera(vec3 point) {
    mat3 axes = transpose(mat3(view));
    return is_perspective() ? normalize(-(axes * view[3].xyz) - point) : axes[2];
}

// x and y take a depth buffer's value to the projection's z. z is its value with no scene, and w the sign of its y.
uniform vec4 depth_convention;

bool is_sky(float depth) {
    return depth == depth_convention.z;
}

// A depth buffer's value, as a distance in front of the camera.
float distance_of(float depth) {
    float z = depth * depth_convention.x + depth_convention.y;
    return (z * projection[3][3] - projection[3][2]) / (z * projection[2][3] - projection[2][2]);
}

vec3 unit_or(vec3 v, vec3 otherwise) {
    return dot(v, v) > 1e-20 ? normalize(v) : otherwise;
}
