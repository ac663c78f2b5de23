#include "asset/mesh.h"

#include <cmath>

namespace mote {

Result<void> check_vertices(const Mesh& mesh) {
    for (const MeshVertex& vertex : mesh.vertices) {
        const glm::vec3& p = vertex.position;
        if (!(std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1e9F))
            return failure("a vertex is infinite, or farther out than 1e9");
    }
    return {};
}

}  // namespace mote
