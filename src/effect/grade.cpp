#include "effect/grade.h"

#include <algorithm>
#include <glm/common.hpp>

namespace mote {

glm::dvec3 Grade::apply(const glm::dvec3& color) const {
    if (changes_nothing()) return color;
    const double top = std::max({color.r, color.g, color.b});
    const double chroma = top - std::min({color.r, color.g, color.b});
    const double sixths = chroma == 0      ? 0
                          : top == color.r ? (color.g - color.b) / chroma
                          : top == color.g ? (color.b - color.r) / chroma + 2
                                           : (color.r - color.g) / chroma + 4;
    const glm::dvec3 around = glm::fract((glm::dvec3(5, 3, 1) + sixths) / 6.0 + hue / 360) * 6.0;
    const glm::dvec3 missing = glm::clamp(glm::min(around, 4.0 - around), 0.0, 1.0);
    return (top - std::min(chroma * saturation, top) * missing) * brightness;
}

Fields fields(Grade& grade) {
    return {{.key = "hue",
             .value = &grade.hue,
             .unit = "°",
             .range = any_hue,
             .tip = "Turns every colour round the wheel of HSV. 180 makes fire blue."},
            {.key = "saturation",
             .value = &grade.saturation,
             .unit = "×",
             .range = any_grade_factor,
             .step = 0.005,
             .tip = "0 is grey."},
            {.key = "brightness",
             .value = &grade.brightness,
             .unit = "×",
             .range = any_grade_factor,
             .step = 0.005,
             .tip = "Multiplies the colour."}};
}

Field grade_row(Grade& grade) {
    return {.key = "grade",
            .value = record(grade),
            .tip = "Recolours what is drawn, textures included.",
            .section = "Grade"};
}

}  // namespace mote
