#pragma once

// The algebra's further types, for texture coordinates and colours.

#include "graph/algebra.h"

namespace mote {

struct Vec2 {
    Num x, y;
};

inline Vec2 operator+(const Vec2& a, const Vec2& b) {
    return {a.x + b.x, a.y + b.y};
}
inline Vec2 operator-(const Vec2& a, const Vec2& b) {
    return {a.x - b.x, a.y - b.y};
}
inline Vec2 operator*(const Vec2& a, const Vec2& b) {
    return {a.x * b.x, a.y * b.y};
}
inline Vec2 operator*(const Vec2& a, Num k) {
    return {a.x * k, a.y * k};
}
inline Vec2 fract(const Vec2& a) {
    return {fract(a.x), fract(a.y)};
}
inline Num length(const Vec2& a) {
    const Num size = sqrt(a.x * a.x + a.y * a.y);
    Recorder::spell("length", {size}, {{a.x, a.y}});
    return size;
}
inline Vec2 select(Num condition, const Vec2& yes, const Vec2& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
}
/// Anticlockwise, by the angle whose cosine and sine are `turn`.
inline Vec2 turned(const Vec2& a, const Vec2& turn) {
    return {turn.x * a.x - turn.y * a.y, turn.y * a.x + turn.x * a.y};
}
inline Vec2 per_pixel(const Vec2& a) {
    return {per_pixel(a.x), per_pixel(a.y)};
}
inline Vec2 vec2_of(std::span<const Num> parts) {
    return {parts[0], parts[1]};
}
inline Nums nums_of(const Vec2& a) {
    return {a.x, a.y};
}
inline Vec2 label(std::string_view name, const Vec2& a) {
    return vec2_of(Recorder::label(name, nums_of(a)));
}

struct Rgba {
    Vec rgb;
    Num a;
};

inline Rgba operator*(const Rgba& a, const Rgba& b) {
    return {a.rgb * b.rgb, a.a * b.a};
}
inline Rgba operator*(const Rgba& a, Num k) {
    return {a.rgb * k, a.a * k};
}
inline Rgba mix(const Rgba& a, const Rgba& b, Num share) {
    return {mix(a.rgb, b.rgb, share), mix(a.a, b.a, share)};
}
inline Rgba select(Num condition, const Rgba& yes, const Rgba& no) {
    return {select(condition, yes.rgb, no.rgb), select(condition, yes.a, no.a)};
}
inline Rgba premultiplied(const Rgba& straight) {
    return {straight.rgb * straight.a, straight.a};
}
inline Num brightest(const Vec& color) {
    return max(color.x, max(color.y, color.z));
}
inline Rgba rgba_of(std::span<const Num> parts) {
    return {vec_of(parts), parts[3]};
}
inline Nums nums_of(const Rgba& a) {
    return {a.rgb.x, a.rgb.y, a.rgb.z, a.a};
}
inline Rgba label(std::string_view name, const Rgba& a) {
    return rgba_of(Recorder::label(name, nums_of(a)));
}

}  // namespace mote
