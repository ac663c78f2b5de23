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
    float share = 0;   ///< From 0 at the head to 1 at the tail.
    float values = 0;  ///< Its place among those that the writer has made room for. It may lie between two.
};

/// Kept from strip to strip.
struct StripMemory {
    std::vector<Knot> knots, smoothed;
    std::vector<glm::vec4> values;

    /// Of ribbons whose particles are mixed up with one another's.
    std::vector<std::pair<double, std::size_t>> mixed_order;  ///< Each one's stroke and place.
    std::vector<Knot> mixed_knots;
    std::vector<glm::vec4> mixed_values;
};

/// Turns lists of knots into vertices, by a trail's settings.
class StripWriter {
public:
    StripWriter(const EmitterPlan& plan, const Trail& trail, double time, bool mirrored, Streams& streams,
                StripMemory& memory);

    /// For a knot of the next strip, or for all of them.
    std::span<glm::vec4> room_for_values(Knot& knot);
    /// The head comes first.
    void write(std::span<const Knot> knots);

private:
    void smooth(std::span<const Knot> knots);
    void write_knots(std::span<const Knot> knots);
    void write_values(const Knot& knot, std::size_t vertex_count);

    const Trail& trail_;
    float top_side_;  ///< Of the texture. A mirror changes which side of the motion that is.
    float scrolled_;
    const EmitterPlan& plan_;
    Streams& streams_;
    std::size_t value_texels_;
    std::vector<glm::vec4>& values_;
    std::vector<Knot>& smoothed_;
};

}  // namespace mote
