#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

using Integer = std::int64_t;

/// A key that this version does not know, kept so that saving loses nothing.
struct UnknownKey {
    std::string key;
    std::string json;

    bool operator==(const UnknownKey&) const = default;
};
using UnknownKeys = std::vector<UnknownKey>;

/// What a value measures. The number is how many components it has.
enum class Quantity { Number = 1, Size = 2, Vector = 3, Color = 4 };

constexpr int components(Quantity quantity) {
    return static_cast<int>(quantity);
}

inline glm::dvec4 all_ones(Quantity quantity) {
    return {1, components(quantity) > 1, components(quantity) > 2, components(quantity) > 3};
}

inline constexpr std::array<std::string_view, 3> distribution_names = {"uniform", "normal", "triangular"};

/// A quantity sampled once for each particle. Components beyond the quantity's own are zero.
struct Value {
    enum class Form { Constant, Range, Palette };

    Quantity quantity = Quantity::Number;
    Form form = Form::Constant;
    glm::dvec4 min{0};  ///< Also the constant.
    glm::dvec4 max{0};
    std::vector<glm::dvec4> palette{};
    std::string distribution = "uniform";  ///< One of `distribution_names`, or a name that a game registers.
    bool linked = false;
    Integer seed = 0;
    /// How far past each bound a range is sampled. Such samples are then held at the bound.
    glm::dvec4 below{0}, above{0};
    UnknownKeys unknown{};
    std::string parameter{};  ///< Multiplies it. The bounds below leave it out.

    static Value constant(Quantity quantity, const glm::dvec4& value);
    static Value range(Quantity quantity, const glm::dvec4& min, const glm::dvec4& max);
    /// An even sample between `from` and `to`, in either order, that is then held within `least` and `most`.
    static Value held(Quantity quantity, const glm::dvec4& from, const glm::dvec4& to, double least, double most);
    static Value number(double value) { return constant(Quantity::Number, {value, 0, 0, 0}); }
    static Value number(double min, double max) { return range(Quantity::Number, {min, 0, 0, 0}, {max, 0, 0, 0}); }
    static Value size(double side) { return constant(Quantity::Size, {side, side, 0, 0}); }
    static Value vector(const glm::dvec3& value) { return constant(Quantity::Vector, {value, 0}); }
    static Value color(const glm::dvec4& rgba) { return constant(Quantity::Color, rgba); }

    /// Bounds on every sample, for each component.
    [[nodiscard]] glm::dvec4 lowest() const;
    [[nodiscard]] glm::dvec4 highest() const;
    [[nodiscard]] glm::dvec4 middle() const { return (lowest() + highest()) * 0.5; }

    bool operator==(const Value&) const = default;
};

enum class Ease { Linear, Step, Smooth, In, Out, InCubic, OutCubic, Overshoot };
inline constexpr std::array<std::string_view, 8> ease_names = {"linear", "step",     "smooth",    "in",
                                                               "out",    "in_cubic", "out_cubic", "overshoot"};

/// Every ease is x·u + y·u² + z·u³ for u in 0..1, so one kernel plays them all and integrates them exactly.
glm::dvec3 ease_polynomial(Ease ease);

struct TrackKey {
    double t = 0;
    Value value{};
    Ease ease = Ease::Linear;  ///< Shapes the span after this key.
    UnknownKeys unknown{};
    /// In the ease's place, a Bézier curve: its heights a third and two thirds along, as shares of the change.
    std::optional<glm::dvec2> handles{};

    [[nodiscard]] glm::dvec3 polynomial() const;
    [[nodiscard]] bool steps() const { return ease == Ease::Step && !handles; }
    bool operator==(const TrackKey&) const = default;
};

/// A quantity that changes as t runs from 0 to 1, usually over a particle's life.
struct Track {
    enum class Form { Single, StartEnd, Keys };

    Form form = Form::Single;
    std::vector<TrackKey> keys{TrackKey{}};  ///< Never empty, and in order of t.
    bool linked = false;                     ///< One sample for all keys: a random blend between two curves.
    UnknownKeys unknown{};

    static Track single(Value value);
    static Track start_end(Value start, Value end, Ease ease = Ease::Linear);

    [[nodiscard]] Quantity quantity() const { return keys.front().value.quantity; }
    [[nodiscard]] glm::dvec4 highest() const;
    /// The curve that passes `share` of the way from each key's lowest sample to its highest.
    [[nodiscard]] glm::dvec4 at(double t, double share = 0.5) const;
    /// The area under the first component of `at` from 0 to t.
    [[nodiscard]] double integral(double t) const;

    bool operator==(const Track&) const = default;
};

/// A place: a fixed offset from the emitter, or a vector parameter that the game sets to a world position.
struct Anchor {
    glm::dvec3 offset{0};
    std::string parameter{};

    static Anchor at(const glm::dvec3& offset);

    bool operator==(const Anchor&) const = default;
};

/// A named input that a game sets and that expressions read.
struct Parameter {
    std::string name;
    Quantity quantity = Quantity::Number;
    glm::dvec4 value{0};
    std::optional<double> min{}, max{};  ///< Of each component.
    std::string label{};
    std::string tip{};
    std::string follows{};  ///< Of a nested effect's: its parent's parameter, which takes the place of the value.
    UnknownKeys unknown{};

    /// A value that a game or a parent gives, within the range.
    [[nodiscard]] glm::dvec4 held(const glm::dvec4& given) const;

    bool operator==(const Parameter&) const = default;
};
using Parameters = std::vector<Parameter>;

/// A change at a JSON pointer, in which emitters, nested effects and groups may go by name.
struct Override {
    std::string pointer;
    std::string json;

    bool operator==(const Override&) const = default;
};

/// Another version of an effect.
struct EffectVariant {
    std::string name;
    std::vector<Override> overrides{};  ///< Made in this order.

    bool operator==(const EffectVariant&) const = default;
};
using Variants = std::vector<EffectVariant>;

/// A parameter multiplies the row at such a pointer.
struct Binding {
    std::string pointer;
    std::string parameter;

    bool operator==(const Binding&) const = default;
};
using Bindings = std::vector<Binding>;

/// The place in the list of the one with that name, or -1.
template <class Item>
int find_named(const std::vector<Item>& items, std::string_view name) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].name == name) return static_cast<int>(i);
    }
    return -1;
}

/// Null if none has that name.
template <class Items>
auto* named(Items& items, std::string_view name) {
    const int place = find_named(items, name);
    return place < 0 ? nullptr : &items[static_cast<std::size_t>(place)];
}

template <class Item>
std::vector<std::string_view> names_of(const std::vector<Item>& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) names.push_back(item.name);
    return names;
}

/// `wanted`, or the first of "wanted 2", "wanted 3" and so on that none has.
template <class Item>
std::string unused_name(const std::vector<Item>& items, std::string_view wanted) {
    std::string name(wanted);
    for (int number = 2; find_named(items, name) >= 0; ++number)
        name = std::string(wanted) + " " + std::to_string(number);
    return name;
}

/// The parameter's place in the list, or -1.
int find_parameter(const Parameters& parameters, std::string_view name);

}  // namespace mote
