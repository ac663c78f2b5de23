#pragma once

#include "asset/image.h"

namespace mote {

/// In Aseprite's order.
enum class BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Add,
    Subtract,
    Divide
};

/// A layer over what is under it. The modes are those of the W3C's Compositing and Blending.
Pixel blended(Pixel under, Pixel over, double opacity, BlendMode mode);

}  // namespace mote
