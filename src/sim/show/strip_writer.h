#pragma once

#include "sim/show/batch.h"

namespace mote {

/// A place along a strip.
struct Knot {
    glm::vec3 position{0};
    glm::vec3 across{0};  ///< To the far edge of a sheet. Other strips turn to face the camera.
    glm::vec4 color{1};
    float width = 0;
    float glow = 0;
    float share = 0;  ///< From 0 at the head to 1 at the tail.
};

/// Turns lists of knots into vertices, by a trail's settings.
class StripWriter {
public:
    StripWriter(const Trail& trail, double time, bool mirrored, std::vector<StripVertex>& vertices);

    /// The head comes first.
    void write(std::span<const Knot> knots);

private:
    void smooth(std::span<const Knot> knots);

    static constexpr std::size_t samples = 64;

    const Trail& trail_;
    float top_side_;  ///< Of the texture. A mirror changes which side of the motion that is.
    float scrolled_;
    std::vector<StripVertex>& vertices_;
    std::vector<Knot> smoothed_;
    std::array<glm::vec4, samples + 1> colors_{};
    std::array<float, samples + 1> widths_{};
};

}  // namespace mote
