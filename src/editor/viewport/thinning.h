#pragma once

#include "sim/show/batch.h"

namespace mote {

/// Where drawing is too slow for input to keep up, shows only some of the sprites for as long as things are moving.
class Thinning {
public:
    /// `busy` is whether the picture is changing. `last_frame` is how long the last frame took, in seconds.
    void adapt(std::span<const Batch> batches, bool busy, double last_frame);
    /// One in this many is shown.
    [[nodiscard]] std::size_t stride() const { return stride_; }
    std::span<const Batch> apply(std::span<const Batch> batches);

private:
    static constexpr double least_sprites = 20000;

    double most_sprites_ = 100000;
    std::size_t stride_ = 1;
    bool was_busy_ = false;
    std::vector<Batch> thinned_;
    std::vector<Streams> kept_;  ///< What those point to.
};

}  // namespace mote
