// tinyobjloader reads the numbers. Its own triangles are wrong for concave faces, and differ between its releases.

#include "asset/formats/obj.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

#include "asset/polygon.h"
#include "effect/text.h"

namespace mote {
namespace {

/// Many programs put red, green and blue after a vertex's place. White if this one did not.
glm::u8vec4 color_of_vertex(std::string_view numbers) {
    std::array<double, 6> read{};
    for (double& number : read) {
        numbers = trimmed(numbers);
        if (!take_number(numbers, number)) return glm::u8vec4(255);
    }
    const glm::dvec3 color(read[3], read[4], read[5]);
    const bool in_bytes = std::max({color.r, color.g, color.b}) > 1.5;
    return {glm::clamp(color * (in_bytes ? 1.0 : 255.0), 0.0, 255.0) + 0.5, 255};
}

/// Finds what the library would misread in silence, and faces that would take too long. It also takes each vertex's
/// colour, which the library's callbacks leave out.
Result<void> check_lines(std::string_view text, std::vector<glm::u8vec4>& colors) {
    constexpr double most_work = 1e8;
    constexpr std::string_view space = " \t";
    std::size_t triangles = 0;
    double work = 0;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(
            std::min(whole.size() + (text.substr(whole.size()).starts_with("\r\n") ? 2 : 1), text.size()));
        const std::string_view line = trimmed(whole.substr(0, whole.find('#')));
        const std::string_view kind = line.substr(0, line.find_first_of(space));
        for (std::size_t at = 0; (kind == "v" || kind == "vt") && (at = line.find(',', at)) < line.size() - 1;) {
            if (space.find(line[++at]) == std::string_view::npos)
                return failure(fmt::format("line {}: a number has a decimal comma; export it with points", number));
        }
        if (kind == "v" && line.size() > 1) colors.push_back(color_of_vertex(line.substr(1)));
        if (kind != "f") continue;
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

struct ObjLists {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> uvs;
    std::vector<glm::i16vec4> normals;
    std::vector<glm::i64vec3> corners;  ///< Places in those three, of one face after another.
    std::vector<std::size_t> face_ends;
};

ObjLists read_lists(const std::string& text) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* lists, float x, float y, float z, float /*w*/) {
        static_cast<ObjLists*>(lists)->positions.emplace_back(x, y, z);
    };
    callbacks.texcoord_cb = [](void* lists, float u, float v, float /*w*/) {
        static_cast<ObjLists*>(lists)->uvs.emplace_back(u, 1 - v);
    };
    callbacks.normal_cb = [](void* lists, float x, float y, float z) {
        static_cast<ObjLists*>(lists)->normals.push_back(packed_normal({x, y, z}));
    };
    callbacks.index_cb = [](void* user, tinyobj::index_t* indices, int count) {
        ObjLists& lists = *static_cast<ObjLists*>(user);
        const auto place = [](std::int64_t index, std::int64_t known) { return index < 0 ? known + index : index - 1; };
        for (const tinyobj::index_t& index : std::span(indices, static_cast<std::size_t>(count))) {
            if (index.vertex_index == 0) break;  // The words of a comment.
            lists.corners.emplace_back(place(index.vertex_index, std::ssize(lists.positions)),
                                       place(index.texcoord_index, std::ssize(lists.uvs)),
                                       place(index.normal_index, std::ssize(lists.normals)));
        }
        lists.face_ends.push_back(lists.corners.size());
    };
    ObjLists lists;
    std::istringstream stream(text);
    tinyobj::LoadObjWithCallback(stream, callbacks, &lists);
    return lists;
}

}  // namespace

Result<Mesh> read_obj(const std::string& text) {
    std::vector<glm::u8vec4> colors;
    if (const Result<void> checked = check_lines(text, colors); !checked) return failure(checked.error());
    const ObjLists lists = read_lists(text);
    Mesh mesh;
    std::vector<MeshVertex> face;
    for (std::size_t corner = 0; const std::size_t end : lists.face_ends) {
        for (face.clear(); corner < end; ++corner) {
            const glm::i64vec3 places = lists.corners[corner];
            if (places.x < 0 || places.x >= std::ssize(lists.positions))
                return failure(
                    fmt::format("a face uses vertex {}, and there are {}", places.x + 1, lists.positions.size()));
            const bool has_uv = places.y >= 0 && places.y < std::ssize(lists.uvs);
            face.push_back({lists.positions[static_cast<std::size_t>(places.x)],
                            has_uv ? lists.uvs[static_cast<std::size_t>(places.y)] : glm::vec2(0.5F)});
            if (places.z >= 0 && places.z < std::ssize(lists.normals))
                face.back().normal = lists.normals[static_cast<std::size_t>(places.z)];
            if (colors.size() == lists.positions.size()) face.back().color = colors[static_cast<std::size_t>(places.x)];
        }
        add_polygon(face, mesh);
    }
    return mesh;
}

}  // namespace mote
