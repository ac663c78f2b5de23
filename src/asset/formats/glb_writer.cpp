#include <cstddef>

#include "asset/formats/gltf.h"
#include "effect/json.h"

namespace mote {
namespace {

std::string little_endian(std::size_t number) {
    return {static_cast<char>(number), static_cast<char>(number >> 8), static_cast<char>(number >> 16),
            static_cast<char>(number >> 24)};
}

}  // namespace

std::string write_glb(const Mesh& mesh) {
    constexpr int float_type = 5126;
    const std::string_view data(reinterpret_cast<const char*>(mesh.vertices.data()),
                                mesh.vertices.size() * sizeof(MeshVertex));
    glm::vec3 low = mesh.vertices[0].position;
    glm::vec3 high = low;
    for (const MeshVertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    const auto accessor = [&](const char* type, std::size_t offset) {
        return Json{{"bufferView", 0},
                    {"byteOffset", offset},
                    {"componentType", float_type},
                    {"count", mesh.vertices.size()},
                    {"type", type}};
    };
    Json json = Json::parse(R"({"asset": {"version": "2.0", "generator": "Mote"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}]})");
    json["accessors"] = {accessor("VEC3", offsetof(MeshVertex, position)), accessor("VEC2", offsetof(MeshVertex, uv))};
    json["accessors"][0]["min"] = {low.x, low.y, low.z};
    json["accessors"][0]["max"] = {high.x, high.y, high.z};
    json["bufferViews"][0] = {{"buffer", 0}, {"byteLength", data.size()}, {"byteStride", sizeof(MeshVertex)}};
    json["buffers"][0] = {{"byteLength", data.size()}};
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        little_endian(text.size()) + "JSON" + text + little_endian(data.size()) + "BIN" + '\0' + std::string(data);
    return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
}

}  // namespace mote
