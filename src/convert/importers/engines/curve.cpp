#include "convert/importers/engines/curve.h"

#include <algorithm>
#include <memory>

#include "effect/maths.h"

namespace mote {
namespace {

constexpr int curve_steps = 64;

template <class Combine>
Curve combine_curves(const Curve& a, const Curve& b, const Combine& combine) {
    std::vector<double> breaks = a.breaks;
    breaks.insert(breaks.end(), b.breaks.begin(), b.breaks.end());
    return {[f = a.at, g = b.at, combine](double t, double share) { return combine(f(t, share), g(t, share), share); },
            std::move(breaks), std::max(a.choices, b.choices)};
}

template <class Fold>
glm::dvec4 fold_samples(const Curve& curve, const Fold& fold) {
    std::vector<double> times = curve.breaks;
    for (int i = 0; i <= curve_steps; ++i) times.push_back(1.0 * i / curve_steps);
    glm::dvec4 result = curve.at(0, 0);
    for (const double t : times) {
        for (int pick = 0; pick < curve.choices; ++pick)
            result = fold(result, curve.at(std::clamp(t, 0.0, 1.0), pick / std::max(curve.choices - 1.0, 1.0)));
    }
    return result;
}

template <class Point>
Point bezier(const Point& a, const Point& b, const Point& c, const Point& d, double u) {
    return a + (3.0 * (b - a) + (3.0 * (a - 2.0 * b + c) + (d - a + 3.0 * (b - c)) * u) * u) * u;
}

glm::dvec4 along_tangents(const CurveKey& from, const CurveKey& to, double share) {
    if (std::max(std::abs(from.out_slope), std::abs(to.in_slope)) >= largest_number) return from.value;
    double u = share;
    if (from.out_weight != 1.0 / 3 || to.in_weight != 1.0 / 3) {
        u = 0.5;
        for (int halving = 2; halving < 32; ++halving)
            u += std::ldexp(bezier(0.0, from.out_weight, 1 - to.in_weight, 1.0, u) < share ? 1 : -1, -halving);
    }
    const double width = to.t - from.t;
    return bezier(from.value, from.value + from.out_slope * from.out_weight * width,
                  to.value - to.in_slope * to.in_weight * width, to.value, u);
}

}  // namespace

Curve::Curve(const glm::dvec4& value) : at([value](double /*t*/, double /*share*/) { return value; }) {}

Curve operator*(const Curve& a, const Curve& b) {
    return combine_curves(a, b, [](const glm::dvec4& x, const glm::dvec4& y, double /*share*/) { return x * y; });
}

Curve operator+(const Curve& a, const Curve& b) {
    return combine_curves(a, b, [](const glm::dvec4& x, const glm::dvec4& y, double /*share*/) { return x + y; });
}

Curve Curve::between(const Curve& from, const Curve& to) {
    Curve both = combine_curves(
        from, to, [](const glm::dvec4& x, const glm::dvec4& y, double share) { return x + (y - x) * share; });
    both.choices = std::max(both.choices, 2);
    return both;
}

Curve Curve::joined(const Curve& x, const Curve& y, const Curve& z, const Curve& w) {
    const glm::dmat4 only(1);
    return x * only[0] + y * only[1] + z * only[2] + w * only[3];
}

Curve Curve::map(const std::function<glm::dvec4(const glm::dvec4&)>& change) const {
    return {[f = at, change](double t, double share) { return change(f(t, share)); }, breaks, choices};
}

Curve Curve::picked() const {
    return changes() ? Curve([f = at](double /*t*/, double share) { return f(share, share); }, {}, 16) : *this;
}

Curve Curve::squeezed(double from, double to) const {
    const double width = to == from ? 1e-9 : to - from;
    Curve result(
        [f = at, from, width](double t, double share) { return f(std::clamp((t - from) / width, 0.0, 1.0), share); },
        {from, to}, choices);
    for (const double t : breaks) result.breaks.push_back(from + t * width);
    return result;
}

Curve Curve::turned(const glm::dmat3& axes) const {
    const auto turn = [f = at, axes](double t, double share) {
        const glm::dvec3 width = f(t, 1) - f(t, 0);
        const glm::dvec3 turned_width = glm::sqrt(glm::matrixCompMult(axes, axes) * (width * width));
        return glm::dvec4(axes * glm::dvec3(f(t, 0.5)) + turned_width * (share - 0.5), 0);
    };
    return {turn, breaks, choices};
}

Curve Curve::slope() const {
    constexpr double reach = 1e-7;
    return {[f = at](double t, double share) { return (f(t + reach, share) - f(t - reach, share)) / (2 * reach); },
            breaks, choices};
}

Curve Curve::integral() const {
    const auto area = [f = at](double t, double share) {
        glm::dvec4 sum(0);
        for (int i = 0; i < curve_steps; ++i) sum += f(t * (i + 0.5) / curve_steps, share);
        return sum * (t / curve_steps);
    };
    return {area, breaks, choices};
}

glm::dvec4 Curve::lowest() const {
    return fold_samples(*this, [](const glm::dvec4& a, const glm::dvec4& b) { return glm::min(a, b); });
}

glm::dvec4 Curve::highest() const {
    return fold_samples(*this, [](const glm::dvec4& a, const glm::dvec4& b) { return glm::max(a, b); });
}

glm::dvec4 Curve::mean() const {
    const Curve area = integral();
    glm::dvec4 sum(0);
    for (int pick = 0; pick < choices; ++pick) sum += area.at(1, (pick + 0.5) / choices);
    return sum / static_cast<double>(choices);
}

bool Curve::changes() const {
    return !Curve([this](double t, double share) { return at(t, share) - at(0, share); }, breaks, choices).is(0);
}

bool Curve::is_random() const {
    return !Curve([this](double t, double share) { return at(t, share) - at(t, 0); }, breaks, choices).is(0);
}

Curve curve_through(std::vector<CurveKey> keys, Joining joining, double otherwise) {
    if (keys.empty()) return otherwise;
    std::ranges::stable_sort(keys, {}, &CurveKey::t);
    std::vector<double> breaks;
    for (std::size_t i = 0; i < keys.size(); i += keys.size() / longest_list + 1) breaks.push_back(keys[i].t);
    const auto at = [held = std::make_shared<const std::vector<CurveKey>>(std::move(keys)), joining](double t,
                                                                                                     double /*share*/) {
        const auto next = std::ranges::upper_bound(*held, t, {}, &CurveKey::t);
        if (next == held->begin()) return next->value;
        const auto last = next - 1;
        if (next == held->end() || joining == Joining::HoldLast) return last->value;
        if (joining == Joining::HoldNext) return next->value;
        const double u = (t - last->t) / (next->t - last->t);
        if (joining == Joining::Straight) return last->value + (next->value - last->value) * u;
        if (joining == Joining::Tangents) return along_tangents(*last, *next, u);
        return spline((last == held->begin() ? last : last - 1)->value, last->value, next->value,
                      (next + 1 == held->end() ? next : next + 1)->value, u);
    };
    return {at, std::move(breaks)};
}

}  // namespace mote
