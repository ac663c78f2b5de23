#include "asset/formats/gltf.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <cstring>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

#include "effect/json.h"
#include "effect/text.h"

namespace mote {
namespace {

template <class Item>
const Item& item(const std::vector<Item>& items, std::int64_t index, std::string_view what) {
    if (index < 0 || index >= std::ssize(items))
        throw std::runtime_error(fmt::format("there is no {} {}", what, index));
    return items[static_cast<std::size_t>(index)];
}

template <class Number>
double stored(const unsigned char* bytes, bool normalized) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return normalized ? static_cast<double>(number) / static_cast<double>(std::numeric_limits<Number>::max())
                      : static_cast<double>(number);
}

std::vector<glm::dvec3> read_accessor(const tinygltf::Model& model, int index) {
    const tinygltf::Accessor& accessor = item(model.accessors, index, "accessor");
    const tinygltf::BufferView& view = item(model.bufferViews, accessor.bufferView, "buffer view");
    const std::vector<unsigned char>& data = item(model.buffers, view.buffer, "buffer").data;
    const int width = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor.componentType));
    const int count = std::min(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)), 3);
    const int stride = accessor.ByteStride(view);
    const double end = static_cast<double>(view.byteOffset) + static_cast<double>(accessor.byteOffset) +
                       (static_cast<double>(accessor.count) - 1) * stride + width * count;
    if (stride <= 0 || end > static_cast<double>(data.size()))
        throw std::runtime_error(fmt::format("accessor {} runs past the end of its buffer", index));

    double (*read)(const unsigned char*, bool) = nullptr;
    switch (accessor.componentType) {
        case TINYGLTF_COMPONENT_TYPE_FLOAT: read = stored<float>; break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read = stored<std::uint32_t>; break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read = stored<std::uint16_t>; break;
        case TINYGLTF_COMPONENT_TYPE_SHORT: read = stored<std::int16_t>; break;
        case TINYGLTF_COMPONENT_TYPE_BYTE: read = stored<std::int8_t>; break;
        default: read = stored<std::uint8_t>;
    }
    std::vector<glm::dvec3> values(accessor.count, glm::dvec3(0));
    for (std::size_t i = 0; i < values.size(); ++i) {
        const unsigned char* element =
            &data[view.byteOffset + accessor.byteOffset + i * static_cast<std::size_t>(stride)];
        for (int c = 0; c < count; ++c) values[i][c] = read(element + std::ptrdiff_t{c} * width, accessor.normalized);
    }
    return values;
}

void add_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, const glm::dmat4& transform,
                   Mesh& mesh) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) return;
    const std::vector<glm::dvec3> positions = read_accessor(model, primitive.attributes.at("POSITION"));
    const auto uvs = primitive.attributes.contains("TEXCOORD_0")
                         ? read_accessor(model, primitive.attributes.at("TEXCOORD_0"))
                         : std::vector(positions.size(), glm::dvec3(0.5));
    const bool indexed = primitive.indices >= 0;
    const auto indices = indexed ? read_accessor(model, primitive.indices) : std::vector<glm::dvec3>();
    const bool mirrored = glm::determinant(transform) < 0;
    const std::size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (std::size_t i = 0; i + 2 < (indexed ? indices : positions).size() && mesh.triangles() <= most_triangles;
         i += step) {
        std::array<std::size_t, 3> corners = {primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i, i + 1, i + 2};
        if (mirrored != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1))
            std::swap(corners[1], corners[2]);
        for (const std::size_t corner : corners) {
            const auto vertex = indexed ? static_cast<std::int64_t>(std::fmin(std::fmax(indices[corner].x, -1), 1e15))
                                        : static_cast<std::int64_t>(corner);
            mesh.vertices.push_back({glm::vec3(transform * glm::dvec4(item(positions, vertex, "vertex"), 1)),
                                     glm::vec2(item(uvs, vertex, "vertex"))});
        }
    }
}

glm::dmat4 transform_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    glm::dmat4 transform(1);
    if (node.translation.size() == 3) transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
    if (const auto& q = node.rotation; q.size() == 4) transform *= glm::mat4_cast(glm::dquat(q[3], q[0], q[1], q[2]));
    if (node.scale.size() == 3) transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
    return transform;
}

Mesh flatten(const tinygltf::Model& model) {
    Mesh mesh;
    double elements = 0;  // Any number of nodes may have the same ones read again.
    const auto add = [&](const tinygltf::Mesh& source, const glm::dmat4& transform) {
        for (const tinygltf::Primitive& primitive : source.primitives) {
            std::size_t most = 1;
            for (const auto& [name, accessor] : primitive.attributes)
                most = std::max(most, item(model.accessors, accessor, "accessor").count);
            if (primitive.indices >= 0)
                most = std::max(most, item(model.accessors, primitive.indices, "accessor").count);
            elements += static_cast<double>(most);
            if (elements > 3.0 * most_triangles)
                throw std::length_error(
                    fmt::format("more than the limit of {} triangles, or of their vertices", most_triangles));
            add_primitive(model, primitive, transform, mesh);
        }
    };
    if (model.scenes.empty()) {
        for (const tinygltf::Mesh& source : model.meshes) add(source, glm::dmat4(1));
        return mesh;
    }
    std::vector<std::pair<int, glm::dmat4>> queue;
    for (const int root : item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        queue.emplace_back(root, 1);
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const tinygltf::Node& node = item(model.nodes, queue[i].first, "node");
        if (i >= model.nodes.size()) throw std::runtime_error("its nodes do not form a tree");
        const glm::dmat4 transform = queue[i].second * transform_of(node);
        if (node.mesh >= 0) add(item(model.meshes, node.mesh, "mesh"), transform);
        for (const int child : node.children) queue.emplace_back(child, transform);
    }
    return mesh;
}

}  // namespace

Result<Mesh> read_gltf(std::string_view bytes, const Path& folder, const Files& files) {
    // tinygltf recurses as deep as the JSON is nested. A binary file's is the first chunk, after 20 bytes.
    std::string_view text = bytes;
    if (bytes.starts_with("glTF") && bytes.size() >= 20) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes[12], sizeof length);
        text = bytes.substr(20, length);
    }
    if (const auto json = parse_json(text, RepeatedKeys::KeepLast); !json)
        return failure(describe("the glTF", json.error()));

    using Reader = std::function<Result<std::string>(const std::string&)>;
    std::size_t read_in_all = 0;
    Reader read = [&](const std::string& name) {
        Result<std::string> file = files.read(folder / path_from(name));
        read_in_all += file ? file->size() : 0;
        return read_in_all <= largest_file_bytes
                   ? std::move(file)
                   : failure(fmt::format("its files hold more than the limit of {} MB", largest_file_bytes >> 20));
    };
    tinygltf::FsCallbacks callbacks{};
    callbacks.user_data = &read;
    callbacks.FileExists = [](const std::string&, void*) { return true; };
    callbacks.ExpandFilePath = [](const std::string& name, void*) { return name; };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* error, const std::string& name,
                                 void* reader) {
        const Result<std::string> file = (*static_cast<Reader*>(reader))(name);
        if (file) out->assign(file->begin(), file->end());
        if (!file && error != nullptr) *error = file.error();
        return file.has_value();
    };
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks);
    loader.SetImageLoader([](auto...) { return true; }, nullptr);

    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    try {
        const bool loaded =
            bytes.starts_with("glTF")
                ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                              reinterpret_cast<const unsigned char*>(bytes.data()), size)
                : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, "");
        if (!loaded) return failure(fmt::format("the glTF cannot be read: {}", trimmed(error)));
        return flatten(model);
    } catch (const std::length_error& limit) {
        return failure(limit.what());
    } catch (const std::exception& cause) {
        return failure(fmt::format("the glTF is damaged: {}", cause.what()));
    }
}

}  // namespace mote
