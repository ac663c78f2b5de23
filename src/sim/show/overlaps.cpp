// A few particles of each piece give the mean and the covariance of its light on the screen. What one such bell finds
// of another is again a bell, of the distance between them and the sum of their covariances.
#include "sim/show/overlaps.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace mote {
namespace {

constexpr std::size_t most_samples = 48;
constexpr float bright_share_of_a_sprite = 0.3F;
/// The mean would make thin fringes too bright, which the eye minds more than a dim core. Fitted on the library.
constexpr float toward_the_fringe = 0.7F;
constexpr float two_pi = 2 * std::numbers::pi_v<float>;

}  // namespace

void Overlaps::begin(const View& view) {
    to_screen_ = glm::mat3x2(view.view);
    measured_ = nullptr;
}

Overlaps::Cloud Overlaps::measure(const Piece& piece) const {
    Cloud cloud;
    const DrawPlan& draw = *piece.draw;
    if (piece.count() == 0 || draw.distorts || draw.blend == Blend::Opaque || draw.blend == Blend::Multiply)
        return cloud;
    const bool strip = draw.geometry == Geometry::Strip;
    const auto place_of = [&](std::size_t i) {
        const Items items = piece.items_from(std::min(i, piece.count() - 1));
        return strip ? items.vertices->position : items.instances->position;
    };
    const std::size_t stride = (piece.count() / most_samples) | 1;
    const glm::vec3 near = place_of(0);
    for (std::size_t i = stride / 2; i < piece.count(); i += stride) {
        // A strip counts as a row of square sprites, each no longer than the step to its next pair of vertices.
        const Items items = piece.items_from(i);
        const glm::vec3 position = place_of(i);
        const glm::vec4 color = glm::vec4(strip ? items.vertices->color : items.instances->color) / 65535.0F;
        const glm::vec2 size = strip ? glm::vec2(items.vertices->half_width, glm::distance(position, place_of(i + 2)))
                                     : items.instances->size;
        const float area = std::abs(size.x * size.y) * bright_share_of_a_sprite;
        const float peak = std::max({color.r, color.g, color.b, 0.2F}) * color.a * draw.intensity;
        const float light = peak * area;
        const glm::vec2 at = to_screen_ * (position - near);
        cloud.light += light;
        cloud.own_share += light * light;
        cloud.peak += light * peak;
        cloud.center += light * at;
        cloud.spread += light * (glm::outerProduct(at, at) + glm::mat2(area / (2 * two_pi)));
    }
    if (!(cloud.light > 1e-15F && cloud.light < 1e15F)) return {};
    const glm::vec2 center = cloud.center / cloud.light;
    return {cloud.light * static_cast<float>(stride), cloud.own_share / cloud.light, cloud.peak / cloud.light,
            center + to_screen_ * near, cloud.spread / cloud.light - glm::outerProduct(center, center)};
}

float Overlaps::of(const Batch& batch) {
    if (std::exchange(measured_, batch.sample.data()) != batch.sample.data()) {
        clouds_.clear();
        for (const Piece& piece : batch.sample) clouds_.push_back(measure(piece));
    }
    const auto place = std::ranges::find(batch.sample, batch.draw().get(), &Piece::draw) - batch.sample.begin();
    const Cloud& own = clouds_[static_cast<std::size_t>(place)];
    if (own.peak == 0) return 1;
    float others = 0;
    for (const Cloud& other : clouds_) {
        const glm::mat2 spread = own.spread + other.spread;
        const glm::vec2 apart = own.center - other.center;
        const float area = two_pi * std::sqrt(glm::determinant(spread));
        if (other.light > 0 && area > 0)
            others += (other.light - (&other == &own ? own.own_share : 0)) / area *
                      std::exp(-0.5F * glm::dot(apart, glm::inverse(spread) * apart));
    }
    const float overlap = std::pow(1 + others / own.peak, toward_the_fringe);
    return overlap > 1 ? std::min(overlap, 1000.0F) : 1;
}

}  // namespace mote
