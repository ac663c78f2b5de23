#include "sim/show/batch.h"

#include "sim/show/mitre.h"

namespace mote {
namespace {

/// How far a sprite that lies on a surface is moved toward it.
float sink_of(const Emitter& emitter) {
    return static_cast<float>(emitter.collision && emitter.render.facing == Facing::Surface ? emitter.collision->radius
                                                                                            : 0);
}

void add_strip(std::span<const StripVertex> vertices, Bounds& bounds) {
    Bounds middle;
    float squared_reach = 0;
    for (const StripVertex& vertex : vertices) {
        middle.low = glm::min(middle.low, vertex.position);
        middle.high = glm::max(middle.high, vertex.position);
        squared_reach = std::max(squared_reach, vertex.half_width * vertex.half_width *
                                                    std::max(glm::dot(vertex.along, vertex.along), 1.0F));
    }
    const float reach = std::sqrt(squared_reach);
    bounds = {glm::min(bounds.low, middle.low - reach), glm::max(bounds.high, middle.high + reach)};
}

template <class Visit>
void visit_reaches(const Batch& batch, Roll roll, const Visit& visit) {
    const Emitter& emitter = *batch.source().emitter;
    const Render& render = emitter.render;
    const float sink = sink_of(emitter);
    for (const SpriteInstance& sprite : batch.instances) {
        const bool by_longest_side =
            render.draw == Draw::Mesh || (roll == Roll::None && sprite.angle == 0 && render.facing == Facing::Camera);
        const float side =
            by_longest_side ? std::max(std::abs(sprite.size.x), std::abs(sprite.size.y)) : glm::length(sprite.size);
        if (sprite.color.a > 0 && side > 0) visit(sprite.position, side * batch.reach + sink);
    }
    for (const StripVertex& vertex : batch.vertices) visit(vertex.position, widest_reach(vertex));
}

}  // namespace

void add_bounds(const Batch& batch, Bounds& bounds, Roll roll) {
    visit_reaches(batch, roll, [&](const glm::vec3& place, float reach) { bounds.add(place, reach); });
}

void for_each_reach(const Batch& batch, Roll roll, const std::function<void(const glm::vec3&, float)>& visit) {
    visit_reaches(batch, roll, visit);
}

Bounds rough_bounds(const Piece& piece, const Emitter& emitter, const Kernels& kernels) {
    Bounds bounds;
    RecordRange range;
    for (const Stretch& stretch : piece.stretches) {
        if (stretch.count == 0) continue;
        const Items items = piece.streams->items(*piece.draw, stretch);
        if (items.instances != nullptr) kernels.find_range(items.instances, stretch.count, range);
        if (items.vertices != nullptr) add_strip({items.vertices, stretch.count}, bounds);
    }
    if (range.least[0] > range.most[0]) return bounds;
    constexpr std::size_t width = offsetof(SpriteInstance, size) / sizeof(float);
    const glm::vec2 size(std::max(range.most[width], -range.least[width]),
                         std::max(range.most[width + 1], -range.least[width + 1]));
    const float reach = glm::length(size) * piece.reach + sink_of(emitter);
    return {glm::vec3(range.least[0], range.least[1], range.least[2]) - reach,
            glm::vec3(range.most[0], range.most[1], range.most[2]) + reach};
}

}  // namespace mote
