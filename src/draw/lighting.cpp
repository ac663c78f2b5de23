#include "draw/lighting.h"

namespace mote {
namespace {

Num height_of_ball(const Vec2& lean) {
    return sqrt(1 - (lean.x * lean.x + lean.y * lean.y));
}

Vec toward(const Vec& normal, const Vec& view) {
    return normal * select(dot(normal, view) < 0, -1, 1);
}

/// How smoke looks lit from the right, the top and the back, and then from the other three sides.
std::array<Vec, 2> six_way_maps(DrawRecorder& draw, SpriteReader& sprite, const Place& frame) {
    const auto read = [&](const std::string& name, const std::shared_ptr<const Flipbook>& map) {
        return map ? label(name + "_sides", sprite.read_map(name, map, frame).rgb) : Vec(1, 1, 1);
    };
    return {read("positive", draw.assets.positive), read("negative", draw.assets.negative)};
}

}  // namespace

Spot find_spot(DrawRecorder& draw, const Surface& surface) {
    const Eye& eye = draw.eye;
    const Geometry geometry = draw.plan.geometry;
    // From the eye, so that its slopes keep their digits far from the origin.
    const Vec offset = per_pixel(label("from_eye", surface.position - eye.position));
    Spot spot;
    spot.position = label("spot", eye.position + offset);
    spot.view = label("to_camera", select(eye.is_perspective, normalize(Vec() - offset), eye.axes.z));
    Basis& axes = spot.axes;
    const Vec2 uv{surface.uv.x, 1 - surface.uv.y};
    const Vec2 lean = uv * 2 - Vec2{1, 1};
    bool follows_camera = false;
    if (geometry == Geometry::Sprites) {
        axes.x = per_pixel(surface.right);
        axes.y = per_pixel(surface.up);
        axes.z = toward(cross(axes.x, axes.y), spot.view);
        spot.bulge = lean;
        follows_camera = draw.plan.facing == Facing::Camera || draw.plan.facing == Facing::Upright;
    } else {
        const auto tangent = [&](const Vec2& by) {
            return vec_of(draw.call("tangent", 3, {nums_of(offset), nums_of(by)}));
        };
        axes.x = tangent(uv);
        axes.y = tangent({uv.y, uv.x});
        const bool is_sheet = draw.emitter.trail && draw.emitter.trail->mode == TrailMode::Span;
        follows_camera = geometry == Geometry::Strip && !is_sheet;
        axes.z = geometry == Geometry::Meshes ? normalize(per_pixel(surface.normal))
                 : follows_camera             ? spot.view
                                              : toward(normalize(cross(axes.x, axes.y)), spot.view);
        if (geometry == Geometry::Strip) spot.bulge.y = lean.y;
    }
    axes.z = label("flat_normal", axes.z);
    spot.facing = height_of_ball(spot.bulge) * (follows_camera ? 1 : abs(dot(axes.z, spot.view)));
    return spot;
}

Vec shading_normal(DrawRecorder& draw, const Spot& spot, SpriteReader& sprite, const Place& frame) {
    const std::optional<Lighting>& lighting = draw.emitter.material.lighting;
    if (!lighting) return spot.axes.z;
    if (lighting->model == Lighting::Model::SixWay) {
        const auto [positive, negative] = six_way_maps(draw, sprite, frame);
        return normalize(spot.axes *
                         Vec(positive.x - negative.x, positive.y - negative.y, max(negative.z, 0.05) * 0.5));
    }
    if (lighting->roundness == 0 && !draw.assets.normal_map) return spot.axes.z;
    const Vec2 lean = lighting->roundness > 0 ? spot.bulge * draw.uniform("roundness", lighting->roundness) : Vec2{};
    Vec own(lean.x, lean.y, height_of_ball(lean));
    if (draw.assets.normal_map) {
        const Vec bump = sprite.read_map("bumps", draw.assets.normal_map, frame).rgb * (255 / 128.0) - Vec(1, 1, 1);
        own = {own.x + bump.x, own.y + bump.y, own.z * bump.z};
    }
    return label("shading_normal", normalize(spot.axes * own));
}

Vec received_light(DrawRecorder& draw, const Spot& spot, SpriteReader& sprite, const Place& frame) {
    const Lighting lighting = draw.emitter.material.lighting.value_or(Lighting());
    const Nums position = nums_of(spot.position);
    Nums light;
    if (lighting.model == Lighting::Model::SixWay) {
        const auto [positive, negative] = six_way_maps(draw, sprite, frame);
        const auto& [right, up, front] = spot.axes;
        light =
            draw.call("six_way", 3,
                      {position, nums_of(right), nums_of(up), nums_of(front), nums_of(positive), nums_of(negative)});
    } else {
        const Num steps = lighting.steps > 0 ? draw.uniform("light_steps", static_cast<double>(lighting.steps)) : 0;
        light = draw.call("diffuse", 3, {position, nums_of(shading_normal(draw, spot, sprite, frame)), {steps}});
    }
    // Lights add up in the effect's own space. On a target of the other, a power keeps the look.
    const bool is_linear = draw.effect.color_space == ColorSpace::Linear;
    const Vec own = label("light", vec_of(light));
    const Vec other = vec_of(draw.call("power", 3, {nums_of(own), {is_linear ? 1 / 2.2 : 2.2}}));
    return select(draw.has(option::linear), is_linear ? own : other, is_linear ? other : own);
}

}  // namespace mote
