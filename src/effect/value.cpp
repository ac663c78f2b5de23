#include "effect/value.h"

#include <algorithm>
#include <glm/common.hpp>

namespace mote {

Value Value::constant(Quantity quantity, const glm::dvec4& value) {
    return {.quantity = quantity, .min = value, .max = value};
}

Value Value::range(Quantity quantity, const glm::dvec4& min, const glm::dvec4& max) {
    return {.quantity = quantity, .form = Form::Range, .min = min, .max = max};
}

Value Value::held(Quantity quantity, const glm::dvec4& from, const glm::dvec4& to, double least, double most) {
    Value value =
        range(quantity, glm::clamp(glm::min(from, to), least, most), glm::clamp(glm::max(from, to), least, most));
    if (value.min == value.max) return constant(quantity, value.min);
    value.below = glm::max(value.min - glm::min(from, to), 0.0);
    value.above = glm::max(glm::max(from, to) - value.max, 0.0);
    return value;
}

glm::dvec4 Value::lowest() const {
    if (form != Form::Palette) return form == Form::Range ? glm::min(min, max) : min;
    glm::dvec4 least = palette.front();
    for (const glm::dvec4& entry : palette) least = glm::min(least, entry);
    return least;
}

glm::dvec4 Value::highest() const {
    if (form != Form::Palette) return form == Form::Range ? glm::max(min, max) : min;
    glm::dvec4 most = palette.front();
    for (const glm::dvec4& entry : palette) most = glm::max(most, entry);
    return most;
}

glm::dvec3 ease_polynomial(Ease ease) {
    switch (ease) {
        case Ease::Linear: return {1, 0, 0};
        case Ease::Step: return {0, 0, 0};
        case Ease::Smooth: return {0, 3, -2};
        case Ease::In: return {0, 1, 0};
        case Ease::Out: return {2, -1, 0};
        case Ease::InCubic: return {0, 0, 1};
        case Ease::OutCubic: return {3, -3, 1};
        case Ease::Overshoot: return {4.75, -6.5, 2.75};  // A tenth past the next key, then back to it.
    }
    return {1, 0, 0};
}

glm::dvec3 TrackKey::polynomial() const {
    if (!handles) return ease_polynomial(ease);
    return {3 * handles->x, 3 * handles->y - 6 * handles->x, 1 + 3 * (handles->x - handles->y)};
}

Track Track::single(Value value) {
    return {.keys = {{.value = std::move(value)}}};
}

Track Track::start_end(Value start, Value end, Ease ease) {
    return {.form = Form::StartEnd, .keys = {{0, std::move(start), ease}, {1, std::move(end)}}};
}

glm::dvec4 Track::highest() const {
    glm::dvec4 most = keys.front().value.highest();
    for (const TrackKey& key : keys) most = glm::max(most, key.value.highest());
    return most;
}

glm::dvec4 Track::at(double t, double share) const {
    const auto value_of = [share](const TrackKey& key) {
        const Value& value = key.value;
        if (value.form != Value::Form::Palette) return value.min + (value.max - value.min) * share;
        const auto pick = static_cast<std::size_t>(share * static_cast<double>(value.palette.size()));
        return value.palette[std::min(pick, value.palette.size() - 1)];
    };
    const auto next = std::ranges::upper_bound(keys, t, {}, &TrackKey::t);
    if (next == keys.begin()) return value_of(*next);
    const TrackKey& key = *(next - 1);
    if (next == keys.end()) return value_of(key);
    const double u = (t - key.t) / (next->t - key.t);
    const glm::dvec3 ease = key.polynomial();
    return value_of(key) + (value_of(*next) - value_of(key)) * (u * (ease.x + u * (ease.y + u * ease.z)));
}

double Track::integral(double t) const {
    double area = keys.front().value.middle().x * std::min(t, keys.front().t);
    for (std::size_t i = 0; i + 1 < keys.size() && keys[i].t < t; ++i) {
        const double width = keys[i + 1].t - keys[i].t;
        if (width <= 0) continue;
        const double u = std::min((t - keys[i].t) / width, 1.0);
        const double from = keys[i].value.middle().x;
        const glm::dvec3 ease = keys[i].polynomial();
        const double eased = u * u * (ease.x / 2 + u * (ease.y / 3 + u * ease.z / 4));
        area += width * (from * u + (keys[i + 1].value.middle().x - from) * eased);
    }
    return area + keys.back().value.middle().x * std::max(t - keys.back().t, 0.0);
}

Anchor Anchor::at(const glm::dvec3& offset) {
    return {.offset = offset};
}

glm::dvec4 Parameter::held(const glm::dvec4& given) const {
    glm::dvec4 within = given;
    for (int i = 0; i < components(quantity); ++i)
        within[i] = std::min(std::max(given[i], min.value_or(given[i])), max.value_or(HUGE_VAL));
    return within;
}

int find_parameter(const Parameters& parameters, std::string_view name) {
    return find_named(parameters, name);
}

}  // namespace mote
