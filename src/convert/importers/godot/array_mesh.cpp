// An ArrayMesh keeps its vertices as the bytes that the GPU takes. Places and texture coordinates are read from them.
#include <glm/gtc/packing.hpp>

#include <bit>

#include "asset/pack/byte_reader.h"
#include "convert/importers/godot/particles.h"

namespace mote {
namespace {

enum class Stored { Floats, Halves, Shares };

/// One of a vertex's attributes.
struct VertexStream {
    std::string bytes{};
    std::size_t offset = 0;
    std::size_t stride = 0;
    Stored stored = Stored::Floats;

    [[nodiscard]] glm::vec3 at(std::size_t vertex, int count) const {
        ByteReader in(bytes);
        in.take(vertex * stride + offset);
        glm::vec3 value(0);
        for (int i = 0; i < count; ++i) {
            const glm::u16vec2 low{in.byte(), in.byte()};
            const auto word = static_cast<std::uint16_t>(low.x | low.y << 8);
            if (stored != Stored::Floats) {
                value[i] = stored == Stored::Halves ? glm::unpackHalf1x16(word) : glm::unpackUnorm1x16(word);
            } else {
                const glm::uvec2 high{in.byte(), in.byte()};
                value[i] = std::bit_cast<float>(word | high.x << 16 | high.y << 24);
            }
        }
        return value;
    }
};

enum VertexBit { normal_bit = 1, tangent_bit, color_bit, uv_bit };

/// Everything is interleaved, and each attribute has a bit, nine further on, that says it is compressed.
std::array<VertexStream, 2> godot3_streams(const Tree& surface, std::size_t count) {
    constexpr int octahedral_bit = 21;
    const auto has = [format = surface["format"].id()](int bit) { return (format >> bit & 1) != 0; };
    const auto size = [&](int bit, std::size_t small, std::size_t full) {
        return !has(bit) ? 0 : has(bit + 9) ? small : full;
    };
    const std::string bytes = godot_bytes(surface["array_data"]);
    const std::size_t directions = has(octahedral_bit) ? size(normal_bit, 4, 4) + size(tangent_bit, 0, 4)
                                                       : size(normal_bit, 4, 12) + size(tangent_bit, 4, 16);
    return {VertexStream{bytes, 0, bytes.size() / count, has(9) ? Stored::Halves : Stored::Floats},
            {has(uv_bit) ? bytes : "", size(0, 8, 12) + directions + size(color_bit, 4, 16), bytes.size() / count,
             has(uv_bit + 9) ? Stored::Halves : Stored::Floats}};
}

/// Since 4.2, the places come together before the normals, and may be shares of the bounds.
std::array<VertexStream, 2> godot4_streams(const Tree& surface, std::size_t count) {
    constexpr int compressed_bit = 29;
    constexpr int apart_bit = 35;
    const auto has = [format = surface["format"].id()](int bit) { return (format >> bit & 1) != 0; };
    const Stored stored = has(compressed_bit) ? Stored::Shares : Stored::Floats;
    const std::string places = godot_bytes(surface["vertex_data"]);
    const std::string others = has(uv_bit) ? godot_bytes(surface["attribute_data"]) : "";
    return {VertexStream{places, 0,
                         has(compressed_bit) ? 8
                         : has(apart_bit)    ? 12
                                             : places.size() / count,
                         stored},
            {others, has(color_bit) ? 4U : 0U, others.size() / count, stored}};
}

void add_surface(const Tree& surface, bool is_old, Mesh& mesh) {
    const auto count = static_cast<std::size_t>(std::max(surface["vertex_count"].whole(), 0));
    if (count == 0 || surface["primitive"].whole() != (is_old ? 4 : 3)) return;
    const auto [places, uvs] = is_old ? godot3_streams(surface, count) : godot4_streams(surface, count);
    if (places.stride == 0) return;
    std::vector<double> bounds = surface["aabb"].numbers;
    bounds.resize(6);
    const std::string indices = godot_bytes(surface[is_old ? "array_index_data" : "index_data"]);
    const std::size_t width = count > 65536 ? 4 : 2;
    const std::size_t corners = (indices.empty() ? count : indices.size() / width) / 3 * 3;
    for (std::size_t i = 0; i < corners && mesh.triangles() < most_triangles; ++i) {
        const std::size_t corner = i - i % 3 + (3 - i % 3) % 3;  // Godot's faces are clockwise.
        std::size_t index = indices.empty() ? corner : 0;
        for (std::size_t byte = 0; !indices.empty() && byte < width; ++byte)
            index |= std::size_t{static_cast<unsigned char>(indices[corner * width + byte])} << (8 * byte);
        MeshVertex vertex{places.at(index, 3), uvs.bytes.empty() ? glm::vec2(0.5F) : glm::vec2(uvs.at(index, 2))};
        if (places.stored == Stored::Shares)
            vertex.position = glm::vec3(bounds[0], bounds[1], bounds[2]) +
                              vertex.position * glm::vec3(bounds[3], bounds[4], bounds[5]);
        if (const glm::vec2 reach = surface["uv_scale"].parts(); reach != glm::vec2(0))
            vertex.uv = (vertex.uv - 0.5F) * reach;
        if (!std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = {};
        mesh.vertices.push_back(vertex);
    }
}

}  // namespace

const Tree& first_godot_surface(const GodotObject& mesh) {
    return mesh.is_godot3() ? mesh["surfaces/0"] : mesh["_surfaces"].at(0);
}

Mesh godot_array_mesh(const GodotObject& mesh) try {
    Mesh result;
    for (const Tree& surface : mesh["_surfaces"].items) add_surface(surface, false, result);
    for (const auto& [key, surface] : mesh.properties()) {
        if (key.starts_with("surfaces/")) add_surface(*surface, true, result);
    }
    return check_vertices(result) ? result : Mesh();
} catch (const PackError&) {
    return {};
}

}  // namespace mote
