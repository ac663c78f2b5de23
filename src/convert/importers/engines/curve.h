#pragma once

// Engines multiply curves by ranges, gradients by colours, and one by another. Here those are plain functions, and the
// result is fitted with as few of a Track's keys as will hold it.
#include <glm/glm.hpp>

#include <functional>

#include "effect/fields.h"

namespace mote {

/// A quantity over a particle's life. A number has itself in every component.
struct Curve {
    /// `share` is the particle's own random pick, from 0 to 1.
    using Function = std::function<glm::dvec4(double t, double share)>;

    Curve(double number) : Curve(glm::dvec4(number)) {}  // NOLINT(google-explicit-constructor)
    Curve(const glm::dvec4& value);                      // NOLINT(google-explicit-constructor)
    Curve(Function function, std::vector<double> corners, int picks = 1)
        : at(std::move(function)), breaks(std::move(corners)), choices(picks) {}

    static Curve between(const Curve& from, const Curve& to);
    static Curve range(double a, double b) { return between(std::min(a, b), std::max(a, b)); }
    static Curve joined(const Curve& x, const Curve& y, const Curve& z, const Curve& w = 0);

    [[nodiscard]] Curve map(const std::function<glm::dvec4(const glm::dvec4&)>& change) const;
    /// Each particle keeps its value at a t of its own.
    [[nodiscard]] Curve picked() const;
    /// As t runs from `from` to `to`, it is the whole of this curve.
    [[nodiscard]] Curve squeezed(double from, double to) const;
    /// For vectors whose components are picked apart. Each keeps its mean and its variance.
    [[nodiscard]] Curve turned(const glm::dmat3& axes) const;
    /// Its change for each unit of t, and the reverse.
    [[nodiscard]] Curve slope() const;
    [[nodiscard]] Curve integral() const;

    [[nodiscard]] glm::dvec4 lowest() const;
    [[nodiscard]] glm::dvec4 highest() const;
    [[nodiscard]] glm::dvec4 mean() const;
    [[nodiscard]] bool is(double number) const {
        return lowest() == glm::dvec4(number) && highest() == glm::dvec4(number);
    }
    [[nodiscard]] bool changes() const;
    [[nodiscard]] bool is_random() const;

    [[nodiscard]] Track track(Quantity quantity = Quantity::Number, Range limits = {}) const;
    /// At the start of life.
    [[nodiscard]] Value value(Quantity quantity = Quantity::Number, Range limits = {}) const;

    Function at;
    std::vector<double> breaks;  ///< Where it may have a corner or a jump.
    int choices = 1;             ///< 1 is not random, 2 is a range, and more are a palette.
};

Curve operator*(const Curve& a, const Curve& b);
Curve operator+(const Curve& a, const Curve& b);

struct CurveKey {
    double t = 0;
    glm::dvec4 value{0};
    double in_slope = 0, out_slope = 0;  ///< An infinite one makes a step.
    double in_weight = 1.0 / 3, out_weight = 1.0 / 3;
};

enum class Joining { Tangents, Straight, HoldLast, HoldNext, CatmullRom };

/// It stays level before the first key and after the last. With none, it is `otherwise`.
Curve curve_through(std::vector<CurveKey> keys, Joining joining, double otherwise = 0);

}  // namespace mote
