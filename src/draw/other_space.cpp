#include "draw/other_space.h"

namespace mote {
namespace {

Vec converted(DrawRecorder& draw, const Vec& color, bool to_linear) {
    return vec_of(draw.call(to_linear ? "to_linear" : "to_srgb", 3, {nums_of(color)}));
}

Num raised(Num base, Num exponent) {
    return exp2(log2(base) * exponent);
}

/// The sum of `count` layers of 1 that each let `clear` through, `left` being what all of them do.
Num stacked(Num clear, Num left, Num count) {
    return select(clear < 0.9995, (1 - left) / max(1 - clear, 1e-4), count);
}

Rgba blended_in_other_space(DrawRecorder& draw, const Rgba& color) {
    const bool is_linear = draw.plan.is_linear;
    const Num start = draw.call("start", 1, {}, Rate::Instance, Type::Integer)[0];
    const bool replaces_scene = draw.plan.distorts || draw.plan.refracts;
    const Num overlap = replaces_scene ? 1 : label("overlap", draw.floats(start, 0)[3]);
    const Vec scene = label(
        "backdrop", select(draw.has(option::scene_color), vec_of(draw.call("backdrop", 3, {}, Rate::Pixel)), Vec()));

    const Num clear = label("clear", saturate(1 - color.a));
    const Num left = raised(clear, overlap);
    const Vec wanted = label(
        "wanted", converted(draw, color.rgb * stacked(clear, left, overlap) + converted(draw, scene, is_linear) * left,
                            !is_linear));
    const Num its_clear = label("target_clear", raised(clear, is_linear ? 1 / 2.2 : 2.2));
    const Num its_left = raised(its_clear, overlap);
    return {(wanted - scene * its_left) * (1 / stacked(its_clear, its_left, overlap)), 1 - its_clear};
}

}  // namespace

Vec from_target(DrawRecorder& draw, const Vec& color) {
    return select(draw.has(option::converts), converted(draw, color, draw.plan.is_linear), color);
}

Rgba for_target(DrawRecorder& draw, const Rgba& color) {
    const DrawPlan& plan = draw.plan;
    const Num converts = draw.has(option::converts);
    const bool replaces_scene = plan.distorts || plan.refracts;
    if (plan.blend == Blend::Opaque && !replaces_scene)
        return select(converts, Rgba{converted(draw, color.rgb, !plan.is_linear), 1}, color);
    Rgba simple = color;
    if (plan.blend == Blend::Multiply && !replaces_scene) {
        const Vec factor = color.rgb + Vec(1, 1, 1) * (1 - color.a);
        const Vec other = vec_of(draw.call("power", 3, {nums_of(factor), {plan.is_linear ? 1 / 2.2 : 2.2}}));
        return select(draw.has(option::few_blends), Rgba{select(converts, other, factor), 1}, color);
    }
    // One alpha stands for the three that screening has.
    if (plan.blend == Blend::Screen && !replaces_scene) simple.a = saturate(dot(color.rgb, Vec(1, 1, 1)) / 3);
    return select(converts, blended_in_other_space(draw, simple), select(draw.has(option::few_blends), simple, color));
}

}  // namespace mote
