#include "asset/formats/gltf.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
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

/// The first four numbers of each element that the accessor's buffer view holds.
std::vector<glm::dvec4> read_elements(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
    const tinygltf::BufferView& view = item(model.bufferViews, accessor.bufferView, "buffer view");
    const std::vector<unsigned char>& data = item(model.buffers, view.buffer, "buffer").data;
    const int width = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor.componentType));
    const int count = std::min(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)), 4);
    const int stride = accessor.ByteStride(view);
    const double end = static_cast<double>(view.byteOffset) + static_cast<double>(accessor.byteOffset) +
                       (static_cast<double>(accessor.count) - 1) * stride + width * count;
    if (stride <= 0 || width <= 0 || end > static_cast<double>(data.size()))
        throw std::runtime_error(fmt::format("an accessor runs past the end of buffer {}", view.buffer));

    double (*read)(const unsigned char*, bool) = nullptr;
    switch (accessor.componentType) {
        case TINYGLTF_COMPONENT_TYPE_FLOAT: read = stored<float>; break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read = stored<std::uint32_t>; break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read = stored<std::uint16_t>; break;
        case TINYGLTF_COMPONENT_TYPE_SHORT: read = stored<std::int16_t>; break;
        case TINYGLTF_COMPONENT_TYPE_BYTE: read = stored<std::int8_t>; break;
        default: read = stored<std::uint8_t>;
    }
    std::vector<glm::dvec4> values(accessor.count, glm::dvec4(0));
    for (std::size_t i = 0; i < values.size(); ++i) {
        const unsigned char* element =
            &data[view.byteOffset + accessor.byteOffset + i * static_cast<std::size_t>(stride)];
        for (int c = 0; c < count; ++c) values[i][c] = read(element + std::ptrdiff_t{c} * width, accessor.normalized);
    }
    return values;
}

/// A sparse accessor replaces some of its view's elements, or of zeros if it has no view.
std::vector<glm::dvec4> read_accessor(const tinygltf::Model& model, int index) {
    const tinygltf::Accessor& accessor = item(model.accessors, index, "accessor");
    std::vector<glm::dvec4> values =
        accessor.bufferView < 0 ? std::vector(accessor.count, glm::dvec4(0)) : read_elements(model, accessor);
    if (!accessor.sparse.isSparse) return values;
    if (accessor.sparse.count < 0 || accessor.sparse.count > std::ssize(values))
        throw std::runtime_error(fmt::format("accessor {} replaces more elements than it has", index));
    const auto read_part = [&](const auto& part, int type, int component_type) {
        tinygltf::Accessor layout;
        layout.bufferView = part.bufferView;
        layout.byteOffset = static_cast<std::size_t>(part.byteOffset);
        layout.count = static_cast<std::size_t>(accessor.sparse.count);
        layout.type = type;
        layout.componentType = component_type;
        layout.normalized = accessor.normalized && type != TINYGLTF_TYPE_SCALAR;
        return read_elements(model, layout);
    };
    const auto places = read_part(accessor.sparse.indices, TINYGLTF_TYPE_SCALAR, accessor.sparse.indices.componentType);
    const auto replacements = read_part(accessor.sparse.values, accessor.type, accessor.componentType);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!(places[i].x >= 0 && places[i].x < static_cast<double>(values.size())))
            throw std::runtime_error(fmt::format("accessor {} has no element {}", index, places[i].x));
        values[static_cast<std::size_t>(places[i].x)] = replacements[i];
    }
    return values;
}

/// With each morph target added by its weight.
std::vector<glm::dvec4> read_attribute(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                       const std::string& name, std::span<const double> weights) {
    std::vector<glm::dvec4> values = read_accessor(model, primitive.attributes.at(name));
    for (std::size_t target = 0; target < std::min(primitive.targets.size(), weights.size()); ++target) {
        if (weights[target] == 0 || !primitive.targets[target].contains(name)) continue;
        const int index = primitive.targets[target].at(name);
        if (item(model.accessors, index, "accessor").count != values.size())
            throw std::runtime_error(fmt::format("accessor {} does not match what it morphs", index));
        const std::vector<glm::dvec4> moves = read_accessor(model, index);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] += moves[i] * weights[target];
    }
    return values;
}

glm::u8vec4 srgb_bytes(const glm::dvec4& linear) {
    const glm::dvec4 held = glm::clamp(glm::mix(linear, glm::dvec4(0), glm::isnan(linear)), 0.0, 1.0);
    return glm::convertLinearToSRGB(held) * 255.0 + 0.5;
}

void add_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, const glm::dmat4& transform,
                   std::span<const double> weights, Mesh& mesh) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) return;
    const std::vector<glm::dvec4> positions = read_attribute(model, primitive, "POSITION", weights);
    const auto read_if_there = [&](const char* name) {
        return primitive.attributes.contains(name) ? read_attribute(model, primitive, name, weights)
                                                   : std::vector<glm::dvec4>();
    };
    const auto uvs = read_if_there("TEXCOORD_0");
    const auto normals = read_if_there("NORMAL");
    const auto colors = read_if_there("COLOR_0");
    const bool has_alpha =
        !colors.empty() &&
        item(model.accessors, primitive.attributes.at("COLOR_0"), "accessor").type == TINYGLTF_TYPE_VEC4;
    const glm::dmat3 turn_normals = glm::transpose(glm::inverse(glm::dmat3(transform)));
    const bool indexed = primitive.indices >= 0;
    const auto indices = indexed ? read_accessor(model, primitive.indices) : std::vector<glm::dvec4>();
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
            MeshVertex added{transform * glm::dvec4(glm::dvec3(item(positions, vertex, "vertex")), 1),
                             uvs.empty() ? glm::vec2(0.5) : glm::vec2(item(uvs, vertex, "vertex"))};
            const auto place = static_cast<std::size_t>(vertex);
            if (place < normals.size()) added.normal = packed_normal(turn_normals * glm::dvec3(normals[place]));
            if (place < colors.size())
                added.color = srgb_bytes({glm::dvec3(colors[place]), has_alpha ? colors[place].a : 1});
            mesh.vertices.push_back(added);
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
    const auto add = [&](const tinygltf::Mesh& source, const glm::dmat4& transform, std::span<const double> weights) {
        const auto morphs = std::ranges::count_if(weights, [](double weight) { return weight != 0; });
        for (const tinygltf::Primitive& primitive : source.primitives) {
            std::size_t most = 1;
            for (const auto& [name, accessor] : primitive.attributes)
                most = std::max(most, item(model.accessors, accessor, "accessor").count);
            if (primitive.indices >= 0)
                most = std::max(most, item(model.accessors, primitive.indices, "accessor").count);
            elements += static_cast<double>(most) * static_cast<double>(1 + morphs);
            if (elements > 3.0 * most_triangles)
                throw std::length_error(
                    fmt::format("more than the limit of {} triangles, or of their vertices", most_triangles));
            add_primitive(model, primitive, transform, weights, mesh);
        }
    };
    if (model.scenes.empty()) {
        for (const tinygltf::Mesh& source : model.meshes) add(source, glm::dmat4(1), source.weights);
        return mesh;
    }
    std::vector<std::pair<int, glm::dmat4>> queue;
    for (const int root : item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        queue.emplace_back(root, 1);
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const tinygltf::Node& node = item(model.nodes, queue[i].first, "node");
        if (i >= model.nodes.size()) throw std::runtime_error("its nodes do not form a tree");
        const glm::dmat4 transform = queue[i].second * transform_of(node);
        if (node.mesh >= 0) {
            const tinygltf::Mesh& source = item(model.meshes, node.mesh, "mesh");
            add(source, transform, node.weights.empty() ? source.weights : node.weights);
        }
        for (const int child : node.children) queue.emplace_back(child, transform);
    }
    return mesh;
}

Result<void> check_extensions(const Json& json) {
    constexpr auto compressions =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"draco", "Draco"}, {"meshopt", "meshopt"}});
    const std::string required =
        json.contains("extensionsRequired") ? format_json_line(json["extensionsRequired"]) : "";
    for (const auto& [word, name] : compressions) {
        if (required.find(word) != std::string::npos)
            return failure(
                fmt::format("the glTF is compressed with {}, which is not read; export it uncompressed", name));
    }
    return {};
}

/// Gives tinygltf the buffers' files, and no others. It decodes a URI as a web form, where "+" is a space, so each
/// is looked up by that spelling.
class BufferFiles {
public:
    BufferFiles(const Json& json, const Path& folder, const Files& files) : files_(files) {
        if (!json.contains("buffers")) return;
        for (const Json& buffer : json["buffers"]) {
            if (!buffer.contains("uri") || !buffer["uri"].is_string()) continue;
            const auto& uri = buffer["uri"].get_ref<const std::string&>();
            if (!uri.starts_with("data:")) paths_[as_form(unescaped(uri))] = folder / path_from(unescaped(uri));
        }
    }

    /// Later releases want more callbacks, and ignore them all if one is missing.
    template <class Callbacks = tinygltf::FsCallbacks>
    Callbacks callbacks() {
        Callbacks all{};
        all.user_data = this;
        all.FileExists = [](const std::string& name, void* self) {
            return static_cast<BufferFiles*>(self)->paths_.contains(as_form(name));
        };
        all.ExpandFilePath = [](const std::string& name, void*) { return name; };
        all.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* error, const std::string& name,
                               void* self) {
            const Result<std::string> file = static_cast<BufferFiles*>(self)->read(name);
            if (file) out->assign(file->begin(), file->end());
            if (!file && error != nullptr) *error = file.error();
            return file.has_value();
        };
        all.WriteWholeFile = [](auto...) { return false; };
        if constexpr (requires { all.GetFileSizeInBytes; }) {
            all.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
                *size = 0;  // `read` keeps the limit.
                return true;
            };
        }
        return all;
    }

    static std::string unescaped(std::string_view uri) {
        std::string name;
        for (std::size_t at = 0; at < uri.size(); ++at) {
            unsigned char byte = 0;
            const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                                std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
            name += escape ? static_cast<char>(byte) : uri[at];
            at += escape ? 2 : 0;
        }
        return name;
    }

private:
    static std::string as_form(std::string name) {
        std::ranges::replace(name, '+', ' ');
        return name;
    }

    Result<std::string> read(const std::string& name) {
        Result<std::string> file = files_.read(paths_.at(as_form(name)));
        bytes_ += file ? file->size() : 0;
        if (bytes_ <= largest_file_bytes) return file;
        return failure(fmt::format("its files hold more than the limit of {} MB", largest_file_bytes >> 20));
    }

    const Files& files_;
    std::map<std::string, Path> paths_;
    std::size_t bytes_ = 0;
};

/// The bytes of the images that lie within the file, by their numbers.
using InnerImages = std::map<int, std::string>;

/// `take` gets the model, the file's JSON and its images.
template <class Value, class Take>
Result<Value> with_gltf(std::string_view bytes, const Path& folder, const Files& files, const Take& take) {
    // tinygltf recurses as deep as the JSON is nested. A binary file's is the first chunk, after 20 bytes.
    std::string_view text = bytes;
    if (bytes.starts_with("glTF") && bytes.size() >= 20) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes[12], sizeof length);
        text = bytes.substr(20, length);
    }
    const auto json = parse_json(text, RepeatedKeys::KeepLast);
    if (!json) return failure(describe("the glTF", json.error()));
    if (const Result<void> readable = check_extensions(*json); !readable) return failure(readable.error());

    BufferFiles buffers(*json, folder, files);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(buffers.callbacks());
    InnerImages images;
    loader.SetImageLoader(
        [](tinygltf::Image*, int number, std::string*, std::string*, int, int, const unsigned char* data, int size,
           void* kept) {
            const bool is_wanted = std::is_same_v<Value, Image> && static_cast<InnerImages*>(kept)->size() < 64;
            if (is_wanted) (*static_cast<InnerImages*>(kept))[number].assign(data, data + size);
            return true;
        },
        &images);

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
        return take(model, *json, images);
    } catch (const std::length_error& limit) {
        return failure(limit.what());
    } catch (const std::exception& cause) {
        return failure(fmt::format("the glTF is damaged: {}", cause.what()));
    }
}

}  // namespace

bool is_gltf(std::string_view bytes) {
    return bytes.starts_with("glTF") ||
           trimmed(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0)).starts_with('{');
}

Result<Mesh> read_gltf(std::string_view bytes, const Path& folder, const Files& files) {
    return with_gltf<Mesh>(bytes, folder, files,
                           [](const tinygltf::Model& model, const auto&...) { return flatten(model); });
}

Result<Image> read_gltf_base_color(std::string_view bytes, const Path& folder, const Files& files) {
    const auto take = [&](const tinygltf::Model& model, const Json& json, const InnerImages& images) -> Result<Image> {
        if (model.materials.empty()) return failure("the glTF has no material");
        const auto textured = std::ranges::find_if(model.materials, [](const tinygltf::Material& material) {
            return material.pbrMetallicRoughness.baseColorTexture.index >= 0;
        });
        const auto& surface = (textured != model.materials.end() ? *textured : model.materials[0]).pbrMetallicRoughness;
        Result<Image> image = Image::filled(1, 1, Pixel(255));
        if (surface.baseColorTexture.index >= 0) {
            const int number = item(model.textures, surface.baseColorTexture.index, "texture").source;
            const auto file = [&] {
                const Json& uri = json.at("images").at(static_cast<std::size_t>(number)).at("uri");
                return files.read(folder / path_from(BufferFiles::unescaped(uri.get<std::string>())));
            };
            image = (images.contains(number) ? images.at(number) : file()).and_then(decode_image);
        }
        if (!image || surface.baseColorFactor.size() != 4) return image;
        const glm::ivec4 factor = srgb_bytes(glm::make_vec4(surface.baseColorFactor.data()));
        for (Pixel& pixel : image->pixels) pixel = (glm::ivec4(pixel) * factor + 127) / 255;
        return image;
    };
    return with_gltf<Image>(bytes, folder, files, take);
}

}  // namespace mote
