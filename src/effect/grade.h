#pragma once

#include "effect/fields.h"

namespace mote {

/// Recolours what is drawn, in HSV.
struct Grade {
    double hue = 0;
    double saturation = 1;
    double brightness = 1;
    UnknownKeys unknown{};

    [[nodiscard]] bool changes_nothing() const { return hue == 0 && saturation == 1 && brightness == 1; }
    /// Both together.
    [[nodiscard]] Grade then(const Grade& outer) const {
        return {hue + outer.hue, saturation * outer.saturation, brightness * outer.brightness};
    }
    /// For an sRGB colour. `graded` in draw/grading.h is the same for shaders.
    [[nodiscard]] glm::dvec3 apply(const glm::dvec3& color) const;

    bool operator==(const Grade&) const = default;
};

inline constexpr Range any_hue{-360, 360};
inline constexpr Range any_grade_factor{0, 100};

Fields fields(Grade& grade);
Field grade_row(Grade& grade);

}  // namespace mote
