#include "draw/layer_stack.h"

#include "draw/layer_code.h"

namespace mote {
namespace {

Rgba white_with(Num alpha) {
    return {{1, 1, 1}, alpha};
}

/// Changes a colour by one layer.
class LayerPainter {
public:
    LayerPainter(DrawRecorder& draw, const LayerInputs& inputs, const Place& place, Rgba& color, Refraction& refraction)
        : draw_(draw), inputs_(inputs), place_(place), color_(color), refraction_(refraction) {}

    void operator()(const WarpLayer& /*layer*/) {}
    void operator()(const DisplaceLayer& /*layer*/) {}

    void operator()(const TextureLayer& layer) {
        combine(layer.mixing, straightened(read_image(draw_, layer.path, false, mapped(draw_, place_, layer.mapping))));
    }

    void operator()(const NoiseLayer& layer) {
        const Num raw = read_level(draw_, layer.pattern, place_);
        const Num level = ramp(raw - 0.5, draw_.number(layer.contrast, "contrast"), 0.5);
        combine(layer.mixing,
                layer.mixing.mode == Combine::Multiply ? Rgba{{level, level, level}, 1} : white_with(level));
    }

    void operator()(const GradientLayer& layer) {
        using Along = GradientLayer::Along;
        const Vec2 at = within_a_repeat(layer.mapping).at;
        const Vec2 from_middle = at - Vec2{0.5, 0.5};
        const Num share = layer.along == Along::X        ? at.x
                          : layer.along == Along::Y      ? at.y
                          : layer.along == Along::Radius ? 2 * length(from_middle)
                                                         : turns_of(from_middle);
        combine(layer.mixing, read_gradient(draw_, layer.gradient, share));
    }

    void operator()(const ShapeLayer& layer) {
        const Place place = within_a_repeat(layer.mapping);
        const Num outside = label("outside", distance_outside(layer, place.at * 2 - Vec2{1, 1}));
        const Num sharpness = 1 / max(draw_.number(layer.softness, "softness"), 2 * place.pixel_size());
        Num cover = ramp(-outside, sharpness, 0.5);
        if (!layer.filled) cover = cover - ramp(-outside - draw_.number(layer.thickness, "thickness"), sharpness, 0.5);
        combine(layer.mixing, white_with(cover));
    }

    void operator()(const DissolveLayer& layer) {
        const Num level = read_level(draw_, layer.pattern, place_);
        const Num pixel = change_over_a_pixel(draw_, level);
        const Num softness = max(draw_.number(layer.softness, "softness"), pixel);
        const Num edge = is_zero(layer.edge) ? 0 : draw_.number(layer.edge, "edge");
        // The front starts so far below the map that nothing of its edge shows at first.
        const Num left = label("left", level - mix(-(softness + edge), 1, draw_.number(layer.amount, "amount")));
        color_.a = color_.a * saturate(left / softness);
        if (edge.is(0)) return;
        const Rgba hot = rgba_of(draw_.follow(layer.edge_color, "edge_color"));
        const Num heat = saturate((softness + edge - left) / max(edge * 0.5, pixel)) * saturate(edge / pixel);
        color_.rgb = mix(color_.rgb, hot.rgb * draw_.number(layer.edge_intensity, "edge_intensity"), heat * hot.a);
    }

    void operator()(const StepsLayer& layer) {
        const Num count = max(draw_.number(layer.count, "count"), 1);
        const Num brightness = brightest(color_.rgb);
        Rgba stepped = layer.ramp
                           ? read_gradient(draw_, layer.ramp->gradient, nearest_step(brightness * color_.a, count))
                           : Rgba{color_.rgb * (nearest_step(brightness, count) / max(brightness, 1e-5)), 1};
        if (is_zero(layer.cut)) {
            stepped.a = stepped.a * saturate(nearest_step(color_.a, count));
        } else {
            const Num above = color_.a - draw_.number(layer.cut, "cut");
            stepped.a = stepped.a * saturate(above / change_over_a_pixel(draw_, color_.a));
        }
        color_ = stepped;
    }

    void operator()(const FresnelLayer& layer) {
        const Num facing = saturate(inputs_.spot.facing);
        const Num rim = exp2(log2(layer.invert ? facing : 1 - facing) * draw_.number(layer.power, "power"));
        combine(layer.mixing, white_with(rim));
    }

    void operator()(const ContactLayer& layer) {
        const Num gap = draw_.call("scene_distance", 1, {}, Rate::Pixel)[0] - inputs_.camera_distance;
        const Num nearness = 1 - saturate(gap / max(draw_.number(layer.distance, "distance"), 1e-6));
        combine(layer.mixing, white_with(select(draw_.has(option::scene_depth), nearness * nearness, 0)));
    }

    void operator()(const IntensityLayer& layer) { color_.rgb = color_.rgb * draw_.number(layer.amount, "amount"); }

    void operator()(const RefractionLayer& layer) {
        const Vec2 push = read_push(draw_, layer.pattern, true, place_);
        const Vec shift = inputs_.spot.axes * Vec(push.x, push.y, 0) * draw_.number(layer.amount, "amount");
        refraction_ = {refraction_.shift + shift, refraction_.keep * saturate(draw_.number(layer.keep, "keep"))};
        draw_.plan.refracts = true;
    }

    void operator()(const ExpressionLayer& layer) { color_ = run_layer_code(draw_, layer, inputs_, place_.at, color_); }

private:
    Place within_a_repeat(const std::optional<Mapping>& mapping) {
        Place place = mapped(draw_, place_, mapping);
        if (mapping) place.at = fract(place.at);
        return place;
    }

    // Every side of a star or a polygon is the same side, turned and mirrored. So the point is folded into the half
    // sector that runs from the top corner to the notch on its right, and measured from that one side.
    Num distance_outside(const ShapeLayer& layer, const Vec2& point) {
        const Num radius = draw_.number(layer.radius, "radius");
        if (layer.shape == ShapeLayer::Form::Ring) return length(point) - radius;
        const Num points = draw_.uniform(draw_.own_name("points"), static_cast<double>(layer.points));
        const Num turns = abs(fract(turns_of({point.y, point.x}) * points + 0.5) - 0.5) / points;
        const Vec2 folded = Vec2{sin_turns(turns), cos_turns(turns)} * length(point);
        const Vec2 toward_notch{sin_turns(0.5 / points), cos_turns(0.5 / points)};
        const Vec2 notch = toward_notch * (layer.shape == ShapeLayer::Form::Star ? draw_.number(layer.inner, "inner")
                                                                                 : toward_notch.y);
        const Vec2 outward{1 - notch.y, notch.x};
        return (folded.x * outward.x + (folded.y - radius) * outward.y) * reciprocal(length(outward));
    }

    /// Each rise is spread over a pixel.
    Num nearest_step(Num level, Num count) {
        const Num steps = level * count + 0.5;
        return max(floor(steps) - 1 + saturate(fract(steps) / min(change_over_a_pixel(draw_, steps), 0.5)), 0) / count;
    }

    void combine(const Mixing& mixing, Rgba own) {
        if (mixing.mode != Combine::Mask) own = own * rgba_of(draw_.follow(mixing.color, "color"));
        const Num strength = draw_.number(mixing.strength, "strength");
        const Num share = saturate(strength);
        switch (mixing.mode) {
            case Combine::Multiply: color_ = color_ * mix(white_with(1), own, share); break;
            case Combine::Add: color_.rgb = color_.rgb + own.rgb * (own.a * strength); break;
            case Combine::Mask: color_.a = color_.a * mix(1, brightest(own.rgb) * own.a, share); break;
            case Combine::Blend: color_.rgb = mix(color_.rgb, own.rgb, own.a * share); break;
            case Combine::Over: {
                const Num cover = own.a * share;
                const Num alpha = mix(color_.a, 1, cover);
                color_ = {mix(color_.rgb, own.rgb, cover / max(alpha, 1e-5)), alpha};
            }
        }
    }

    DrawRecorder& draw_;
    const LayerInputs& inputs_;
    const Place& place_;
    Rgba& color_;
    Refraction& refraction_;
};

}  // namespace

LayerStack::LayerStack(DrawRecorder& draw, const Place& place) : draw_(draw), bottom_(place) {
    const std::vector<std::size_t> layers = draw.layers();
    for (auto index = layers.rbegin(); index != layers.rend(); ++index) {
        places_.emplace(*index, bottom_);
        const auto* warp = std::get_if<WarpLayer>(&draw.emitter.material.layers[*index]);
        if (warp == nullptr) continue;
        draw.enter(*index);
        const Vec2 push = read_push(draw, warp->pattern, false, bottom_);
        bottom_.at = label("warped", bottom_.at - push * vec2_of(draw.follow(warp->amount, "amount")));
    }
    draw.enter(std::nullopt);
}

Rgba LayerStack::apply(Rgba color, const LayerInputs& inputs) {
    for (const auto& [index, place] : places_) {
        draw_.enter(index);
        std::visit(LayerPainter(draw_, inputs, place, color, refraction_), draw_.emitter.material.layers[index]);
        color = label("after_" + draw_.own_name("layer"), color);
    }
    draw_.enter(std::nullopt);
    return color;
}

Num displacement(DrawRecorder& draw, const Vec2& uv) {
    Num distance = 0;
    for (const std::size_t index : draw.layers()) {
        const auto* layer = std::get_if<DisplaceLayer>(&draw.emitter.material.layers[index]);
        if (layer == nullptr) continue;
        draw.enter(index);
        const Num level = read_level(draw, layer->pattern, {uv});
        distance = distance + level * draw.number(layer->amount, "amount");
    }
    draw.enter(std::nullopt);
    return distance;
}

Rgba straightened(const Rgba& premultiplied) {
    const Num cover = max(premultiplied.a, brightest(premultiplied.rgb));
    return {select(1e-5 < cover, premultiplied.rgb * (1 / max(cover, 1e-5)), Vec(1, 1, 1)), cover};
}

}  // namespace mote
