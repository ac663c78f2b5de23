#pragma once

#include <memory>

#include "asset/atlas.h"
#include "effect/look.h"

namespace mote {

/// Of a frame that its atlas gives none, in seconds.
inline constexpr double unstated_duration = 0.1;

struct Sprite {
    std::shared_ptr<const Image> image;  ///< Upright, untrimmed and premultiplied. Held frames share one.
    double aspect = 1;                   ///< Height over width.
    glm::dvec2 pivot{0.5};               ///< From the top left.
    std::optional<double> duration{};
    AtlasFrame source{};
};

/// The frames that an emitter's animation counts through.
struct Flipbook {
    std::vector<Sprite> frames;  ///< Never empty.
    int columns = 1;
    std::shared_ptr<const Atlas> atlas{};
    /// What 8 bits cannot hold of a texture that keeps its range: the square of each channel, times the scale, is
    /// added.
    std::shared_ptr<const Flipbook> excess{};
    float excess_scale = 0;
};

/// Divides a plain sheet by the texture's grid, or picks its clip. Pixels that are `multiplied` already stay as they
/// are.
Result<Flipbook> make_flipbook(const std::shared_ptr<const Atlas>& atlas, const Texture& texture, bool multiplied);

/// The cells of a grid over an image, row by row.
Result<std::vector<AtlasFrame>> grid_frames(const Image& sheet, const Texture& texture);

/// The first and last frame that an animation may show. With `random_row`, they are counted within a row.
std::pair<Integer, Integer> frame_range(const Animation& animation, const Flipbook& book);

}  // namespace mote
