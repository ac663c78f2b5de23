#include "sim/show/coverage.h"

#include <algorithm>

#include "sim/show/mitre.h"

namespace mote {

bool may_be_seen(const Batch& batch, const View& view) {
    const glm::mat4 rows = glm::transpose(view.projection * view.view);
    std::array<glm::vec4, 4> sides = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    for (glm::vec4& side : sides) side /= glm::length(glm::vec3(side));
    // A strip may cross the view between vertices that are outside it, so all must be beyond one and the same side.
    unsigned beyond = 0xf;
    const auto comes_within = [&](const glm::vec3& point, float reach) {
        for (std::size_t i = 0; i < sides.size(); ++i)
            beyond &= glm::dot(sides[i], glm::vec4(point, 1)) < -reach ? 0xfU : ~(1U << i);
        return beyond == 0;
    };
    if (batch.strip)
        return std::ranges::any_of(batch.vertices,
                                   [&](const StripVertex& v) { return comes_within(v.position, widest_reach(v)); });

    const Emitter& emitter = *batch.source().emitter;
    if (emitter.render.facing == Facing::Surface) return !batch.instances.empty();
    const float reach = batch.reach;
    return std::ranges::any_of(batch.instances, [&](const SpriteInstance& s) {
        return comes_within(s.position, (std::abs(s.size.x) + std::abs(s.size.y)) * reach);
    });
}

bool wants_outlines(const Batch& batch, const View& view, int pixels_high) {
    if (!batch.draw()->outline_indices) return false;
    constexpr std::size_t samples = 16;
    constexpr float least_mean_area = 40 * 40;
    float area = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const SpriteInstance& sprite = batch.instances[i * batch.instances.size() / samples];
        const float depth = (view.projection * (view.view * glm::vec4(sprite.position, 1))).w;
        const float per_metre = depth > 0 ? view.projection[1][1] * static_cast<float>(pixels_high) / 2 / depth : 0;
        area += std::abs(sprite.size.x * sprite.size.y) * per_metre * per_metre / samples;
    }
    return area > least_mean_area;
}

}  // namespace mote
