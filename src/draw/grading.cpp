#include "draw/grading.h"

namespace mote {
namespace {

bool has_grade(const DrawRecorder& draw) {
    return draw.plan.takes_instance_grade || !draw.emitter.grade.changes_nothing();
}

}  // namespace

// HSV without its cases: each channel falls short of the brightest by a share of the chroma, and that share is a
// trapezoid over the hue.
Vec graded_tint(DrawRecorder& draw, const Vec& srgb) {
    if (!has_grade(draw)) return srgb;
    const Grade& own = draw.emitter.grade;
    Vec grade = draw.uniform("grade", glm::dvec3(own.hue / 360, own.saturation, own.brightness));
    if (draw.plan.takes_instance_grade) {
        const auto given = [&draw](std::uint32_t part) { return draw.value({DrawValue::Kind::Grade, "grade", part}); };
        grade = {grade.x + given(0), grade.y * given(1), grade.z * given(2)};
    }
    const Num top = brightest(srgb);
    const Num chroma = top - min(srgb.x, min(srgb.y, srgb.z));
    const Num per_chroma = 1 / max(chroma, 1e-6);
    const Num sixths =
        select(top <= srgb.x, (srgb.y - srgb.z) * per_chroma,
               select(top <= srgb.y, (srgb.z - srgb.x) * per_chroma + 2, (srgb.x - srgb.y) * per_chroma + 4));
    const Num hue = sixths * (1 / 6.0) + grade.x;
    const Num kept = min(chroma * grade.y, top);
    const auto channel = [&](double phase) {
        const Num around = fract(hue + phase / 6) * 6;
        return (top - kept * saturate(min(around, 4 - around))) * grade.z;
    };
    return {channel(5), channel(3), channel(1)};
}

Rgba graded(DrawRecorder& draw, const Rgba& color) {
    if (!has_grade(draw)) return color;
    // A hue is one of sRGB, so that the same grade gives the same colour in either space.
    const Num linear = draw.has(option::linear);
    const Num cover = max(max(color.a, brightest(color.rgb)), 1e-5);
    const Vec straight = color.rgb * (1 / cover);
    const Vec srgb = label("ungraded", select(linear, vec_of(draw.call("to_srgb", 3, {nums_of(straight)})), straight));
    return label("graded", Rgba{draw.to_working(graded_tint(draw, srgb)) * cover, color.a});
}

}  // namespace mote
