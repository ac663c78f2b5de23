#include "draw/material.h"
#include "draw/grading.h"
#include "draw/layer_stack.h"
#include "draw/other_space.h"

#include <numbers>

namespace mote {
namespace {

/// The factors on a colour and on its alpha, which is how much it hides of what is behind.
Rgba weights(DrawRecorder& draw, const Surface& surface) {
    const Num intensity = draw.uniform("intensity", draw.emitter.material.intensity);
    const Blend blend = draw.plan.blend;
    return {{intensity, intensity, intensity},
            blend == Blend::Opaque ? 1
            : adds_light(blend)    ? 0
                                   : 1 - saturate(surface.glow)};
}

class PixelShader {
public:
    PixelShader(DrawRecorder& draw, const Surface& surface)
        : draw_(draw),
          surface_(surface),
          material_(draw.emitter.material),
          strip_(draw.plan.geometry == Geometry::Strip),
          distance_(per_pixel(label("camera_distance", draw.eye.distance_to(surface.position)))),
          sprite_(draw, surface),
          frame_(place_at(draw, surface.uv)) {}

    Rgba shade() {
        const DrawPlan& plan = draw_.plan;
        const bool has_layers = !draw_.layers().empty();
        if (has_layers || plan.is_lit || plan.shows_normals) spot_ = find_spot(draw_, surface_);
        const Place own = has_layers || material_.mapping ? own_place() : Place();
        LayerStack layers(draw_, own);
        if (has_layers || material_.mapping) move_frame(own, layers.bottom());
        scroll_frame();

        Rgba texel = recolor(erode(mask(read_sprite())));
        if (has_layers) texel = through(layers, texel);
        Rgba color = graded(draw_, label("color", to_working(texel) * tint()));
        if (material_.soft > 0)
            color = label("softened", color * select(draw_.has(option::scene_depth), softness(), 1));
        if (plan.blend == Blend::Opaque && !plan.distorts)
            color = rgba_of(draw_.call("cut", 4, {nums_of(color)}, Rate::Pixel));
        if (plan.shows_normals) return normals(color * weights(draw_, surface_) * layers.refraction().keep);
        if (plan.is_lit) color.rgb = color.rgb * light();
        color = plan.distorts   ? haze(color.a)
                : plan.refracts ? refracted(color, layers.refraction())
                                : shaded(color * weights(draw_, surface_));
        return select(draw_.has(option::overdraw), Rgba{{1 / 256.0, 0, 0}, 0}, for_target(draw_, color));
    }

private:
    /// From the bottom left, and once along a trail however its texture tiles.
    Place own_place() {
        Num x = surface_.uv.x;
        if (draw_.plan.repeats) x = draw_.value({DrawValue::Kind::Along});
        return place_at(draw_, label("own_uv", Vec2{x, 1 - surface_.uv.y}));
    }

    void move_frame(const Place& own, const Place& warped) {
        frame_.at = frame_.at + (warped.at - own.at) * Vec2{1, -1};
        if (!material_.mapping) return;
        frame_ =
            mapped(draw_, {{frame_.at.x, 1 - frame_.at.y}, frame_.across * Vec2{1, -1}, frame_.upward * Vec2{1, -1}},
                   material_.mapping);
        frame_.at = {fract(frame_.at.x), 1 - fract(frame_.at.y)};
    }

    void scroll_frame() {
        if (draw_.plan.repeats) frame_.at.x = fract(frame_.at.x);
        if (strip_ || material_.scroll == glm::dvec2(0)) return;
        const Vec2 scroll = draw_.uniform("scroll", material_.scroll * glm::dvec2(1, -1));
        frame_.at = label("scrolled", fract(frame_.at - scroll * per_pixel(surface_.age)));
    }

    Rgba read_sprite() {
        const Rgba texel = sprite_.read(frame_);
        // Unity's six-way layout keeps the smoke's alpha in the first map, whose colours are no colours.
        const bool is_a_map = !strip_ && draw_.assets.positive && material_.lighting &&
                              material_.lighting->positive == draw_.emitter.texture.path;
        return is_a_map ? Rgba{{texel.a, texel.a, texel.a}, texel.a} : texel;
    }

    Rgba through(LayerStack& layers, const Rgba& texel) {
        const Rgba before = label("straight", straightened(texel));
        const Rgba after =
            layers.apply(before, {spot_, sprite_, shading_normal(draw_, spot_, sprite_, frame_), distance_});
        const bool may_only_add = draw_.plan.blend == Blend::Premultiplied;
        return {after.rgb * after.a, after.a * (may_only_add ? select(1e-5 < before.a, texel.a / before.a, 1) : 1)};
    }

    /// What glows needs no light.
    Vec light() {
        const Num glow = draw_.plan.blend == Blend::Opaque ? 0 : saturate(per_pixel(surface_.glow));
        return mix(received_light(draw_, spot_, sprite_, frame_), Vec(1, 1, 1), glow);
    }

    Rgba normals(const Rgba& color) {
        if (draw_.plan.distorts) return {};
        const Vec normal = shading_normal(draw_, spot_, sprite_, frame_);
        const Basis& camera = draw_.eye.axes;
        const Vec seen(dot(normal, camera.x), dot(normal, camera.y), dot(normal, camera.z));
        return Rgba{seen * 0.5 + Vec(0.5, 0.5, 0.5), 1} * saturate(max(color.a, brightest(color.rgb)));
    }

    Rgba mask(const Rgba& texel) {
        if (strip_ || !draw_.assets.mask) return texel;
        const Rgba hiding = sprite_.read_still("mask", draw_.assets.mask, place_at(draw_, surface_.uv));
        return label("masked", texel * brightest(hiding.rgb));
    }

    Rgba erode(const Rgba& texel) {
        if (strip_ || material_.erosion.highest().x <= 0) return texel;
        const Num width = draw_.uniform("erosion_softness", material_.erosion_softness);
        return label("eroded", texel * saturate((texel.a - per_pixel(surface_.erosion) * (1 + width)) / width + 1));
    }

    Rgba recolor(const Rgba& texel) {
        if (!material_.ramp) return texel;
        const Num gradient = draw_.texture("ramp", resource_for(GradientRecipe{material_.ramp->gradient}));
        const Rgba shade = rgba_of(draw_.call("read_gradient", 4, {{gradient}, {brightest(texel.rgb)}}));
        return label("recolored", premultiplied(shade) * texel.a);
    }

    /// Light that has no alpha is converted as if its brightest channel were that.
    Rgba to_working(const Rgba& texel) {
        const Num cover = label("cover", max(max(texel.a, brightest(texel.rgb)), 1e-5));
        const Vec linear = draw_.to_working(texel.rgb * (1 / cover)) * cover;
        return {select(draw_.has(option::linear), linear, texel.rgb), texel.a};
    }

    Rgba tint() {
        Rgba tint = premultiplied({draw_.to_working(surface_.tint.rgb), surface_.tint.a});
        if (draw_.plan.is_flare) {
            const Num radius = draw_.uniform("flare_radius", material_.occlusion);
            const auto share_at = [&](const Vec& center) {
                return draw_.call("visible_share", 1, {nums_of(center), {radius}})[0];
            };
            const Num visible = select(draw_.has(option::depth_in_pixels), share_at(per_pixel(surface_.center)),
                                       share_at(surface_.center));
            tint = tint * select(draw_.has(option::scene_depth), visible, 1);
        }
        tint = label("shade", tint);
        if (!surface_.vertex_color) return tint;
        const auto [rgb, alpha] = *surface_.vertex_color;
        const Rgba painted = label("painted", premultiplied({draw_.to_working(rgb), alpha}));
        return tint * Rgba{per_pixel(painted.rgb), per_pixel(painted.a)};
    }

    Num softness() {
        const Num gap = draw_.call("scene_distance", 1, {}, Rate::Pixel)[0] - distance_;
        return saturate(gap / draw_.uniform("soft_depth", material_.soft));
    }

    Rgba haze(Num cover) {
        const auto sine = [](Num radians) { return sin_turns(radians * (0.5 / std::numbers::pi)); };
        const Vec2& uv = surface_.uv;
        const Num age = per_pixel(surface_.age);
        const Vec2 ripple = label("ripple", Vec2{sine(uv.y * 19 + 2 * sine(uv.x * 11 + age * 4) + age * 9),
                                                 sine(uv.x * 19 + 2 * sine(uv.y * 11 + age * 4) + age * 7)});
        return behind(ripple, draw_.uniform("distortion", material_.distortion), cover);
    }

    /// The scene, from `push` times `metres` away. That shrinks with the cover, so that the sprite has no seam.
    Rgba behind(const Vec2& push, Num metres, Num cover) {
        const Vec2 metre = vec2_of(draw_.call("lens", 2)) * (0.5 / draw_.eye.shrinking(distance_));
        const Vec2 shift = push * metre * (metres * cover);
        return Rgba{from_target(draw_, vec_of(draw_.call("behind", 3, {nums_of(shift)}, Rate::Pixel))), 1} *
               min(cover * 8, 1);
    }

    Rgba refracted(const Rgba& color, const Refraction& refraction) {
        const Rgba own = label("kept", color * weights(draw_, surface_) * refraction.keep);
        const Basis& camera = draw_.eye.axes;
        const Rgba scene =
            label("scene", behind({dot(refraction.shift, camera.x), dot(refraction.shift, camera.y)}, 1, color.a));
        Rgba both{own.rgb + scene.rgb * (1 - own.a), own.a + scene.a * (1 - own.a)};
        if (draw_.plan.blend == Blend::Multiply) both = {scene.rgb * (own.rgb + Vec(1, 1, 1) * (1 - own.a)), scene.a};
        if (draw_.plan.blend == Blend::Screen) both.rgb = own.rgb + scene.rgb * (Vec(1, 1, 1) - own.rgb);
        // What will show through a transparent target is not there to be bent.
        return select(select(draw_.has(option::transparent), 0, draw_.has(option::scene_color)), both, shaded(own));
    }

    /// One alpha cannot tint what will lie behind, so it takes as much of that light as multiplying would.
    Rgba shaded(const Rgba& color) {
        if (draw_.plan.blend != Blend::Multiply) return color;
        const Vec factor = color.rgb + Vec(1, 1, 1) * (1 - color.a);
        const Num passed = dot(Vec(min(factor.x, 1), min(factor.y, 1), min(factor.z, 1)), Vec(0.2126, 0.7152, 0.0722));
        return select(draw_.has(option::transparent), Rgba{factor, 1 - passed}, color);
    }

    DrawRecorder& draw_;
    const Surface& surface_;
    const Material& material_;
    bool strip_;
    Num distance_;
    SpriteReader sprite_;
    Place frame_;  ///< Where the texture is read, from its top left.
    Spot spot_;
};

}  // namespace

Rgba shade_pixel(DrawRecorder& draw, const Surface& surface) {
    return PixelShader(draw, surface).shade();
}

Rgba shade_plain_vertex(DrawRecorder& draw, const Surface& surface) {
    Rgba color = premultiplied({graded_tint(draw, surface.tint.rgb), surface.tint.a}) * weights(draw, surface);
    if (surface.vertex_color) color = color * premultiplied(*surface.vertex_color);
    for (const std::size_t index : draw.layers()) {
        const auto* refraction = std::get_if<RefractionLayer>(&draw.emitter.material.layers[index]);
        if (refraction == nullptr) continue;
        draw.enter(index);
        color = color * saturate(draw.number(refraction->keep, "keep"));
    }
    draw.enter(std::nullopt);
    return color;
}

bool keeps_within_its_frame(const DrawRequest& request) {
    const Material& material = request.emitter.material;
    return material.scroll == glm::dvec2(0) && !request.assets.motion_vectors && !material.mapping &&
           std::ranges::none_of(material.layers, is_enabled);
}

}  // namespace mote
