// Sprites and mesh particles. They are pulled from buffer textures, laid out as in src/sim/show/batch.h.

uniform usamplerBuffer instances;
uniform samplerBuffer extras;
uniform samplerBuffer frames;  // For each frame: its rectangle, its pivot, and the two halves of its outline.
uniform samplerBuffer motion_frames;
uniform sampler2D scene_depth;
uniform int count;
uniform int first_instance;
uniform int first_extra;
uniform vec4 viewport;
uniform mat3 effect_turn;
uniform vec3 axis;
uniform vec2 pivot;
uniform float sink;  // From a stuck particle's centre down to the surface.
uniform float flare_radius;

#ifdef MESH
layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec2 mesh_uv;
layout(location = 2) in vec4 mesh_plane;
#endif

const int quads_in_an_instance = 256;
const float whole_turn = 6.2831853;

mat3 euler_turn(vec3 degrees) {
    vec3 c = cos(radians(degrees));
    vec3 s = sin(radians(degrees));
    return mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1) * mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
           mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}

// Axes whose y is `up`, with z as near to `front` as it can be.
mat3 upright(vec3 up, vec3 front) {
    vec3 right = unit_or(cross(up, front), unit_or(cross(up, vec3(0, 1, 0)), vec3(1, 0, 0)));
    return mat3(right, up, cross(right, up));
}

// A sprite lies in the xy plane of these axes. A mesh is aimed by their y.
mat3 facing(vec3 center, vec3 direction, inout vec2 size) {
    mat3 camera = transpose(mat3(view));
#if defined(FACING_FIXED)
    return effect_turn * euler_turn(direction);
#elif defined(MESH) && defined(FACING_AXIS)
    return upright(normalize(effect_turn * axis), effect_turn[2]);
#elif defined(MESH)
    return dot(direction, direction) > 0.0 ? upright(normalize(direction), vec3(0, 0, 1)) : upright(camera[2], -camera[1]);
#elif defined(FACING_AXIS)
    return upright(normalize(effect_turn * axis), toward_camera(center));
#elif defined(FACING_VELOCITY)
    vec3 front = toward_camera(center);
    vec3 motion = unit_or(direction, camera[1]);
    vec3 across = motion - front * dot(motion, front);
    // Seen end on, a streak shrinks to a dot and not to a line.
    size.y = sign(size.y) * mix(min(abs(size.x), abs(size.y)), abs(size.y), length(across));
    return upright(unit_or(across, camera[1]), front);
#elif defined(FACING_SURFACE)
    if (dot(direction, direction) == 0.0) return camera;
    vec3 normal = normalize(direction);
    vec3 right = unit_or(cross(vec3(0, 1, 0), normal), vec3(1, 0, 0));
    return mat3(right, cross(normal, right), normal);
#else
    return camera;
#endif
}

// The share of a small disc around the centre that nothing in the scene hides.
float visible_share(vec3 center) {
    vec4 seen = view * vec4(center, 1);
    float visible = 0.0;
    for (int i = 0; i < 24; ++i) {
        vec2 spiral = vec2(cos(2.4 * i), sin(2.4 * i)) * sqrt((i + 0.5) / 24.0);
        vec4 clip = projection * (seen + vec4(spiral * flare_radius, 0, 0));
        float depth = textureLod(scene_depth, clip.xy / clip.w * vec2(0.5, 0.5 * depth_convention.w) + 0.5, 0.0).r;
        visible += is_sky(depth) || distance_of(depth) >= -seen.z ? 1.0 : 0.0;
    }
    return visible / 24.0;
}

// A corner of the octagon whose u, v, u + v and u - v run from `low` to `high`, clockwise from the top left.
vec2 outline_corner(vec4 low, vec4 high, int corner) {
    low.xy = max(low.xy, 0.0);
    high.xy = min(high.xy, 1.0);
    vec2 middle = (low.xy + high.xy) / 2.0;
    bool right = corner >= 1 && corner <= 4;
    bool lower = corner >= 3 && corner <= 6;
    vec2 at = vec2(right ? high.x : low.x, lower ? high.y : low.y);
    float cut = right ? (lower ? at.x + at.y - high.z : at.x - at.y - high.w) : (lower ? low.w - at.x + at.y : low.z - at.x - at.y);
    vec2 inward = middle - at;
    cut = clamp(cut, 0.0, min(abs(inward.x), abs(inward.y)));
    return at + sign(inward) * cut * ((corner & 2) == 0 ? vec2(1, 0) : vec2(0, 1));
}

void main() {
#ifdef MESH
    int index = gl_InstanceID;
#elif defined(OUTLINE)
    int index = gl_InstanceID * quads_in_an_instance + (gl_VertexID >> 3);
#else
    int index = gl_InstanceID * quads_in_an_instance + (gl_VertexID >> 2);
#endif
    uvec4 place = texelFetch(instances, first_instance + 2 * min(index, count - 1));
    uvec4 look = texelFetch(instances, first_instance + 2 * min(index, count - 1) + 1);
    vec3 center = uintBitsToFloat(place.xyz);
    vec2 size = index < count ? uintBitsToFloat(look.xy) : vec2(0);
    float angle = float(place.w & 0xffffu) * (whole_turn / 65535.0);
    int number = int(place.w >> 16);
    vec4 tint = vec4(look.z & 0xffffu, look.z >> 16, look.w & 0xffffu, look.w >> 16) / 65535.0;
    color = vec4(to_working(tint.rgb), 1) * tint.a;
    frame = texelFetch(frames, 4 * number);

    vec3 direction = vec3(0);
#ifdef EXTRAS
    vec4 first = texelFetch(extras, first_extra + 2 * min(index, count - 1));
    vec4 second = texelFetch(extras, first_extra + 2 * min(index, count - 1) + 1);
#if defined(FACING_VELOCITY) || defined(FACING_FIXED) || defined(FACING_SURFACE)
    direction = first.xyz;
#endif
    age = first.w;
    glow = clamp(second.x, 0.0, 1.0);
    erosion = second.y;
    next_frame = texelFetch(frames, 4 * int(second.z));
    next_share = second.w;
#endif
#ifdef MOTION_VECTORS
    motion_frame = texelFetch(motion_frames, 4 * number);
    next_motion_frame = texelFetch(motion_frames, 4 * int(second.z));
#endif
#ifdef FLARE
    color *= visible_share(center);
#endif
#ifdef FACING_SURFACE
    center += direction * (0.001 * abs(size.x) - sink);
#endif

    mat3 axes = facing(center, direction, size);
    mat2 spin = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
#ifdef MESH
    uv = mesh_uv;
    vec3 corner = (mesh_position - vec3(pivot, 0)) * size.xyx;
    corner.zx = spin * corner.zx;
#ifdef ORDERED_FACES
    // Each triangle comes twice, and the copy that faces away shrinks to a point: see src/asset/mesh_order.h.
    vec4 eye = is_perspective() ? vec4(-(view[3].xyz * mat3(view)) - center, 1) : vec4(toward_camera(center), 0);
    eye.xyz = eye.xyz * axes;
    eye.zx = eye.zx * spin;
    if (!(dot(mesh_plane, vec4(eye.xyz / size.xyx + vec3(pivot, 0) * eye.w, eye.w)) > 0.0)) corner = vec3(0);
#endif
#else
#ifdef OUTLINE
    vec4 low = texelFetch(frames, 4 * number + 2);
    vec4 high = texelFetch(frames, 4 * number + 3);
#ifdef CROSS_FADE
    low = min(low, texelFetch(frames, 4 * int(second.z) + 2));
    high = max(high, texelFetch(frames, 4 * int(second.z) + 3));
#endif
    // Filtering spreads a pixel by a texel, or by up to three of the screen's pixels where mipmaps are read.
    float pixels = min(abs(size.x), abs(size.y)) * abs(projection[1][1]) * viewport.w / 2.0 / abs((projection * view * vec4(center, 1)).w);
    vec4 margin = vec4(1, 1, 2, 2) * (1.0 / min(frame.z, frame.w) + 3.0 / max(pixels, 1.0));
    uv = outline_corner(low - margin, high + margin, gl_VertexID & 7);
#else
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#endif
    vec3 corner = vec3(spin * (((uv - texelFetch(frames, 4 * number + 1).xy) * vec2(1, -1) - pivot) * size), 0);
#endif
    vec4 seen = view * vec4(center + axes * corner, 1);
#if defined(SOFT) || defined(DISTORTION)
    camera_distance = -seen.z;
#endif
    gl_Position = projection * seen;
}
