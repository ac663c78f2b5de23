#include "draw/material.h"

#include <numbers>

namespace mote {
namespace {

/// The factors on a colour and on its alpha, which is how much it hides of what is behind.
Rgba weights(DrawRecorder& draw, const Surface& surface) {
    const Num intensity = draw.uniform("intensity", draw.emitter.material.intensity);
    return {{intensity, intensity, intensity}, adds_light(draw.plan.blend) ? 0 : 1 - saturate(surface.glow)};
}

class PixelShader {
public:
    PixelShader(DrawRecorder& draw, const Surface& surface)
        : draw_(draw),
          surface_(surface),
          material_(draw.emitter.material),
          strip_(draw.plan.geometry == Geometry::Strip),
          distance_(per_pixel(label("camera_distance", draw.eye.distance_to(surface.position)))) {}

    Rgba shade() {
        Rgba color = label("color", to_working(recolor(erode(mask(read_sprite())))) * tint());
        if (material_.soft > 0)
            color = label("softened", color * select(draw_.has(option::scene_depth), softness(), 1));
        return select(draw_.has(option::overdraw), Rgba{{1 / 256.0, 0, 0}, 0},
                      draw_.plan.distorts ? haze(color.a) : shaded(color * weights(draw_, surface_)));
    }

private:
    Rgba read(const Sheet& sheet, std::string_view name, Num frame, const Vec2& at) {
        const Nums rectangle = Recorder::label(name, draw_.frame_texel(sheet, frame, 0));
        if (!sheet.mipmaps) return rgba_of(draw_.call("read", 4, {{sheet.pixels}, rectangle, nums_of(at)}));
        const Nums slopes = draw_.call("slopes", 4, {nums_of(surface_.uv)});
        return rgba_of(draw_.call("read_mipmaps", 4, {{sheet.pixels}, rectangle, nums_of(at), slopes}));
    }

    Vec2 scrolled() {
        const Vec2& uv = surface_.uv;
        if (draw_.plan.repeats) return {fract(uv.x), uv.y};
        if (strip_ || material_.scroll == glm::dvec2(0)) return uv;
        const Vec2 scroll = draw_.uniform("scroll", material_.scroll * glm::dvec2(1, -1));
        return label("scrolled", fract(uv - scroll * per_pixel(surface_.age)));
    }

    Rgba read_sprite() {
        const Sheet sheet = draw_.own_sheet();
        Vec2 at = scrolled();
        if (strip_ || !draw_.emitter.animation.blend) return label("texel", read(sheet, "frame", surface_.frame, at));
        const Num share = per_pixel(surface_.next_share);
        Vec2 next_at = at;
        if (draw_.assets.motion_vectors) {
            const Sheet motion = draw_.sheet("motion", draw_.assets.motion_vectors);
            const Vec2 scale = draw_.uniform("motion_scale", glm::dvec2(2, -2) * draw_.emitter.animation.motion_scale);
            const auto flow = [&](std::string_view name, Num frame) {
                return (vec2_of(nums_of(read(motion, name, frame, at))) - Vec2{0.5, 0.5}) * scale;
            };
            next_at = at + flow("next_motion_frame", surface_.next_frame) * (1 - share);
            at = at - flow("motion_frame", surface_.frame) * share;
        }
        const Rgba present = read(sheet, "frame", surface_.frame, at);
        return label("texel", mix(present, read(sheet, "next_frame", surface_.next_frame, next_at), share));
    }

    Rgba mask(const Rgba& texel) {
        if (strip_ || !draw_.assets.mask) return texel;
        const Rgba hiding = read(draw_.sheet("mask", draw_.assets.mask), "mask_frame", 0, surface_.uv);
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
            const Num visible = draw_.call("visible_share", 1, {nums_of(surface_.center), {radius}})[0];
            tint = tint * select(draw_.has(option::scene_depth), visible, 1);
        }
        return label("shade", tint);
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
        const Vec2 metre = vec2_of(draw_.call("lens", 2)) * (0.5 / draw_.eye.shrinking(distance_));
        const Vec2 shift = ripple * metre * (draw_.uniform("distortion", material_.distortion) * cover);
        return Rgba{vec_of(draw_.call("behind", 3, {nums_of(shift)})), 1} * min(cover * 8, 1);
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
};

}  // namespace

Rgba shade_pixel(DrawRecorder& draw, const Surface& surface) {
    return PixelShader(draw, surface).shade();
}

Rgba shade_plain_vertex(DrawRecorder& draw, const Surface& surface) {
    return premultiplied(surface.tint) * weights(draw, surface);
}

bool keeps_within_its_frame(const DrawRequest& request) {
    return request.emitter.material.scroll == glm::dvec2(0) && !request.assets.motion_vectors;
}

}  // namespace mote
