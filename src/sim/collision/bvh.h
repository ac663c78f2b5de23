#pragma once

#include <memory>

#include "asset/mesh.h"
#include "sim/collision/sweep.h"

namespace mote {

/// A tree of boxes over a mesh's triangles.
class Bvh {
public:
    explicit Bvh(std::shared_ptr<const Mesh> mesh);

    [[nodiscard]] const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
    [[nodiscard]] glm::dvec3 low() const { return nodes_[0].low; }
    [[nodiscard]] glm::dvec3 high() const { return nodes_[0].high; }

    /// The first hit. Of equal ones the deepest wins, then the first in the mesh, so the tree's shape changes nothing.
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep) const;

private:
    struct Node {
        glm::vec3 low;
        std::uint32_t first = 0;  ///< A leaf's first entry in `order_`, or else the first of two children.
        glm::vec3 high;
        std::uint32_t count = 0;  ///< 0 unless it is a leaf.
    };

    void build(std::size_t node, std::uint32_t first, std::uint32_t count);
    [[nodiscard]] const glm::vec3& corner(std::uint32_t triangle, std::size_t which) const {
        return mesh_->vertices[3 * std::size_t{triangle} + which].position;
    }

    std::shared_ptr<const Mesh> mesh_;
    std::vector<std::uint32_t> order_;
    std::vector<Node> nodes_;
};

}  // namespace mote
