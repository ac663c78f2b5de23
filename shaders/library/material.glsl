// What layers and lights call, in every language.

float mote_width(float x) {
    return fwidth(x);
}

vec3 mote_power(vec3 x, float exponent) {
    return pow(max(x, 1e-9), vec3(exponent));
}

// Solid from half alpha up, and otherwise not there at all.
vec4 mote_cut(vec4 color) {
    if (color.a < 0.5) discard;
    return vec4(color.rgb / color.a, 1.0);
}

// An image that repeats, with y up.
vec4 mote_read_image(sampler2D image, vec2 at, vec4 slopes) {
    return textureGrad(image, vec2(at.x, 1.0 - at.y), slopes.xy, slopes.zw);
}

// A slope through a corner of a lattice that repeats. It turns with time, at a pace of its own.
float mote_corner_slope(vec2 cell, vec2 corner, vec2 within, float moment, float cells) {
    uvec2 number = uvec2(mod(cell + corner + 0.5, cells));
    uint sum = number.x * 2376512323u + number.y * 3625334849u + uint(cells) * 3407524639u;
    float pace = mote_lattice(sum + 1u);
    float angle = 3.1415927 * (mote_lattice(sum) + moment * (pace + 0.5 * sign(pace)));
    return dot(vec2(cos(angle), sin(angle)), within - corner);
}

// Gradient noise from 0 to 1, which repeats at each whole number.
float mote_clouds(vec2 at, float moment, float cells, float octaves) {
    float sum = 0.0;
    float squares = 0.0;
    for (int i = 0; i < int(octaves); i++) {
        float count = cells * exp2(float(i));
        vec2 place = fract(at + 0.173 * float(i)) * count;
        vec2 cell = floor(place);
        vec2 f = place - cell;
        vec2 u = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
        float low = mix(mote_corner_slope(cell, vec2(0.0, 0.0), f, moment, count),
                        mote_corner_slope(cell, vec2(1.0, 0.0), f, moment, count), u.x);
        float high = mix(mote_corner_slope(cell, vec2(0.0, 1.0), f, moment, count),
                         mote_corner_slope(cell, vec2(1.0, 1.0), f, moment, count), u.x);
        sum += mix(low, high, u.y) * exp2(-float(i));
        squares += exp2(-2.0 * float(i));
    }
    return clamp(0.5 + 0.8 * sum / sqrt(squares), 0.0, 1.0);
}

// The direction along a surface in which uv.x grows and uv.y stays. It is zero where uv is constant.
vec3 mote_tangent(vec3 place, vec2 uv) {
    vec4 slopes = mote_slopes(uv);
    vec3 along = (dFdx(place) * slopes.w - dFdy(place) * slopes.y) * sign(slopes.x * slopes.w - slopes.y * slopes.z);
    return along / max(length(along), 1e-18);
}

// A draw's lights are its ambient colour, and then two texels for each other: where it is, and its colour.
#define mote_light_texel(number) mote_floats(mote_data, mote_range.z, float(number))

#define mote_light_count min(mote_range.w, 32)

// The unit vector toward a light, and the share of it that arrives. One with no radius is a direction.
vec4 mote_toward_light(int number, vec3 position) {
    vec4 light = mote_light_texel(1 + 2 * number);
    if (light.w == 0.0) return vec4(light.xyz, 1.0);
    vec3 toward = light.xyz - position;
    float share = max(1.0 - length(toward) / light.w, 0.0);
    return vec4(toward / max(length(toward), 1e-9), share * share);
}

vec3 mote_diffuse(vec3 position, vec3 normal, float steps) {
    vec3 sum = mote_light_texel(0).rgb;
    for (int i = 0; i < mote_light_count; i++) {
        vec4 toward = mote_toward_light(i, position);
        float slant = max(dot(normal, toward.xyz), 0.0);
        if (steps > 0.0) slant = (floor(slant * steps) + smoothstep(0.0, 0.04, fract(slant * steps))) / steps;
        sum += mote_light_texel(2 + 2 * i).rgb * (toward.w * slant);
    }
    return sum;
}

vec3 mote_six_way(vec3 position, vec3 right, vec3 up, vec3 front, vec3 positive, vec3 negative) {
    vec3 sum = mote_light_texel(0).rgb;
    for (int i = 0; i < mote_light_count; i++) {
        vec4 toward = mote_toward_light(i, position);
        vec3 l = vec3(dot(toward.xyz, right), dot(toward.xyz, up), -dot(toward.xyz, front));
        sum += mote_light_texel(2 + 2 * i).rgb * (toward.w * dot(mix(negative, positive, step(0.0, l)), l * l));
    }
    return sum;
}
