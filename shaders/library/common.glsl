// What generated shaders call, in every language. src/graph/shader/library.h says how this file is read.

#define mote_right vec3(mote_view[0].x, mote_view[1].x, mote_view[2].x)

#define mote_up vec3(mote_view[0].y, mote_view[1].y, mote_view[2].y)

#define mote_back vec3(mote_view[0].z, mote_view[1].z, mote_view[2].z)

#define mote_eye (-(mote_view[3].xyz * mat3(mote_view)))

#define mote_is_perspective (mote_projection[3][3] == 0.0)

// Half screens for each metre, at a distance of one.
#define mote_lens vec2(mote_projection[0][0], mote_projection[1][1])

#define mote_screen_height mote_viewport.w

// An instance of a draw holds `group` items, of `corners` vertices each.
#define mote_number(corners, group) (mote_instance * int(group) + mote_vertex / int(corners))

#define mote_item(corners, group) float(min(mote_number(corners, group), mote_range.y - 1))

#define mote_is_spare(corners, group) (mote_number(corners, group) >= mote_range.y)

#define mote_corner(corners) float(mote_vertex % int(corners))

#define mote_triangle(corners) float(mote_vertex % int(corners) / 3)

// A draw's data begins with the three axes of its turn, and its overlap after the first. Its streams follow.
#define mote_start mote_range.x

#define mote_stream(item, before, texels) (mote_start + 3 + mote_range.y * int(before) + int(item) * int(texels))

#define mote_row(row, texels) (int(row) * int(texels))

// The last two words of a texel, as four numbers of sixteen bits.
vec4 mote_halves(mote_table table, int first, float texel) {
    uvec4 words = mote_words(table, first + int(texel));
    return vec4(float(words.z & 65535u), float(words.z >> 16u), float(words.w & 65535u), float(words.w >> 16u));
}

vec4 mote_floats(mote_table table, int first, float texel) {
    return uintBitsToFloat(mote_words(table, first + int(texel)));
}

vec3 mote_to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 mote_to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

#define mote_backdrop mote_behind(vec2(0.0))

vec4 mote_read_nearest(sampler2D sheet, vec4 rectangle, vec2 at) {
    return texelFetch(sheet, ivec2(rectangle.xy + clamp(at * rectangle.zw, vec2(0.5), rectangle.zw - 0.5)), 0);
}

// Stays half a pixel inside the rectangle, so nothing beside it can bleed in.
vec4 mote_read(sampler2D sheet, vec4 rectangle, vec2 at) {
    vec2 within = clamp(at * rectangle.zw, vec2(0.5), rectangle.zw - 0.5);
    return textureLod(sheet, (rectangle.xy + within) / vec2(textureSize(sheet, 0)), 0.0);
}

// Each frame has mipmaps of its own, stacked on its right.
vec4 mote_level_of(vec4 rectangle, float level) {
    vec2 offset = vec2(rectangle.z, rectangle.w - floor(rectangle.w * exp2(1.0 - level)) + level - 1.0);
    return vec4(rectangle.xy + (level > 0.0 ? offset : vec2(0.0)), max(floor(rectangle.zw * exp2(-level)), 1.0));
}

// How far a place moves from one pixel to the next, across and then up.
vec4 mote_slopes(vec2 at) {
    return vec4(dFdx(at), dFdy(at));
}

vec4 mote_read_mipmaps(sampler2D sheet, vec4 rectangle, vec2 at, vec4 slopes) {
    vec4 texels = slopes * rectangle.zwzw;
    float smallest = floor(log2(max(rectangle.z, rectangle.w)));
    float level = clamp(0.5 * log2(max(dot(texels.xy, texels.xy), dot(texels.zw, texels.zw))), 0.0, smallest);
    float finer = floor(level);
    return mix(mote_read(sheet, mote_level_of(rectangle, finer), at),
               mote_read(sheet, mote_level_of(rectangle, min(finer + 1.0, smallest)), at), level - finer);
}

vec4 mote_read_gradient(sampler2D gradient, float share) {
    return textureLod(gradient, vec2((share * 255.0 + 0.5) / 256.0, 0.5), 0.0);
}

// A corner of the octagon whose u, v, u + v and u - v run from `least` to `most`, clockwise from the top left.
vec2 mote_outline_corner(vec4 least, vec4 most, float corner) {
    vec2 low = max(least.xy, 0.0);
    vec2 high = min(most.xy, 1.0);
    bool right = corner >= 1.0 && corner <= 4.0;
    bool lower = corner >= 3.0 && corner <= 6.0;
    vec2 at = vec2(right ? high.x : low.x, lower ? high.y : low.y);
    float cut = right ? (lower ? at.x + at.y - most.z : at.x - at.y - most.w)
                      : (lower ? least.w - at.x + at.y : least.z - at.x - at.y);
    vec2 inward = (low + high) / 2.0 - at;
    cut = clamp(cut, 0.0, min(abs(inward.x), abs(inward.y)));
    return at + sign(inward) * cut * ((int(corner) & 2) == 0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
}

// A point of a spiral that covers the unit disc evenly.
vec2 mote_spiral(int number, int count) {
    float turn = 2.4 * float(number);
    return vec2(cos(turn), sin(turn)) * sqrt((float(number) + 0.5) / float(count));
}

float mote_finite(float x) {
    return (floatBitsToUint(x) & 2147483647u) > 2139095040u ? 0.0 : clamp(x, -1e18, 1e18);
}

float mote_atan2(float y, float x) {
    return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x);
}

float mote_lattice(uint sum) {
    uint hash = (sum ^ (sum >> 15u)) * 569420461u;
    return float(int(hash ^ (hash >> 16u))) / 2147483648.0;
}

// The interpreter's noise: a hash at each corner of a lattice, blended smoothly between them.
float mote_noise(float x, float y, float z) {
    vec3 place = clamp(vec3(x, y, z), -1e9, 1e9);
    vec3 u = fract(place);
    u = u * u * (3.0 - 2.0 * u);
    uvec3 primes = uvec3(2376512323u, 3625334849u, 3407524639u);
    uvec3 low = uvec3(ivec3(floor(place))) * primes;
    vec2 faces = vec2(0.0);
    for (int i = 0; i < 2; i++) {
        uint first = low.x + low.y + low.z + primes.z * uint(i);
        uint second = first + primes.y;
        faces = vec2(faces.y, mix(mix(mote_lattice(first), mote_lattice(first + primes.x), u.x),
                                  mix(mote_lattice(second), mote_lattice(second + primes.x), u.x), u.y));
    }
    return mix(faces.x, faces.y, u.z);
}

// The last word of a texel, as four bytes.
vec4 mote_bytes(mote_table table, int first, float texel) {
    uint word = mote_words(table, first + int(texel)).w;
    return vec4(float(word & 255u), float((word >> 8u) & 255u), float((word >> 16u) & 255u), float(word >> 24u));
}
