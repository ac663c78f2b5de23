// Between two breaks, one cubic through the values a third and two thirds along gives back an engine's own tangents.
// A span that no cubic fits, as where two curves multiply, is halved until one does.
#include <algorithm>
#include <utility>

#include "convert/importers/engines/curve.h"

namespace mote {
namespace {

/// The value for each of a curve's choices.
using Picks = std::vector<glm::dvec4>;

struct FittedSpan {
    double start = 0, end = 1;
    Picks first, last;
    TrackKey shape{};
};

class CurveFitter {
public:
    CurveFitter(const Curve& curve, Quantity quantity, Range limits)
        : curve_(curve), quantity_(quantity), limits_(limits) {
        const glm::dvec4 reach = glm::max(glm::abs(held(curve.lowest())), glm::abs(held(curve.highest())));
        const double scale = std::max({reach.x, reach.y, reach.z, reach.w, 1e-9});
        tolerance_ = scale * (quantity == Quantity::Color ? 0.01 : 0.004);
        grid_ = std::pow(10, std::floor(std::log10(scale)) - 4);
    }

    Track track() {
        constexpr std::size_t most_breaks = 48;
        std::vector<double> breaks{0, 1};
        std::ranges::copy_if(curve_.breaks, std::back_inserter(breaks),
                             [](double t) { return t > 2e-5 && t < 1 - 2e-5; });
        std::ranges::sort(breaks);
        const double nearest = breaks.size() > 2 * most_breaks ? 1.0 / most_breaks : 1e-5;
        double start = 0;
        for (const double end : breaks) {
            if (end - start > nearest || end == 1)
                fit(std::exchange(start, end), end, breaks.size() > most_breaks / 2 ? 0 : 3);
        }
        return track_of_spans();
    }

    [[nodiscard]] Value value_of(Picks picks) const {
        for (glm::dvec4& pick : picks) pick = glm::round(pick / grid_) * grid_ + 0.0;
        if (std::ranges::count(picks, picks[0]) == std::ssize(picks)) return Value::constant(quantity_, picks[0]);
        if (picks.size() > 2) return {.quantity = quantity_, .form = Value::Form::Palette, .palette = std::move(picks)};
        Value value = Value::range(quantity_, picks[0], picks[1]);
        value.linked = quantity_ == Quantity::Size || quantity_ == Quantity::Color;
        return value;
    }

    [[nodiscard]] Picks sample(double t) const {
        Picks picks;
        for (int i = 0; i < curve_.choices; ++i)
            picks.push_back(held(curve_.at(t, curve_.choices == 2 ? i : (i + 0.5) / curve_.choices)));
        if (picks.size() == 2 && quantity_ != Quantity::Color)
            return {glm::min(picks[0], picks[1]), glm::max(picks[0], picks[1])};
        return picks;
    }

private:
    [[nodiscard]] glm::dvec4 held(const glm::dvec4& value) const {
        return glm::clamp(glm::mix(value, glm::dvec4(0), glm::isnan(value)), limits_.min, limits_.max) *
               all_ones(quantity_);
    }

    static double gap(const Picks& a, const Picks& b) {
        double most = 0;
        for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, glm::distance(a[i], b[i]));
        return most;
    }

    [[nodiscard]] bool fits(const FittedSpan& span, double tolerance) const {
        const glm::dvec3 ease = span.shape.polynomial();
        return std::ranges::all_of(std::array{0.04, 0.2, 0.35, 0.5, 0.65, 0.8, 0.96}, [&](double u) {
            Picks fitted = span.first;
            for (std::size_t i = 0; i < fitted.size(); ++i)
                fitted[i] += (span.last[i] - span.first[i]) * (u * (ease.x + u * (ease.y + u * ease.z)));
            return gap(fitted, sample(glm::mix(span.start, span.end, u))) <= tolerance;
        });
    }

    /// By least squares, over all the picks and components.
    [[nodiscard]] glm::dvec2 handles_of(const FittedSpan& span) const {
        const auto share_at = [&](double u) {
            const Picks there = sample(glm::mix(span.start, span.end, u));
            glm::dvec2 sums(0, 1e-300);
            for (std::size_t i = 0; i < there.size(); ++i) {
                const glm::dvec4 change = span.last[i] - span.first[i];
                sums += glm::dvec2(glm::dot(there[i] - span.first[i], change), glm::dot(change, change));
            }
            return sums.x / sums.y;
        };
        const glm::dvec2 shares(share_at(1.0 / 3), share_at(2.0 / 3));
        const glm::dvec2 handles = 3.0 * shares - 1.5 * glm::dvec2(shares.y, shares.x) + glm::dvec2(1.0 / 3, -5.0 / 6);
        return glm::round(glm::clamp(handles, any_handle.min, any_handle.max) * 1e3) / 1e3 + 0.0;
    }

    void fit(double start, double end, int halvings) {
        constexpr double inset = 1e-6;  // A break may be a jump.
        FittedSpan span{start, end, sample(start + inset), sample(end - inset)};
        for (const Ease ease : {Ease::Linear, Ease::Smooth, Ease::In, Ease::Out}) {
            span.shape.ease = ease;
            if (fits(span, tolerance_ / 4)) return add(std::move(span));
        }
        span.shape = {.handles = handles_of(span)};
        if (halvings == 0 || fits(span, tolerance_)) return add(std::move(span));
        fit(start, (start + end) / 2, halvings - 1);
        fit((start + end) / 2, end, halvings - 1);
    }

    /// One that only goes on with a straight line lengthens that.
    void add(FittedSpan span) {
        if (!spans_.empty() && span.shape == TrackKey{} && spans_.back().shape == TrackKey{}) {
            FittedSpan longer{spans_.back().start, span.end, spans_.back().first, span.last};
            Picks middle = longer.first;
            for (std::size_t i = 0; i < middle.size(); ++i)
                middle[i] =
                    glm::mix(middle[i], longer.last[i], (span.start - longer.start) / (longer.end - longer.start));
            if (std::max(gap(middle, span.first), gap(middle, spans_.back().last)) < tolerance_ / 10) {
                spans_.back() = std::move(longer);
                return;
            }
        }
        spans_.push_back(std::move(span));
    }

    [[nodiscard]] Track track_of_spans() const {
        const auto are_alike = [this](const Picks& a, const Picks& b) { return gap(a, b) < tolerance_ / 4; };
        std::vector<TrackKey> keys;
        for (std::size_t i = 0; i < spans_.size(); ++i) {
            const FittedSpan& span = spans_[i];
            const bool is_last = i + 1 == spans_.size();
            const bool is_level = are_alike(span.first, span.last);
            const bool jumps = !is_last && !are_alike(span.last, spans_[i + 1].first);
            if (i == 0 && is_level && !jumps && !is_last) continue;
            keys.push_back({std::round(span.start * 1e5) / 1e5,
                            value_of(span.first),
                            is_level && jumps ? Ease::Step : span.shape.ease,
                            {},
                            span.shape.handles});
            if (!is_level && (jumps || is_last))
                keys.push_back({std::round(span.end * 1e5) / 1e5, value_of(span.last)});
        }
        if (keys.size() == 1) return Track::single(keys[0].value);
        const bool is_random =
            std::ranges::any_of(keys, [](const TrackKey& key) { return key.value.form != Value::Form::Constant; });
        const bool is_plain = keys.size() == 2 && keys[0].t == 0 && keys[1].t == 1 && !keys[0].handles;
        return {is_plain ? Track::Form::StartEnd : Track::Form::Keys, std::move(keys), is_random};
    }

    const Curve& curve_;
    Quantity quantity_;
    Range limits_;
    double tolerance_ = 0;
    double grid_ = 1;  ///< Values are rounded to it.
    std::vector<FittedSpan> spans_;
};

}  // namespace

Track Curve::track(Quantity quantity, Range limits) const {
    return CurveFitter(*this, quantity, limits).track();
}

Value Curve::value(Quantity quantity, Range limits) const {
    const CurveFitter fitter(*this, quantity, limits);
    return fitter.value_of(fitter.sample(0));
}

}  // namespace mote
