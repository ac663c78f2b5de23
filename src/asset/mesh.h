#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>

#include "asset/files.h"

namespace mote {

inline constexpr std::size_t most_triangles = 4'000'000;

struct MeshVertex {
    glm::vec3 position{0};
    glm::vec2 uv{0};  ///< From the texture's top left.

    bool operator==(const MeshVertex&) const = default;
};

/// Three vertices for each triangle, anticlockwise from outside.
struct Mesh {
    std::vector<MeshVertex> vertices;

    [[nodiscard]] std::size_t triangles() const { return vertices.size() / 3; }
    bool operator==(const Mesh&) const = default;
};

Result<void> check_vertices(const Mesh& mesh);

/// OBJ, glTF or binary glTF, by content. A glTF scene is flattened, with its nodes' transforms.
Result<Mesh> load_mesh(const Path& path, const Files& files = {});

inline constexpr std::array<std::string_view, 3> builtin_mesh_names = {"arc", "ring", "cone"};
/// Each is one unit across.
Result<Mesh> builtin_mesh(std::string_view name);

}  // namespace mote
