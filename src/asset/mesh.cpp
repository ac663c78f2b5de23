#include "asset/mesh.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <cmath>

#include "asset/formats/gltf.h"
#include "effect/text.h"

namespace mote {
namespace {

/// tinyobjloader keeps every face until the end, and its time for one grows with the square of its corners.
Result<void> check_faces(std::string_view text) {
    constexpr double most_work = 1e8;
    constexpr std::string_view space = " \t";
    std::size_t triangles = 0;
    double work = 0;
    while (!text.empty()) {
        const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(whole.size() + 1, text.size()));
        const std::string_view line = trimmed(whole);
        if (!line.starts_with('f')) continue;
        std::size_t corners = 0;
        for (std::size_t at = 0;
             (at = line.find_first_not_of(space, line.find_first_of(space, at))) != std::string_view::npos;)
            ++corners;
        triangles += std::max<std::size_t>(corners, 3) - 2;
        work += static_cast<double>(corners) * static_cast<double>(corners);
        if (triangles > most_triangles)
            return failure(fmt::format("more than the limit of {} triangles", most_triangles));
        if (work > most_work) return failure("its faces have too many corners; triangulate it");
    }
    return {};
}

Result<Mesh> read_obj(const std::string& text) {
    if (const Result<void> counted = check_faces(text); !counted) return failure(counted.error());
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

Result<Mesh> load_mesh(const Path& path, const Files& files) try {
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
} catch (const std::bad_alloc&) {
    return failure("there is not enough memory for it");
}

}  // namespace mote
