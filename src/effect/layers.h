#pragma once

// A material's layers. Each changes the colour that those before it give, and a warp bends all that is before it.

#include "effect/fields.h"

namespace mote {

inline constexpr std::size_t most_layers = 16;

inline Track fixed_number(double number) {
    return Track::single(Value::number(number));
}
inline Track fixed_pair(double both) {
    return Track::single(Value::size(both));
}
inline Track fixed_color(const glm::dvec4& rgba) {
    return Track::single(Value::color(rgba));
}

struct ColorRamp {
    Track gradient = Track::start_end(Value::color({0.6, 0.05, 0, 1}), Value::color({1, 0.95, 0.6, 1}));
    UnknownKeys unknown{};
    bool operator==(const ColorRamp&) const = default;
};

/// From a sprite's own coordinates to a pattern's: the turn first, then polar, the tiling and the slide.
struct Mapping {
    bool polar = false;
    Track tiling = fixed_pair(1);
    Track offset = fixed_pair(0);
    Track scroll = fixed_pair(0);
    Track turn = fixed_number(0);
    UnknownKeys unknown{};
    bool operator==(const Mapping&) const = default;
};

/// An image, or with no path a noise that repeats as an image would.
struct Pattern {
    std::string path{};
    Integer cells = 4;
    Integer octaves = 2;
    Track evolution = fixed_number(0);
    std::optional<Mapping> mapping{};
    bool operator==(const Pattern&) const = default;
};

enum class Combine { Multiply, Add, Mask, Blend, Over };

/// How a layer's own colour meets the colour so far.
struct Mixing {
    Combine mode = Combine::Multiply;
    Track strength = fixed_number(1);
    Track color = fixed_color(glm::dvec4(1));
    bool operator==(const Mixing&) const = default;
};

struct TextureLayer {
    static constexpr std::string_view type = "texture";
    bool enabled = true;
    std::string path{};
    Mixing mixing{};
    std::optional<Mapping> mapping{};
    UnknownKeys unknown{};
    bool operator==(const TextureLayer&) const = default;
};

struct NoiseLayer {
    static constexpr std::string_view type = "noise";
    bool enabled = true;
    Mixing mixing{Combine::Mask};
    Pattern pattern{};
    Track contrast = fixed_number(1.5);
    UnknownKeys unknown{};
    bool operator==(const NoiseLayer&) const = default;
};

struct GradientLayer {
    static constexpr std::string_view type = "gradient";
    enum class Along { X, Y, Radius, Angle };
    bool enabled = true;
    Along along = Along::Y;
    Track gradient = Track::start_end(Value::color(glm::dvec4(1)), Value::color({1, 1, 1, 0}));
    Mixing mixing{};
    std::optional<Mapping> mapping{};
    UnknownKeys unknown{};
    bool operator==(const GradientLayer&) const = default;
};

struct ShapeLayer {
    static constexpr std::string_view type = "shape";
    enum class Form { Ring, Star, Polygon };
    bool enabled = true;
    Form shape = Form::Ring;
    Integer points = 5;
    Track radius = fixed_number(0.9);
    Track inner = fixed_number(0.45);
    Track thickness = fixed_number(0.2);
    Track softness = fixed_number(0);
    bool filled = false;
    Mixing mixing{Combine::Mask};
    std::optional<Mapping> mapping{};
    UnknownKeys unknown{};
    bool operator==(const ShapeLayer&) const = default;
};

struct WarpLayer {
    static constexpr std::string_view type = "warp";
    bool enabled = true;
    Track amount = fixed_pair(0.1);
    Pattern pattern{};
    UnknownKeys unknown{};
    bool operator==(const WarpLayer&) const = default;
};

struct DissolveLayer {
    static constexpr std::string_view type = "dissolve";
    bool enabled = true;
    Track amount = Track::start_end(Value::number(0), Value::number(1));
    Track softness = fixed_number(0);
    Track edge = fixed_number(0.08);
    Track edge_color = fixed_color({1, 0.55, 0.15, 1});
    Track edge_intensity = fixed_number(2);
    Pattern pattern{};
    UnknownKeys unknown{};
    bool operator==(const DissolveLayer&) const = default;
};

struct StepsLayer {
    static constexpr std::string_view type = "steps";
    bool enabled = true;
    Track count = fixed_number(3);
    Track cut = fixed_number(0);
    std::optional<ColorRamp> ramp{};
    UnknownKeys unknown{};
    bool operator==(const StepsLayer&) const = default;
};

struct FresnelLayer {
    static constexpr std::string_view type = "fresnel";
    bool enabled = true;
    Track power = fixed_number(2);
    bool invert = false;
    Mixing mixing{Combine::Mask};
    UnknownKeys unknown{};
    bool operator==(const FresnelLayer&) const = default;
};

struct ContactLayer {
    static constexpr std::string_view type = "contact";
    bool enabled = true;
    Track distance = fixed_number(0.25);
    Mixing mixing{Combine::Over};
    UnknownKeys unknown{};
    bool operator==(const ContactLayer&) const = default;
};

struct IntensityLayer {
    static constexpr std::string_view type = "intensity";
    bool enabled = true;
    Track amount = Track::start_end(Value::number(3), Value::number(1));
    UnknownKeys unknown{};
    bool operator==(const IntensityLayer&) const = default;
};

struct RefractionLayer {
    static constexpr std::string_view type = "refraction";
    bool enabled = true;
    Track amount = fixed_number(0.1);
    Track keep = fixed_number(0);
    Pattern pattern{};
    UnknownKeys unknown{};
    bool operator==(const RefractionLayer&) const = default;
};

struct DisplaceLayer {
    static constexpr std::string_view type = "displace";
    bool enabled = true;
    Track amount = fixed_number(0.2);
    Pattern pattern{};
    UnknownKeys unknown{};
    bool operator==(const DisplaceLayer&) const = default;
};

struct ExpressionLayer {
    static constexpr std::string_view type = "expression";
    bool enabled = true;
    std::string code{};
    NamedFiles textures{};
    UnknownKeys unknown{};
    bool operator==(const ExpressionLayer&) const = default;
};

using Layer = std::variant<TextureLayer, NoiseLayer, GradientLayer, ShapeLayer, WarpLayer, DissolveLayer, StepsLayer,
                           FresnelLayer, ContactLayer, IntensityLayer, RefractionLayer, DisplaceLayer, ExpressionLayer>;

inline bool is_enabled(const Layer& layer) {
    return std::visit([](const auto& held) { return held.enabled; }, layer);
}

Fields fields(ColorRamp& ramp);
Fields fields(Mapping& mapping);
Fields fields(TextureLayer& layer);
Fields fields(NoiseLayer& layer);
Fields fields(GradientLayer& layer);
Fields fields(ShapeLayer& layer);
Fields fields(WarpLayer& layer);
Fields fields(DissolveLayer& layer);
Fields fields(StepsLayer& layer);
Fields fields(FresnelLayer& layer);
Fields fields(ContactLayer& layer);
Fields fields(IntensityLayer& layer);
Fields fields(RefractionLayer& layer);
Fields fields(DisplaceLayer& layer);
Fields fields(ExpressionLayer& layer);

Field mapping_row(std::optional<Mapping>& mapping);

}  // namespace mote
