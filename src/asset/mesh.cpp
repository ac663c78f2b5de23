#include "asset/mesh.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <cmath>

#include "asset/formats/formats.h"
#include "asset/formats/gltf.h"

namespace mote {
namespace {

Result<Mesh> read_obj(const std::string& text) {
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(text, "")) return failure(std::string(trimmed(reader.Error())));
    const std::vector<float>& positions = reader.GetAttrib().vertices;
    const std::vector<float>& uvs = reader.GetAttrib().texcoords;
    Mesh mesh;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& index : shape.mesh.indices) {
            const auto p = static_cast<std::size_t>(index.vertex_index);
            const auto t = static_cast<std::size_t>(index.texcoord_index);
            if (p >= positions.size() / 3)
                return failure(fmt::format("a face uses vertex {}, and there are {}", index.vertex_index + 1,
                                           positions.size() / 3));
            mesh.vertices.push_back({{positions[3 * p], positions[3 * p + 1], positions[3 * p + 2]},
                                     t < uvs.size() / 2 ? glm::vec2(uvs[2 * t], 1 - uvs[2 * t + 1]) : glm::vec2(0.5F)});
        }
    }
    return mesh;
}

}  // namespace

Result<Mesh> load_mesh(const Path& path, const Files& files) {
    Result<std::string> bytes = files.read(path);
    if (!bytes) return failure(bytes.error());
    if (bytes->starts_with("\xef\xbb\xbf")) bytes->erase(0, 3);
    const bool gltf = bytes->starts_with("glTF") || trimmed(*bytes).starts_with('{');
    Result<Mesh> mesh = gltf ? read_gltf(*bytes, path.parent_path(), files) : read_obj(*bytes);
    if (!mesh) return mesh;
    if (mesh->vertices.empty()) return failure("no triangles were found; Mote reads OBJ and glTF");
    if (mesh->triangles() > most_triangles)
        return failure(fmt::format("more than the limit of {} triangles", most_triangles));
    for (const MeshVertex& vertex : mesh->vertices) {
        const glm::vec3& p = vertex.position;
        if (!(std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1e9F))
            return failure("a vertex is infinite, or farther out than 1e9");
    }
    return mesh;
}

}  // namespace mote
