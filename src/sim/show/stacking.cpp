#include "sim/show/stacking.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace mote {

namespace {

template <class Eight>
Eight higher(const Eight& a, const Eight& b) {
    Eight result;
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = a[i] > b[i] ? a[i] : b[i];
    return result;
}

template <class Eight>
Eight masked(Eight heights, const Eight& mask) {
    for (std::size_t i = 0; i < mask.size(); ++i) heights[i] &= mask[i];
    return heights;
}

}  // namespace

void Stacking::select(const glm::vec4& part) {
    const auto cell = [](float place, std::size_t cells) {
        const auto count = static_cast<float>(cells);
        return static_cast<std::size_t>(static_cast<int>(std::min((place + 1) * count / 2, count - 1)));
    };
    left_ = cell(part.x, 8 * bands);
    right_ = cell(part.z, 8 * bands);
    bottom_ = cell(part.y, rows);
    top_ = cell(part.w, rows);
}

Stacking::Eight Stacking::mask_of(std::size_t band) const {
    const auto first = static_cast<std::int16_t>(left_ - 8 * band);
    const auto last = static_cast<std::int16_t>(right_ - 8 * band);
    Eight mask{0, 1, 2, 3, 4, 5, 6, 7};
    for (std::int16_t& cell : mask)
        cell = static_cast<std::int16_t>(-(cell >= first ? 1 : 0) & -(cell <= last ? 1 : 0));
    return mask;
}

std::size_t Stacking::height(bool only_adds) const {
    const Cells& cells = only_adds ? covering_ : any_;
    Eight highest{};
    for (std::size_t band = left_ / 8; band <= right_ / 8; ++band) {
        Eight in_band{};
        for (std::size_t y = bottom_; y <= top_; ++y) in_band = higher(in_band, cells[band][y]);
        highest = higher(highest, masked(in_band, mask_of(band)));
    }
    return static_cast<std::size_t>(std::ranges::max(highest));
}

void Stacking::raise(std::size_t height, bool only_adds) {
    Eight level;
    level.fill(static_cast<std::int16_t>(height));
    for (std::size_t band = left_ / 8; band <= right_ / 8; ++band) {
        const Eight least = masked(level, mask_of(band));
        for (Cells* cells : {&any_, &covering_}) {
            for (Eight& eight : std::span((*cells)[band]).subspan(bottom_, top_ - bottom_ + 1)) {
                const Eight raised = higher(eight, least);
                std::memcpy(eight.data(), raised.data(), sizeof raised);
            }
            if (only_adds) break;
        }
    }
}

}  // namespace mote
