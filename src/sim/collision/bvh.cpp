#include "sim/collision/bvh.h"

#include <algorithm>
#include <glm/common.hpp>
#include <numeric>
#include <tuple>

namespace mote {

Bvh::Bvh(std::shared_ptr<const Mesh> mesh) : mesh_(std::move(mesh)), order_(mesh_->triangles()), nodes_(1) {
    std::iota(order_.begin(), order_.end(), 0);
    build(0, 0, static_cast<std::uint32_t>(order_.size()));
}

void Bvh::build(std::size_t node, std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t leaf_size = 4;
    const auto begin = order_.begin() + first;
    Node box{corner(*begin, 0), first, corner(*begin, 0), count};
    for (auto triangle = begin; triangle != begin + count; ++triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
            box.low = glm::min(box.low, corner(*triangle, i));
            box.high = glm::max(box.high, corner(*triangle, i));
        }
    }
    if (count > leaf_size) {
        const glm::vec3 size = box.high - box.low;
        const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
        std::ranges::nth_element(begin, begin + count / 2, begin + count, {}, [&](std::uint32_t t) {
            return corner(t, 0)[axis] + corner(t, 1)[axis] + corner(t, 2)[axis];
        });
        box.first = static_cast<std::uint32_t>(nodes_.size());
        box.count = 0;
        nodes_.resize(nodes_.size() + 2);
        build(box.first, first, count / 2);
        build(box.first + 1, first + count / 2, count - count / 2);
    }
    nodes_[node] = box;
}

std::optional<Hit> Bvh::sweep(const Sweep& sweep) const {
    glm::dvec3 per_move;
    for (int axis = 0; axis < 3; ++axis) per_move[axis] = 1 / (sweep.move[axis] == 0 ? 1e-200 : sweep.move[axis]);
    const double reach = sweep.radius * 1.01;
    const glm::dvec3 low = glm::min(sweep.from, sweep.from + sweep.move) - reach;
    const glm::dvec3 high = glm::max(sweep.from, sweep.from + sweep.move) + reach;
    const double length = glm::length(sweep.move);

    std::optional<Hit> first;
    std::uint32_t first_triangle = 0;
    std::array<std::uint32_t, 40> pending;  // Halving keeps the tree's depth below 32.
    pending[0] = 0;
    for (std::size_t waiting = 1; waiting > 0;) {
        const Node& node = nodes_[pending[--waiting]];
        if (!(low.y <= node.high.y && high.y >= node.low.y && low.x <= node.high.x && high.x >= node.low.x &&
              low.z <= node.high.z && high.z >= node.low.z))
            continue;
        // The sweep's own box is test enough, unless it is long beside the node.
        if (const glm::vec3 size = node.high - node.low; length > size.x + size.y + size.z) {
            const glm::dvec3 a = (glm::dvec3(node.low) - reach - sweep.from) * per_move;
            const glm::dvec3 b = (glm::dvec3(node.high) + reach - sweep.from) * per_move;
            const glm::dvec3 enter = glm::min(a, b);
            const glm::dvec3 leave = glm::max(a, b);
            if (!(std::max({enter.x, enter.y, enter.z, 0.0}) <=
                  std::min({leave.x, leave.y, leave.z, first ? first->fraction : 1})))
                continue;
        }
        if (node.count == 0) {
            pending[waiting++] = node.first;
            pending[waiting++] = node.first + 1;
        }
        for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
            const std::uint32_t triangle = order_[i];
            const std::optional<Hit> hit =
                sweep_triangle(sweep, corner(triangle, 0), corner(triangle, 1), corner(triangle, 2));
            if (!hit || (first && std::tuple(first->fraction, -first->depth, first_triangle) <
                                      std::tuple(hit->fraction, -hit->depth, triangle)))
                continue;
            first = hit;
            first_triangle = triangle;
        }
    }
    return first;
}

}  // namespace mote
