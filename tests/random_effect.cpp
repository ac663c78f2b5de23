#include "random_effect.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <random>

#include "effect/preset.h"

namespace mote {
namespace {

class Randomizer {
public:
    explicit Randomizer(std::uint32_t seed) : random_(seed) {}

    Effect effect() {
        Effect made{.parameters = {{"power", Quantity::Number, {1.5, 0, 0, 0}},
                                   {"goal", Quantity::Vector, {1, 2, 0, 0}},
                                   {"shade", Quantity::Color, {1, 0.5, 0.2, 1}}}};
        fill(record(made));
        made.duration = number({0.3, 2});
        made.step_rate = number({20, 130});
        Group& group = made.groups.emplace_back();
        fill(record(group));
        group = {"group", true, "", group.position, group.rotation, group.start / 16, group.path};
        if (group.path) std::ranges::sort(group.path->keys, {}, &PathKey::time);
        made.emitters.resize(3);
        for (std::size_t i = 0; i < made.emitters.size(); ++i) {
            child_ = i + 1 < made.emitters.size() ? fmt::format("e{}", i + 1) : "";
            fill(record(made.emitters[i]));
            settle(made.emitters[i], i);
        }
        return made;
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool half() { return below(2) == 0; }
    double number(Range range) {
        const double low = std::max(range.min, -2.0);
        return std::clamp(std::round((low + (std::min(range.max, low < 0 ? 2 : std::max(low + 2, low * 5)) - low) *
                                                static_cast<double>(below(1001)) / 1000) *
                                     1000) /
                              1000,
                          range.min, range.max);
    }
    Integer whole(Range range) {
        return std::llround(std::min(number({std::max(range.min, 0.0), range.max}) * 2, range.max));
    }
    glm::dvec4 constant(Quantity quantity, Range range) {
        glm::dvec4 value(0);
        for (int i = 0; i < components(quantity); ++i) value[i] = number(range);
        return value;
    }

    Value value(Quantity quantity, const Field& field) {
        const glm::dvec4 a = constant(quantity, field.range);
        const glm::dvec4 b = constant(quantity, field.range);
        if (field.role == Role::NotRandom || half()) return Value::constant(quantity, a);
        if (below(4) == 0)
            return {.quantity = quantity, .form = Value::Form::Palette, .palette = {a, b}, .seed = whole({})};
        Value range = Value::range(quantity, glm::min(a, b), glm::max(a, b));
        range.distribution = distribution_names[below(3)];
        range.linked = half();
        if (half())
            std::tie(range.below, range.above) =
                std::pair(constant(quantity, zero_to_one), constant(quantity, zero_to_one));
        return range;
    }

    Track track(Quantity quantity, const Field& field) {
        const auto key = [&](double t) {
            return TrackKey{t, value(quantity, field), static_cast<Ease>(below(ease_names.size()))};
        };
        if (half()) return Track::single(value(quantity, field));
        if (half()) return {Track::Form::StartEnd, {key(0), {1, value(quantity, field)}}, half()};
        return {Track::Form::Keys, {key(0.1), key(0.5), key(0.9)}, half()};
    }

    std::string text(const Field& field) {
        constexpr std::array codes = {"k = random(1, 2); velocity += vec3(noise(position), sin(time * k), 0) * dt",
                                      "color.rgb = shade.rgb * t; size *= 1.001",
                                      "position.x += 0 / 0 + log(-1) * dt; angle = id % 7 * 50",
                                      "life = min(life, 3 / length(goal - position))"};
        if (field.role == Role::Code)
            return in_layer_ ? "color.rgb *= sample(sprite, uv * t).g + power" : codes[below(codes.size())];
        if (field.role == Role::MeshFile) return "builtin:cone";
        if (field.role == Role::EmitterName) return child_;
        if (field.role == Role::EffectName) return "";
        if (field.role == Role::GroupName) return "group";
        if (field.role == Role::ParameterName) return field.key == "color" ? "shade" : "power";
        return names_file(field) ? "builtin:noise" : field.role == Role::ClipName ? "" : "naïve \"text\"";
    }

    void fill(const Record& record) {
        if (record.type) record.type->set(below(record.type->names.size()));
        for (const Field& field : record.fields()) {
            if (field.role != Role::Parts && (below(3) > 0 || names_file(field))) fill(field);
        }
    }

    void fill(const Field& field) {
        const Range range = field.range;
        std::visit(Overloaded{[&](bool* v) { *v = half(); },
                              [&](Integer* v) { *v = whole(range); },
                              [&](double* v) { *v = number(range); },
                              [&](std::optional<Integer>* v) { *v = whole(range); },
                              [&](std::optional<double>* v) { *v = number(range); },
                              [&](glm::dvec2* v) { *v = constant(Quantity::Size, range); },
                              [&](glm::dvec3* v) { *v = constant(Quantity::Vector, range); },
                              [&](glm::dvec4* v) { *v = constant(Quantity::Color, range); },
                              [&](std::string* v) { *v = text(field); },
                              [&](Value* v) { *v = value(v->quantity, field); },
                              [&](Track* v) { *v = track(v->quantity(), field); },
                              [&](Anchor* v) {
                                  *v =
                                      half() ? Anchor::at(constant(Quantity::Vector, {})) : Anchor{.parameter = "goal"};
                              },
                              [&](Points* v) {
                                  *v = {constant(Quantity::Vector, {}), constant(Quantity::Vector, {})};
                              },
                              [](Parameters*) {},
                              [](Variants*) {},
                              [](Bindings*) {},
                              [&](const Choice& v) { v.set(below(v.names.size())); },
                              [&](const Record& v) { fill(v); },
                              [&](const OptionalRecord& v) {
                                  v.set_present(half());
                                  if (v.present()) fill(v.record());
                              },
                              [&](const List& v) {
                                  in_layer_ = field.key == "layers";
                                  for (std::size_t count = 1 + below(2); count > 0; --count) fill(v.append());
                              }},
                   field.value);
    }

    /// Keeps the rules that involve more than one key.
    void settle(Emitter& e, std::size_t index) {
        e.name = fmt::format("e{}", index);
        e.enabled = index == 0 || below(8) > 0;
        e.max_particles = half() ? 25 : 400;
        for (TrackKey& key : e.emission.rate.keys) key.value = Value::number(std::round(key.value.min.x * 60 + 5));
        e.emission.start /= 8;
        for (EventRule& rule : e.events) rule.delay /= 8;
        for (Burst& burst : e.emission.bursts) burst.time = 0;
        if (e.path) std::ranges::sort(e.path->keys, {}, &PathKey::time);
        e.texture.columns = e.texture.rows = 4;
        e.texture.frames = 8 + e.texture.frames.value_or(0);
        e.animation.first %= 2;
        if (e.animation.last) e.animation.last = e.animation.first + *e.animation.last % 3;
        std::visit(
            [](auto& shape) {
                if constexpr (requires { shape.tube_radius; })
                    shape.inner_radius = std::min(shape.inner_radius, shape.tube_radius);
                else if constexpr (requires { shape.inner_radius; })
                    shape.inner_radius = std::min(shape.inner_radius, shape.radius);
            },
            e.shape);
    }

    std::mt19937 random_;
    std::string child_;
    bool in_layer_ = false;
};

}  // namespace

Effect random_effect(std::uint32_t seed) {
    return Randomizer(seed).effect();
}

}  // namespace mote
