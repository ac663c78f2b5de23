#pragma once

// Shader-like arithmetic on graph values.

#include <glm/vec3.hpp>

#include "graph/recorder.h"

namespace mote {

inline Num operator+(Num a, Num b) {
    return Recorder::apply(Op::Add, a, b);
}
inline Num operator-(Num a, Num b) {
    return Recorder::apply(Op::Sub, a, b);
}
inline Num operator-(Num a) {
    return Recorder::apply(Op::Sub, 0, a);
}
inline Num operator*(Num a, Num b) {
    return Recorder::apply(Op::Mul, a, b);
}
inline Num operator/(Num a, Num b) {
    return Recorder::apply(Op::Div, a, b);
}
inline Num operator<(Num a, Num b) {
    return Recorder::apply(Op::Less, a, b);
}
inline Num operator<=(Num a, Num b) {
    return Recorder::apply(Op::LessEqual, a, b);
}
inline Num equal(Num a, Num b) {
    return Recorder::apply(Op::Equal, a, b);
}
inline Num min(Num a, Num b) {
    return Recorder::apply(Op::Min, a, b);
}
inline Num max(Num a, Num b) {
    return Recorder::apply(Op::Max, a, b);
}
inline Num abs(Num a) {
    return Recorder::apply(Op::Abs, a);
}
inline Num sqrt(Num a) {
    return Recorder::apply(Op::Sqrt, a);
}
inline Num floor(Num a) {
    return Recorder::apply(Op::Floor, a);
}
inline Num select(Num condition, Num yes, Num no) {
    return Recorder::apply(Op::Select, condition, yes, no);
}
inline Num ramp(Num a, Num slope, Num offset = 0) {
    return Recorder::apply(Op::Ramp, a, slope, offset);
}
inline Num sin_turns(Num a) {
    return Recorder::apply(Op::Sine, a);
}
inline Num cos_turns(Num a) {
    return Recorder::apply(Op::Cosine, a);
}
inline Num exp2(Num a) {
    return Recorder::apply(Op::Exp2, a);
}
inline Num log2(Num a) {
    return Recorder::apply(Op::Log2, a);
}
inline Num noise(Num x, Num y, Num z) {
    return Recorder::apply(Op::Noise, x, y, z);
}
inline Num exp(Num a) {
    return exp2(a * 1.4426950408889634);
}
inline Num fract(Num a) {
    const Num part = a - floor(a);
    Recorder::spell("fract", {part}, {{a}});
    return part;
}
inline Num clamp(Num a, Num low, Num high) {
    return min(max(a, low), high);
}
inline Num saturate(Num a) {
    return ramp(a, 1);
}
inline Num mix(Num a, Num b, Num share) {
    const Num mixed = a + (b - a) * share;
    Recorder::spell("mix", {mixed}, {{a}, {b}, {share}});
    return mixed;
}
inline Num sign(Num a) {
    const Num side = (0 < a) - (a < 0);
    Recorder::spell("sign", {side}, {{a}});
    return side;
}
inline Num smoothstep(Num from, Num to, Num a) {
    const Num u = clamp((a - from) / (to - from), 0, 1);
    return u * u * (3 - 2 * u);
}
/// A value of the vertices, as each pixel between them gets it. Arithmetic on the result is done for each pixel.
inline Num per_pixel(Num a) {
    return Recorder::apply(Op::PerPixel, a);
}
inline Num label(std::string_view name, Num a) {
    return Recorder::label(name, {a})[0];
}

/// A value of one to four components. Those beyond its own are 0.
using Parts = std::array<Num, widest_value>;

struct Vec {
    Num x, y, z;

    Vec() = default;
    Vec(Num x_, Num y_, Num z_) : x(x_), y(y_), z(z_) {}
    Vec(const glm::dvec3& v) : x(v.x), y(v.y), z(v.z) {}  // NOLINT(google-explicit-constructor)

    Num& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    Num operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

inline Vec operator+(const Vec& a, const Vec& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec operator-(const Vec& a, const Vec& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec operator*(const Vec& a, const Vec& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Vec operator*(const Vec& a, Num k) {
    return {a.x * k, a.y * k, a.z * k};
}
inline Num dot(const Vec& a, const Vec& b) {
    const Num sum = a.x * b.x + a.y * b.y + a.z * b.z;
    Recorder::spell("dot", {sum}, {{a.x, a.y, a.z}, {b.x, b.y, b.z}});
    return sum;
}
inline Num length(const Vec& a) {
    const Num size = sqrt(dot(a, a));
    Recorder::spell("length", {size}, {{a.x, a.y, a.z}});
    return size;
}
inline Vec cross(const Vec& a, const Vec& b) {
    const Vec c(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    Recorder::spell("cross", {c.x, c.y, c.z}, {{a.x, a.y, a.z}, {b.x, b.y, b.z}});
    return c;
}
inline Vec select(Num condition, const Vec& yes, const Vec& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}
inline Vec mix(const Vec& a, const Vec& b, Num share) {
    return {mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share)};
}
inline Vec per_pixel(const Vec& a) {
    return {per_pixel(a.x), per_pixel(a.y), per_pixel(a.z)};
}
inline Vec vec_of(std::span<const Num> parts) {
    return {parts[0], parts[1], parts[2]};
}
inline Nums nums_of(const Vec& a) {
    return {a.x, a.y, a.z};
}
inline Vec label(std::string_view name, const Vec& a) {
    return vec_of(Recorder::label(name, nums_of(a)));
}
/// 1 / a, and finite at 0.
inline Num reciprocal(Num a) {
    return 1 / max(a, 1e-12);
}
/// Zero stays zero.
inline Vec normalize(const Vec& a) {
    return a * reciprocal(length(a));
}

/// A matrix, by columns.
struct Basis {
    Vec x, y, z;
};

inline Vec operator*(const Basis& m, const Vec& v) {
    return m.x * v.x + m.y * v.y + m.z * v.z;
}

}  // namespace mote
