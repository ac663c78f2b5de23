#include "draw/pattern.h"

#include <numbers>

namespace mote {
namespace {

/// Far enough from a place for a pattern to be unlike it there.
Place elsewhere(const Place& place) {
    return {place.at + Vec2{0.37, 0.61}, place.across, place.upward};
}

Num read_noise(DrawRecorder& draw, const Pattern& pattern, const Place& place) {
    const Num cells = draw.uniform(draw.own_name("cells"), static_cast<double>(pattern.cells));
    const Num moment = draw.travel(pattern.evolution, "evolution")[0];
    return draw.call("clouds", 1, {nums_of(place.at), {moment}, {cells}, {static_cast<double>(pattern.octaves)}})[0];
}

bool is_grey(const Image& image) {
    const std::size_t stride = image.pixels.size() / 4096 * 2 + 1;
    for (std::size_t i = 0; i < image.pixels.size(); i += stride) {
        if (image.pixels[i].r != image.pixels[i].g || image.pixels[i].r != image.pixels[i].b) return false;
    }
    return true;
}

}  // namespace

Place place_at(DrawRecorder& draw, const Vec2& at) {
    if (!draw.at_pixels) return {at};
    const Nums slopes = draw.call("slopes", 4, {nums_of(at)}, Rate::Pixel);
    return {at, {slopes[0], slopes[1]}, {slopes[2], slopes[3]}};
}

Num turns_of(const Vec2& direction) {
    return fract(Recorder::apply(Op::Atan2, direction.y, direction.x) * (0.5 / std::numbers::pi));
}

Place mapped(DrawRecorder& draw, const Place& place, const std::optional<Mapping>& mapping) {
    if (!mapping) return place;
    const Vec2 middle{0.5, 0.5};
    Place result = place;
    if (!is_zero(mapping->turn)) {
        const Num turns = draw.number(mapping->turn, "turn") * (-1 / 360.0);
        const Vec2 turn{cos_turns(turns), sin_turns(turns)};
        result = {turned(place.at - middle, turn) + middle, turned(place.across, turn), turned(place.upward, turn)};
    }
    if (mapping->polar) {
        result = place_at(draw, {turns_of(result.at - middle), 2 * length(result.at - middle)});
        // The leap from 1 to 0 is no stretch, and would draw a line of the smallest mipmap.
        for (Num* slope : {&result.across.x, &result.upward.x}) *slope = *slope - floor(*slope + 0.5);
    }
    const Vec2 tiling = vec2_of(draw.follow(mapping->tiling, "tiling"));
    const Vec2 offset = vec2_of(draw.follow(mapping->offset, "offset"));
    const Vec2 slide = offset + vec2_of(draw.travel(mapping->scroll, "slide"));
    return {label("mapped", result.at * tiling - slide), result.across * tiling, result.upward * tiling};
}

Num change_over_a_pixel(DrawRecorder& draw, Num number) {
    return max(draw.call("width", 1, {{number}}, Rate::Pixel)[0], 1e-4);
}

Rgba read_image(DrawRecorder& draw, const std::string& path, bool is_data, const Place& place) {
    if (path.empty()) return {{1, 1, 1}, 1};
    const Num image = draw.layer_texture(resource_for(ImageRecipe{draw.assets.layer_images.at({path, is_data})}));
    return rgba_of(draw.call("read_image", 4, {{image}, nums_of(place.at), place.slopes()}));
}

Rgba read_gradient(DrawRecorder& draw, const Track& colors, Num share) {
    return rgba_of(
        draw.call("read_gradient", 4, {{draw.layer_texture(resource_for(GradientRecipe{colors}))}, {share}}));
}

Num read_level(DrawRecorder& draw, const Pattern& pattern, const Place& place) {
    const Place there = mapped(draw, place, pattern.mapping);
    return label("level", pattern.path.empty() ? read_noise(draw, pattern, there)
                                               : brightest(read_image(draw, pattern.path, false, there).rgb));
}

Vec2 read_push(DrawRecorder& draw, const Pattern& pattern, bool is_data, const Place& place) {
    const Place there = mapped(draw, place, pattern.mapping);
    if (pattern.path.empty()) {
        const Num first = read_noise(draw, pattern, there);
        return label("push", Vec2{first, read_noise(draw, pattern, elsewhere(there))} * 2 - Vec2{1, 1});
    }
    const Rgba first = read_image(draw, pattern.path, is_data, there);
    const bool grey = is_grey(*draw.assets.layer_images.at({pattern.path, is_data})->frames[0].image);
    const Rgba second = grey ? read_image(draw, pattern.path, is_data, elsewhere(there)) : first;
    // 128 of 255 is still, and so is what is clear.
    const auto push = [&](Num part, Num alpha) { return part * (255 / 128.0) - (is_data ? 1 : alpha); };
    return label("push", Vec2{push(first.rgb.x, first.a), push(second.rgb.y, second.a)});
}

}  // namespace mote
