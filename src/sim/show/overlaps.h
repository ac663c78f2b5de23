#pragma once

#include "sim/show/view.h"

namespace mote {

/// Estimates how deeply particles lie on one another, for draw/other_space.h. It keeps its memory.
class Overlaps {
public:
    /// They must last while it is asked.
    void begin(std::span<const Batch> batches, const View& view);
    /// How many times its own light a typical pixel of the batch finds there in all, among its instance's batches.
    float of(std::size_t batch);

private:
    /// A batch's light, as a bell on the screen.
    struct Cloud {
        float light = 0;
        float own_share = 0;  ///< Of that light, in one typical particle.
        float peak = 0;       ///< That particle's brightness.
        glm::vec2 center{0};
        glm::mat2 spread{0};
    };

    [[nodiscard]] Cloud measure(const Batch& batch) const;

    std::span<const Batch> batches_;
    glm::mat3x2 to_screen_{1};
    std::size_t first_ = 0;
    std::vector<Cloud> clouds_;  ///< Of one instance's batches, from `first_` on.
};

}  // namespace mote
