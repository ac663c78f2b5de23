#include <algorithm>
#include <glm/gtc/color_space.hpp>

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
    const auto any = [&](const auto& holds) { return std::ranges::any_of(mesh.vertices, holds); };
    const bool has_normals = any([](const MeshVertex& vertex) { return vertex.normal != MeshVertex().normal; });
    const bool has_colors = any([](const MeshVertex& vertex) { return vertex.color != MeshVertex().color; });
    std::string data;
    const auto append = [&](const auto& floats) { data.append(reinterpret_cast<const char*>(&floats), sizeof floats); };
    for (const MeshVertex& vertex : mesh.vertices) {
        append(vertex.position);
        append(vertex.uv);
        if (has_normals) append(glm::vec3(vertex.normal) / 32767.0F);
        if (has_colors) append(glm::convertSRGBToLinear(glm::vec4(vertex.color) / 255.0F));
    }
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
    json["accessors"] = {accessor("VEC3", 0), accessor("VEC2", 12)};
    const auto add = [&](const char* name, const char* type, std::size_t offset) {
        json["meshes"][0]["primitives"][0]["attributes"][name] = json["accessors"].size();
        json["accessors"].push_back(accessor(type, offset));
    };
    if (has_normals) add("NORMAL", "VEC3", 20);
    if (has_colors) add("COLOR_0", "VEC4", has_normals ? 32 : 20);
    json["accessors"][0]["min"] = {low.x, low.y, low.z};
    json["accessors"][0]["max"] = {high.x, high.y, high.z};
    json["bufferViews"][0] = {
        {"buffer", 0}, {"byteLength", data.size()}, {"byteStride", data.size() / mesh.vertices.size()}};
    json["buffers"][0] = {{"byteLength", data.size()}};
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        little_endian(text.size()) + "JSON" + text + little_endian(data.size()) + "BIN" + '\0' + data;
    return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
}

}  // namespace mote
