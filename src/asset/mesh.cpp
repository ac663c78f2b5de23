#include "asset/mesh.h"

#include <cmath>

#include "effect/text.h"

namespace mote {

glm::i16vec4 packed_normal(const glm::dvec3& direction) {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? glm::i16vec4(glm::round(direction / length * 32767.0), 0)
                                               : glm::i16vec4(0);
}

bool is_gltf_name(std::string_view path) {
    const std::string name = lower_case(path);
    return name.ends_with(".gltf") || name.ends_with(".glb");
}

Result<void> check_vertices(const Mesh& mesh) {
    for (const MeshVertex& vertex : mesh.vertices) {
        const glm::vec3& p = vertex.position;
        if (!(std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1e9F))
            return failure("a vertex is infinite, or farther out than 1e9");
    }
    return {};
}

}  // namespace mote
