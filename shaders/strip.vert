// Trails, ribbons, sheets and beams, from the StripVertex of src/sim/show/batch.h.

uniform samplerBuffer frames;

layout(location = 0) in vec4 position_and_half_width;
layout(location = 1) in vec4 along_and_glow;
layout(location = 2) in vec2 strip_uv;
layout(location = 3) in vec4 tint;

void main() {
    vec3 center = position_and_half_width.xyz;
    vec3 side = unit_or(cross(along_and_glow.xyz, toward_camera(center)), vec3(0));
    vec4 seen = view * vec4(center + side * position_and_half_width.w, 1);
    // See src/sim/show/mitre.h.
    float width = length(along_and_glow.xyz) * (position_and_half_width.w == 0.0 ? 1.0 : abs(position_and_half_width.w));
    on_strip = vec3(strip_uv.x, (strip_uv.y - 0.5) * width, width);
    frame = texelFetch(frames, 0);
    color = vec4(to_working(tint.rgb), 1) * tint.a;
    glow = clamp(along_and_glow.w, 0.0, 1.0);
#ifdef SOFT
    camera_distance = -seen.z;
#endif
    gl_Position = projection * seen;
}
