#include "sim/show/view.h"
#include <algorithm>

namespace mote {

namespace {

using Four = std::array<float, 4>;

/// The most that each sum can be within the box.
Four most_within(const std::array<Four, 4>& sums, const Bounds& box) {
    Four most;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto term = [&](int axis) {
            const float weight = sums[static_cast<std::size_t>(axis)][i];
            const float at_low = weight * box.low[axis];
            const float at_high = weight * box.high[axis];
            return at_low > at_high ? at_low : at_high;
        };
        most[i] = term(0) + term(1) + term(2) + sums[3][i];
    }
    return most;
}

}  // namespace

Frustum::Frustum(const View& view) {
    const glm::mat4 to_clip = view.projection * view.view;
    for (std::size_t axis = 0; axis < 4; ++axis) {
        const glm::vec4 by = to_clip[static_cast<int>(axis)];
        clip_[axis] = {-by.x, -by.y, by.x, by.y};
        depth_[axis] = {by.w, -by.w, by.w, -by.w};
        sides_[axis] = {by.w + by.x, by.w + by.y, by.w - by.x, by.w - by.y};
    }
}

std::optional<glm::vec4> Frustum::cover(const Bounds& bounds) const {
    if (bounds.empty() || std::ranges::any_of(most_within(sides_, bounds), [](float within) { return within < 0; }))
        return std::nullopt;
    const Four depths = most_within(depth_, bounds);
    Four edges = most_within(clip_, bounds);
    for (float& edge : edges) {
        // What cannot be worked out, as behind the eye, reaches the screen's edge.
        const float furthest = edge / (edge > 0 ? -depths[1] : depths[0]);
        edge = depths[1] < 0 && furthest < 1 ? std::max(furthest, -1.0F) : 1;
    }
    return glm::vec4(-edges[0], -edges[1], edges[2], edges[3]);
}

}  // namespace mote
