#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include "asset/files.h"

namespace mote {

inline constexpr std::size_t most_triangles = 4'000'000;

/// How the names of the files that `load_mesh` reads end.
inline constexpr auto mesh_endings = std::to_array<std::string_view>({".obj", ".gltf", ".glb", ".fbx"});

struct MeshVertex {
    glm::vec3 position{0};
    glm::vec2 uv{0};         ///< From the texture's top left.
    glm::i16vec4 normal{0};  ///< Of length 32767, or zero if the file gives none. Its w is padding.
    glm::u8vec4 color{255};  ///< sRGB.

    bool operator==(const MeshVertex&) const = default;
};

/// Three vertices for each triangle, anticlockwise from outside.
struct Mesh {
    std::vector<MeshVertex> vertices;

    [[nodiscard]] std::size_t triangles() const { return vertices.size() / 3; }
    bool operator==(const Mesh&) const = default;
};

glm::i16vec4 packed_normal(const glm::dvec3& direction);

bool is_gltf_name(std::string_view path);
Result<void> check_vertices(const Mesh& mesh);

/// OBJ, glTF or FBX, by content. A scene is flattened, with its nodes' transforms.
Result<Mesh> load_mesh(const Path& path, const Files& files = {});

}  // namespace mote
