#include "editor/viewport/thinning.h"

namespace mote {

void Thinning::adapt(std::span<const Batch> batches, bool busy, double last_frame) {
    double sprites = 0;
    for (const Batch& batch : batches) sprites += static_cast<double>(batch.instances.size());
    if (std::exchange(was_busy_, busy) && busy) {
        const double drawn = sprites / static_cast<double>(stride_);
        if (last_frame > 0.12) most_sprites_ = std::max(drawn * 0.7, least_sprites);
        if (last_frame < 0.05 && stride_ > 1) most_sprites_ *= 1.2;
    }
    stride_ = busy ? static_cast<std::size_t>(std::max(std::round(sprites / most_sprites_), 1.0)) : 1;
}

std::span<const Batch> Thinning::apply(std::span<const Batch> batches) {
    thinned_.clear();
    if (stride_ == 1) return batches;
    kept_.resize(batches.size());
    for (const Batch& batch : batches) {
        Streams& streams = kept_[thinned_.size()];
        Batch& thin = thinned_.emplace_back(batch);
        if (batch.instances.size() <= 1000) continue;
        const auto keep = [&](const auto& all, auto& kept) {
            const std::size_t each = all.size() / batch.count();
            kept.clear();
            for (std::size_t i = 0; i < all.size(); ++i) {
                if (i / each % stride_ == 0) kept.push_back(all[i]);
            }
            return std::span(kept);
        };
        thin.instances = keep(batch.instances, streams.instances);
        thin.extras = keep(batch.extras, streams.extras);
        thin.values = keep(batch.values, streams.values);
    }
    return thinned_;
}

}  // namespace mote
