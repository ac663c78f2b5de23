// Colliders and other solids, and the grid.

uniform mat4 model;
uniform vec4 color;
uniform float cell;
uniform vec4 lamps[64];  // For each, its place and radius, and then its colour.
uniform int lamp_count;
uniform float bare_ground;  // 1 if a grid stands for a ground that nothing else draws.

in vec3 place;
out vec4 result;

// A line of about a pixel at each whole number, which fades where lines would crowd.
vec2 lines(vec2 at) {
    vec2 pixel = max(fwidth(at), 1e-9);
    return (1.0 - min(abs(fract(at + 0.5) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, pixel));
}

vec3 lamplight(vec3 normal) {
    vec3 sum = vec3(0);
    for (int i = 0; i < lamp_count; i++) {
        vec3 toward = lamps[2 * i].xyz - place;
        float share = max(1.0 - length(toward) / lamps[2 * i].w, 0.0);
        sum += lamps[2 * i + 1].rgb * share * share * max(dot(normal, toward), 0.0) / max(length(toward), 1e-9);
    }
    return sum;
}

void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec4 shade = vec4(color.rgb * (0.72 + 0.38 * dot(normal, normalize(vec3(-0.35, 0.8, 0.5)))), color.a);
#ifdef GRID
    mat2x3 axes = mat2x3(normalize(model[0].xyz), normalize(model[2].xyz));
    vec2 at = place * axes / cell;
    vec2 strength = max(lines(at) * 0.45, lines(at / 10.0));
    vec2 on_axis = 1.0 - min(abs(at) / max(fwidth(at), 1e-9), 1.0);
    shade = vec4(color.rgb, color.a * max(strength.x, strength.y));
    if (on_axis.y > 0.0) shade = vec4(mix(vec3(0.3), vec3(0.95), abs(axes[0])), 0.5 * on_axis.y);
    if (on_axis.x > 0.0) shade = vec4(mix(vec3(0.3), vec3(0.95), abs(axes[1])), 0.5 * on_axis.x);
#endif
#if defined(GRID) || defined(ENDLESS)
    shade.a *= 1.0 - smoothstep(0.08, 0.5, distance(place, model[3].xyz) / length(model[0].xyz));
#endif
    vec3 lit = to_working(vec3(0.45)) * lamplight(normal);
    result = vec4(to_working(shade.rgb), 1) * shade.a;
#ifdef GRID
    result.rgb += lit * bare_ground;
#else
    result.rgb += lit * shade.a;
#endif
}
