#pragma once

// Layers work on sRGB with straight alpha, and on coordinates from the bottom left.

#include "draw/lighting.h"

namespace mote {

/// What layers know of a pixel.
struct LayerInputs {
    const Spot& spot;
    SpriteReader& sprite;
    Vec normal;
    Num camera_distance;
};

/// How the scene shows through.
struct Refraction {
    Vec shift;  ///< In the world.
    Num keep = 1;
};

class LayerStack {
public:
    /// Follows the warps, from the last layer to the first, to find where each reads.
    LayerStack(DrawRecorder& draw, const Place& place);

    /// Where the texture is read.
    [[nodiscard]] const Place& bottom() const { return bottom_; }
    Rgba apply(Rgba color, const LayerInputs& inputs);
    /// Once they have been applied.
    [[nodiscard]] const Refraction& refraction() const { return refraction_; }

private:
    DrawRecorder& draw_;
    std::map<std::size_t, Place> places_;
    Place bottom_;
    Refraction refraction_;
};

/// How far a mesh's vertex moves along its normal.
Num displacement(DrawRecorder& draw, const Vec2& uv);
/// Light that has no alpha takes its brightest channel as one. What is clear is white.
Rgba straightened(const Rgba& premultiplied);

}  // namespace mote
