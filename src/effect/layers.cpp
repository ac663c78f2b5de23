#include "effect/layers.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 5> combine_names = {"multiply", "add", "mask", "blend", "over"};
constexpr std::array<std::string_view, 4> along_names = {"x", "y", "radius", "angle"};
constexpr std::array<std::string_view, 3> outline_names = {"ring", "star", "polygon"};

constexpr Range any_factor{-1000, 1000};

Field number_row(std::string_view key, Track& track, Range range, std::string_view tip, std::string_view unit = {},
                 bool relevant = true) {
    return {.key = key,
            .value = &track,
            .unit = unit,
            .range = range,
            .step = unit == "°"      ? 0.5
                    : range.max <= 2 ? 0.004
                                     : 0.01,
            .role = Role::Bindable,
            .tip = tip,
            .relevant = relevant};
}

/// A layer's rows: its switch, and then each group.
Fields layer_rows(bool& enabled, std::initializer_list<Fields> groups) {
    Fields rows = {{.key = "enabled", .value = &enabled, .role = Role::Switch, .tip = "Off, the layer costs nothing."}};
    for (const Fields& group : groups) rows.insert(rows.end(), group.begin(), group.end());
    return rows;
}

Fields mixing_rows(Mixing& mixing) {
    return {
        {.key = "mode",
         .value = choice(mixing.mode, combine_names),
         .tip = "Multiply darkens and thins. Add and blend change only the colour. Mask hides the sprite where this "
                "layer is dark or clear. Over also covers what was clear."},
        number_row("strength", mixing.strength, {0, 1000}, "How much of the layer counts. Only adding goes past 1."),
        number_row("color", mixing.color, zero_to_one, "Multiplies the layer's own colour.", {},
                   mixing.mode != Combine::Mask)};
}

Fields noise_rows(Pattern& pattern) {
    const bool is_noise = pattern.path.empty();
    return {{.key = "cells",
             .value = &pattern.cells,
             .range = {1, 256},
             .step = 0.05,
             .tip = "How many of the noise's largest blots lie across the sprite.",
             .relevant = is_noise},
            {.key = "octaves",
             .value = &pattern.octaves,
             .range = {1, 5},
             .step = 0.03,
             .tip = "Each adds detail of half the size.",
             .relevant = is_noise},
            number_row("evolution", pattern.evolution, any_factor, "How fast the noise changes.", "/s", is_noise),
            mapping_row(pattern.mapping)};
}

Fields pattern_rows(Pattern& pattern, std::string_view tip) {
    Fields rows = noise_rows(pattern);
    rows.insert(
        rows.begin(),
        {.key = "path", .value = &pattern.path, .label = "Map", .role = Role::ImageFile, .tip = tip, .unset = "Noise"});
    return rows;
}

}  // namespace

Fields fields(ColorRamp& ramp) {
    return {{.key = "gradient",
             .value = &ramp.gradient,
             .range = zero_to_one,
             .role = Role::NotRandom,
             .tip = "From the texture's dark or clear pixels to its bright, solid ones."}};
}

Fields fields(Mapping& mapping) {
    return {{.key = "polar", .value = &mapping.polar, .tip = "x runs round the middle, and y from there to the edge."},
            number_row("tiling", mapping.tiling, any_factor, "How often it repeats, across and up."),
            number_row("offset", mapping.offset, any_factor, "Moves it right and up, in repeats."),
            number_row("scroll", mapping.scroll, any_factor, "Slides it right and up with age, in repeats.", "/s"),
            number_row("turn", mapping.turn, {}, "Anticlockwise about the middle.", "°")};
}

Field mapping_row(std::optional<Mapping>& mapping) {
    return {.key = "mapping", .value = optional_record(mapping), .tip = "Tiling, scroll, turn and polar mapping."};
}

Fields fields(TextureLayer& layer) {
    const Field path{
        .key = "path", .value = &layer.path, .label = "Image", .role = Role::ImageFile, .tip = "It repeats."};
    return layer_rows(layer.enabled, {{path}, mixing_rows(layer.mixing), {mapping_row(layer.mapping)}});
}

Fields fields(NoiseLayer& layer) {
    return layer_rows(layer.enabled,
                      {mixing_rows(layer.mixing),
                       {number_row("contrast", layer.contrast, {0, 1000}, "Spreads the noise about its middle grey.")},
                       noise_rows(layer.pattern)});
}

Fields fields(GradientLayer& layer) {
    return layer_rows(layer.enabled, {{{.key = "along",
                                        .value = choice(layer.along, along_names),
                                        .tip = "From the left, from the bottom, from the middle, or round it."},
                                       {.key = "gradient",
                                        .value = &layer.gradient,
                                        .range = zero_to_one,
                                        .role = Role::NotRandom,
                                        .tip = "With a mapping, it repeats."}},
                                      mixing_rows(layer.mixing),
                                      {mapping_row(layer.mapping)}});
}

Fields fields(ShapeLayer& layer) {
    using Form = ShapeLayer::Form;
    return layer_rows(
        layer.enabled,
        {{{.key = "shape",
           .value = choice(layer.shape, outline_names),
           .tip = "It is sharp at any size. With a mapping, it repeats."},
          {.key = "points",
           .value = &layer.points,
           .range = {3, 64},
           .step = 0.05,
           .tip = "Its corners. One is at the top.",
           .relevant = layer.shape != Form::Ring},
          number_row("radius", layer.radius, {0, 2}, "To its outer edge or its corners. 1 reaches the sprite's side."),
          number_row("inner", layer.inner, zero_to_one, "Where its notches lie, as a share of the radius.", {},
                     layer.shape == Form::Star),
          {.key = "filled", .value = &layer.filled, .tip = "All of it, and not only a line along its edge."},
          number_row("thickness", layer.thickness, {0, 2}, "Of that line, inward.", {}, !layer.filled),
          number_row("softness", layer.softness, {0, 2}, "The width of its blur.")},
         mixing_rows(layer.mixing),
         {mapping_row(layer.mapping)}});
}

Fields fields(WarpLayer& layer) {
    return layer_rows(layer.enabled,
                      {{number_row("amount", layer.amount, {-2, 2},
                                   "How far it bends the texture and the layers before it, in sprite sizes.")},
                       pattern_rows(layer.pattern, "Red pushes right and green up; 0.5 is still. Grey gives swirls.")});
}

Fields fields(DissolveLayer& layer) {
    return layer_rows(layer.enabled,
                      {{number_row("amount", layer.amount, zero_to_one, "From whole at 0 to gone at 1."),
                        number_row("softness", layer.softness, zero_to_one, "The width of the fade at its edge."),
                        number_row("edge", layer.edge, zero_to_one, "The width of the hot edge."),
                        number_row("edge_color", layer.edge_color, zero_to_one, "The hot edge's colour."),
                        number_row("edge_intensity", layer.edge_intensity, {0, 1000}, "Above 1 it feeds bloom.", "×")},
                       pattern_rows(layer.pattern, "Its dark or clear parts go first.")});
}

Fields fields(StepsLayer& layer) {
    return layer_rows(
        layer.enabled,
        {{number_row("count", layer.count, {1, 64}, "How many levels of brightness and alpha are left."),
          number_row("cut", layer.cut, zero_to_one, "Above 0, alpha below this is clear, and the rest is solid."),
          {.key = "ramp",
           .value = optional_record(layer.ramp),
           .label = "Color ramp",
           .tip = "Gives each level a colour."}}});
}

Fields fields(FresnelLayer& layer) {
    return layer_rows(
        layer.enabled,
        {{number_row("power", layer.power, {0.01, 100},
                     "Higher keeps it nearer the rim. A sprite is taken as a ball, and a trail as a tube."),
          {.key = "invert", .value = &layer.invert, .tip = "Strongest in the middle, to hide a mesh's rim."}},
         mixing_rows(layer.mixing)});
}

Fields fields(ContactLayer& layer) {
    return layer_rows(
        layer.enabled,
        {{number_row("distance", layer.distance, non_negative, "It glows this near to the scene behind it.", "m")},
         mixing_rows(layer.mixing)});
}

Fields fields(IntensityLayer& layer) {
    return layer_rows(
        layer.enabled,
        {{number_row("amount", layer.amount, {0, 1000}, "Multiplies the colour. Above 1 it feeds bloom.", "×")}});
}

Fields fields(RefractionLayer& layer) {
    return layer_rows(
        layer.enabled,
        {{number_row("amount", layer.amount, {-100, 100}, "How far it shifts what is behind.", "m"),
          number_row("keep", layer.keep, zero_to_one, "How much of the sprite's own colour lies on top.")},
         pattern_rows(layer.pattern, "A normal map, with green up.")});
}

Fields fields(DisplaceLayer& layer) {
    return layer_rows(layer.enabled,
                      {{number_row("amount", layer.amount, {-10, 10},
                                   "Moves a mesh's vertices this far along their normals, in the mesh's own units.")},
                       pattern_rows(layer.pattern, "Bright parts move furthest.")});
}

Fields fields(ExpressionLayer& layer) {
    return layer_rows(
        layer.enabled,
        {{{.key = "code",
           .value = &layer.code,
           .role = Role::Code,
           .tip = "Assignments for each pixel, such as: color.a *= step(t, uv.x)"},
          {.key = "textures", .value = record(layer.textures), .tip = "Images by name, for sample(NAME, uv)."}}});
}

}  // namespace mote
