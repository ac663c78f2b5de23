#pragma once

#include "sim/show/view.h"

namespace mote {

/// Estimates how deeply particles lie on one another, for draw/other_space.h. It keeps its memory.
class Overlaps {
public:
    void begin(const View& view);
    /// How many times its own light a typical pixel of the batch finds there in all, within its first instance.
    float of(const Batch& batch);

private:
    /// A piece's light, as a bell on the screen.
    struct Cloud {
        float light = 0;
        float own_share = 0;  ///< Of that light, in one typical particle.
        float peak = 0;       ///< That particle's brightness.
        glm::vec2 center{0};
        glm::mat2 spread{0};
    };

    [[nodiscard]] Cloud measure(const Piece& piece) const;

    glm::mat3x2 to_screen_{1};
    const Piece* measured_ = nullptr;
    std::vector<Cloud> clouds_;  ///< Of one instance's pieces, from that one on.
};

}  // namespace mote
