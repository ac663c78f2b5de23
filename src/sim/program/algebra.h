#pragma once

// Shader-like arithmetic on graph values.

#include <glm/vec3.hpp>

#include "sim/program/graph.h"

namespace mote {

inline Num operator+(Num a, Num b) {
    return Graph::apply(Op::Add, a, b);
}
inline Num operator-(Num a, Num b) {
    return Graph::apply(Op::Sub, a, b);
}
inline Num operator-(Num a) {
    return Graph::apply(Op::Sub, 0, a);
}
inline Num operator*(Num a, Num b) {
    return Graph::apply(Op::Mul, a, b);
}
inline Num operator/(Num a, Num b) {
    return Graph::apply(Op::Div, a, b);
}
inline Num operator<(Num a, Num b) {
    return Graph::apply(Op::Less, a, b);
}
inline Num operator<=(Num a, Num b) {
    return Graph::apply(Op::LessEqual, a, b);
}
inline Num equal(Num a, Num b) {
    return Graph::apply(Op::Equal, a, b);
}
inline Num min(Num a, Num b) {
    return Graph::apply(Op::Min, a, b);
}
inline Num max(Num a, Num b) {
    return Graph::apply(Op::Max, a, b);
}
inline Num abs(Num a) {
    return Graph::apply(Op::Abs, a);
}
inline Num sqrt(Num a) {
    return Graph::apply(Op::Sqrt, a);
}
inline Num floor(Num a) {
    return Graph::apply(Op::Floor, a);
}
inline Num select(Num condition, Num yes, Num no) {
    return Graph::apply(Op::Select, condition, yes, no);
}
inline Num ramp(Num a, Num slope, Num offset = 0) {
    return Graph::apply(Op::Ramp, a, slope, offset);
}
inline Num sin_turns(Num a) {
    return Graph::apply(Op::Sine, a);
}
inline Num cos_turns(Num a) {
    return Graph::apply(Op::Cosine, a);
}
inline Num exp2(Num a) {
    return Graph::apply(Op::Exp2, a);
}
inline Num log2(Num a) {
    return Graph::apply(Op::Log2, a);
}
inline Num noise(Num x, Num y, Num z) {
    return Graph::apply(Op::Noise, x, y, z);
}
inline Num exp(Num a) {
    return exp2(a * 1.4426950408889634);
}
inline Num fract(Num a) {
    return a - floor(a);
}
inline Num clamp(Num a, Num low, Num high) {
    return min(max(a, low), high);
}
inline Num mix(Num a, Num b, Num share) {
    return a + (b - a) * share;
}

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
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Num length(const Vec& a) {
    return sqrt(dot(a, a));
}
inline Vec cross(const Vec& a, const Vec& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Vec select(Num condition, const Vec& yes, const Vec& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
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
