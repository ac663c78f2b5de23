#include "artwork/blend_modes.h"

#include <algorithm>

namespace mote {
namespace {

double blend_channel(double under, double over, BlendMode mode) {
    switch (mode) {
        case BlendMode::Multiply: return under * over;
        case BlendMode::Screen: return under + over - under * over;
        case BlendMode::Overlay:
            return blend_channel(over, under, BlendMode::HardLight);  // NOLINT(readability-suspicious-call-argument)
        case BlendMode::Darken: return std::min(under, over);
        case BlendMode::Lighten: return std::max(under, over);
        case BlendMode::Dodge: return under / std::max(1 - over, 1e-9);
        case BlendMode::Burn: return 1 - (1 - under) / std::max(over, 1e-9);
        case BlendMode::HardLight:
            return over <= 0.5 ? 2 * under * over : blend_channel(under, 2 * over - 1, BlendMode::Screen);
        case BlendMode::SoftLight: {
            const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
            return under + (2 * over - 1) * (over <= 0.5 ? under * (1 - under) : lifted - under);
        }
        case BlendMode::Difference: return std::abs(under - over);
        case BlendMode::Exclusion: return under + over - 2 * under * over;
        case BlendMode::Add: return under + over;
        case BlendMode::Subtract: return under - over;
        case BlendMode::Divide: return under / std::max(over, 1e-9);
        default: return over;
    }
}

double luminosity(const glm::dvec3& color) {
    return glm::dot(color, {0.3, 0.59, 0.11});
}

double saturation(const glm::dvec3& color) {
    return std::max({color.r, color.g, color.b}) - std::min({color.r, color.g, color.b});
}

/// The hue of one colour, the saturation of a second and the luminosity of a third.
glm::dvec3 combined(const glm::dvec3& hued, const glm::dvec3& saturated, const glm::dvec3& lit) {
    const double grey = luminosity(lit);
    const glm::dvec3 tint = (hued - luminosity(hued)) * (saturation(saturated) / std::max(saturation(hued), 1e-9));
    const double room = std::min({1.0, grey / std::max({-tint.r, -tint.g, -tint.b, 1e-9}),
                                  (1 - grey) / std::max({tint.r, tint.g, tint.b, 1e-9})});
    return grey + tint * room;
}

glm::dvec3 blend_color(const glm::dvec3& under, const glm::dvec3& over, BlendMode mode) {
    if (mode == BlendMode::Hue) return combined(over, under, under);
    if (mode == BlendMode::Saturation) return combined(under, over, under);
    if (mode == BlendMode::Color) return combined(over, over, under);
    if (mode == BlendMode::Luminosity) return combined(under, under, over);
    return {blend_channel(under.r, over.r, mode), blend_channel(under.g, over.g, mode),
            blend_channel(under.b, over.b, mode)};
}

}  // namespace

Pixel blended(Pixel under, Pixel over, double opacity, BlendMode mode) {
    const glm::dvec4 back = glm::dvec4(under) / 255.0;
    const glm::dvec4 front = glm::dvec4(over) / 255.0;
    const double cover = front.a * opacity;
    if (cover == 0) return under;
    // Over what is partly clear, Aseprite blends more than the W3C does.
    const double blending = back.a + (1 - back.a) * back.a * cover;
    const glm::dvec3 color =
        glm::mix(glm::dvec3(front), glm::clamp(blend_color(back, front, mode), 0.0, 1.0), blending);
    const double alpha = cover + back.a * (1 - cover);
    return glm::dvec4(glm::mix(glm::dvec3(back), color, cover / alpha), alpha) * 255.0 + 0.5;
}

}  // namespace mote
