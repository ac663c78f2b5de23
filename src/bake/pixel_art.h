#pragma once

#include <map>

#include "bake/settings.h"
#include "sim/show/scene.h"

namespace mote {

/// Keeps a bake's sprites on one grid of pixels, and its colours among those that are wanted.
class PixelArt {
public:
    static constexpr std::size_t most_palette_colors = 4096;

    /// Fails if the palette cannot be read.
    static Result<PixelArt> make(const BakeSettings& settings);

    /// Notes how large the scene's texels are.
    void measure(const Scene& scene);
    /// Unless the extent was given, widens the view until the commonest texel is a whole number of pixels.
    /// An effect that is tagged as pixel art has the texels that its `pixels_per_meter` gives.
    void settle(Shot& shot, const Effect& effect, bool may_zoom);
    /// Sprites that slide by parts of a pixel change shape from frame to frame. The result points into this.
    std::vector<Batch> snapped(std::span<const Batch> batches, const Shot& shot);
    /// Makes every pixel either there or not, and of a colour that is allowed.
    void recolor(Image& image) const;

private:
    int shades_ = 0;
    std::vector<glm::ivec3> palette_;
    std::map<double, std::size_t> texels_;  ///< How many sprites have had each size of texel, in metres.
    double cell_ = 1;                       ///< The pixels to a texel.
    std::vector<std::vector<SpriteInstance>> sprites_;
};

}  // namespace mote
