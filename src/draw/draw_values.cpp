// The recorder's part for layers' numbers and textures.

#include <fmt/core.h>

#include "draw/draw_recorder.h"

namespace mote {
namespace {

constexpr std::string_view stride_name = "value_texels";

bool varies(const Track& track, int part) {
    const double first = track.keys[0].value.lowest()[part];
    return std::ranges::any_of(track.keys, [&](const TrackKey& key) {
        const Value& value = key.value;
        return !value.parameter.empty() || value.lowest()[part] != first || value.highest()[part] != first;
    });
}

}  // namespace

std::vector<std::size_t> DrawRecorder::layers() const {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < emitter.material.layers.size(); ++i) {
        if (is_enabled(emitter.material.layers[i]) && std::ranges::count(plan.errors, i, &LayerError::layer) == 0)
            places.push_back(i);
    }
    return places;
}

// A layer is numbered among those of its type, so that moving it past others leaves its random numbers as they are.
void DrawRecorder::enter(std::optional<std::size_t> layer) {
    prefix_.clear();
    if (!layer) return;
    latest_layer_ = *layer;
    const auto so_far = std::span(emitter.material.layers).first(*layer + 1);
    prefix_ = fmt::format("{}{}_", std::visit([](const auto& held) { return held.type; }, so_far.back()),
                          std::ranges::count(so_far, so_far.back().index(), &Layer::index));
}

Num DrawRecorder::layer_texture(const std::shared_ptr<const Resource>& resource) {
    const auto place = std::ranges::find(layer_textures_, resource) - layer_textures_.begin();
    if (place == std::ssize(layer_textures_)) layer_textures_.push_back(resource);
    const auto count = [](const auto& map) { return map ? std::size_t{1} : 0; };
    constexpr std::size_t always = 4;  // The draw's data, the scene's depth and colour, and the sheet.
    const std::size_t others =
        always + count(assets.motion_vectors) + count(assets.mask) + count(plan.ramp) +
        2 * (count(plan.flipbook->excess) + count(assets.normal_map) + count(assets.positive) + count(assets.negative));
    if (const std::size_t most = std::min(most_layer_textures, most_pixel_textures - others);
        layer_textures_.size() > most)
        throw BadLayer(fmt::format("more than the limit of {} images and gradients in this material's layers", most));
    return texture(fmt::format("image{}", place + 1), resource);
}

void DrawRecorder::place_values(Num item, std::size_t before) {
    item_ = item;
    texels_before_values_ = before;
}

Nums DrawRecorder::value_texel(Num item, std::size_t texel) {
    const std::vector<Nums> where = {{item}, {static_cast<double>(texels_before_values_)}, {uniform(stride_name, 0.0)}};
    return floats(call("stream", 1, where, Rate::Step, Type::Integer)[0], static_cast<double>(texel));
}

Num DrawRecorder::value(DrawValue value) {
    const auto is_it = [&](const DrawValue& known) {
        return known.kind == value.kind && known.name == value.name && known.part == value.part;
    };
    const auto place = static_cast<std::size_t>(std::ranges::find_if(plan.values, is_it) - plan.values.begin());
    if (place == most_draw_values)
        throw BadLayer(
            fmt::format("more than the limit of {} numbers that differ among a material's particles", place));
    if (place == plan.values.size()) plan.values.push_back(std::move(value));
    const std::size_t texel = place / 4;
    if (texel == value_texels_.size())
        value_texels_.push_back(Recorder::label(fmt::format("values{}", texel), value_texel(item_, texel)));
    if (!at_pixels) return value_texels_[texel][place % 4];
    // Drivers pass only so much from vertices to pixels, so pixels fetch the rest themselves.
    constexpr std::size_t passed_texels = 2;
    if (texel >= passed_texels && plan.geometry != Geometry::Strip)
        return value_texel(per_pixel(item_), texel)[place % 4];
    return per_pixel(value_texels_[texel][place % 4]);
}

Parts DrawRecorder::follow(const Track& track, std::string_view key) {
    const int width = components(track.quantity());
    const Nums fixed = uniform(own_name(key), track.keys[0].value.lowest(), static_cast<std::size_t>(width));
    Parts parts;
    for (std::uint32_t i = 0; i < fixed.size(); ++i)
        parts[i] =
            varies(track, static_cast<int>(i)) ? value({DrawValue::Kind::Track, own_name(key), i, track}) : fixed[i];
    return parts;
}

Parts DrawRecorder::travel(const Track& speed, std::string_view key) {
    Parts parts;
    if (is_zero(speed)) return parts;
    // A ribbon's or a sheet's particles differ in age along it, which would stretch a pattern and not move it.
    const bool is_one_strip = plan.geometry == Geometry::Strip && emitter.trail &&
                              (emitter.trail->mode == TrailMode::Ribbon || emitter.trail->mode == TrailMode::Span);
    const int width = components(speed.quantity());
    const Nums fixed = uniform(own_name(key), speed.keys[0].value.lowest(), static_cast<std::size_t>(width));
    const DrawValue clock{DrawValue::Kind::Name, is_one_strip ? "time" : "age"};
    for (std::uint32_t i = 0; i < fixed.size(); ++i) {
        const DrawValue travel{DrawValue::Kind::Travel, own_name(key), i, speed};
        parts[i] = varies(speed, static_cast<int>(i)) ? value(travel) : fixed[i] * value(clock);
    }
    return parts;
}

void DrawRecorder::finish() {
    for (DrawUniform& known : plan.uniforms) {
        if (known.name == uniform_name(stride_name)) known.value.x = static_cast<float>(plan.value_texels());
    }
    plan.graph = std::move(graph).finish();
}

}  // namespace mote
