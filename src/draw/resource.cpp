#include "draw/resource.h"

#include <bit>
#include <cstring>
#include <map>
#include <mutex>

#include "draw/sheet.h"
#include "draw/streams.h"

namespace mote {
namespace {

struct KnownResources {
    std::mutex mutex;
    std::map<std::uint64_t, std::weak_ptr<const Resource>> by_number;
    std::uint64_t last_number = 0;
};

KnownResources& known_resources() {
    static KnownResources known;
    return known;
}

template <class Texel>
ResourceContent data_of(const std::vector<Texel>& texels) {
    const std::size_t width = std::min(texels.size(), data_width);
    const std::size_t height = (texels.size() + data_width - 1) / data_width;
    ResourceContent content{ResourceContent::Kind::Data, static_cast<int>(width), static_cast<int>(height),
                            std::vector(4 * width * height, Pixel(0)), true};
    std::memcpy(&content.words[0].r, texels.data(), texels.size() * texel_bytes);
    return content;
}

ResourceContent content_of(const SheetRecipe& recipe, int largest_side) {
    const PackedSheet layout(*recipe.flipbook, recipe.mipmaps, largest_side);
    if (recipe.table) return data_of(layout.table());
    Image page = layout.page();
    return {ResourceContent::Kind::Pixels, page.width, page.height, std::move(page.pixels), recipe.nearest};
}

ResourceContent content_of(const GradientRecipe& recipe, int /*largest_side*/) {
    ResourceContent content{ResourceContent::Kind::Pixels, 256};
    for (int x = 0; x < content.width; ++x)
        content.words.emplace_back(glm::clamp(recipe.colors.at(x / 255.0), 0.0, 1.0) * 255.0 + 0.5);
    return content;
}

ResourceContent content_of(const ImageRecipe& recipe, int largest_side) {
    const Image& whole = *recipe.flipbook->frames[0].image;
    const glm::ivec2 size = glm::min(glm::ivec2(whole.width, whole.height), largest_side);
    Image image = size == glm::ivec2(whole.width, whole.height) ? whole : resized(whole, size.x, size.y);
    return {ResourceContent::Kind::Pixels, size.x, size.y, std::move(image.pixels), false, true, true};
}

void add_row(const Mesh& mesh, const OrderedTriangle& triangle, bool flat, std::vector<glm::uvec4>& texels) {
    const glm::ivec3 face(packed_normal(glm::dvec3(triangle.plane * triangle.winding)));
    for (const MeshVertex& vertex : std::span(mesh.vertices).subspan(triangle.first_vertex, 3)) {
        const glm::uvec3 normal((flat || vertex.normal == glm::i16vec4(0) ? face : glm::ivec3(vertex.normal)) + 32767);
        const glm::uvec4 color(vertex.color);
        texels.emplace_back(glm::floatBitsToUint(vertex.position),
                            color.r | color.g << 8 | color.b << 16 | color.a << 24);
        texels.emplace_back(glm::floatBitsToUint(vertex.uv), normal.x | normal.y << 16,
                            normal.z | (triangle.winding > 0 ? 2U : 0U) << 16);
    }
    texels.push_back(glm::floatBitsToUint(triangle.plane));
}

ResourceContent content_of(const MeshRecipe& recipe, int /*largest_side*/) {
    std::size_t rows = 0;
    for (const auto& mesh : recipe.meshes) rows = std::max(rows, mesh->triangles());
    std::vector<glm::uvec4> texels;
    for (std::size_t i = 0; i < recipe.meshes.size(); ++i) {
        for (const OrderedTriangle& triangle : *recipe.orders[i])
            add_row(*recipe.meshes[i], triangle, recipe.flat, texels);
        texels.resize((i + 1) * rows * MeshRecipe::texels_in_a_row, glm::uvec4(0));
    }
    return data_of(texels);
}

std::span<const std::uint32_t> corners_of(IndexRecipe::Item item) {
    static constexpr auto quad = std::to_array<std::uint32_t>({0, 1, 2, 2, 1, 3});
    static constexpr auto octagon =
        std::to_array<std::uint32_t>({0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0});
    return item == IndexRecipe::Item::Octagon ? std::span<const std::uint32_t>(octagon)
                                              : std::span(quad).first(item == IndexRecipe::Item::Quad ? 6 : 3);
}

ResourceContent content_of(const IndexRecipe& recipe, int /*largest_side*/) {
    const std::uint32_t each = recipe.indices_of_an_item();
    ResourceContent content{ResourceContent::Kind::Indices, static_cast<int>(each * recipe.group)};
    for (std::uint32_t item = 0; item < recipe.group; ++item) {
        for (std::uint32_t i = 0; i < each; ++i) {
            const std::uint32_t corner = recipe.item == IndexRecipe::Item::Mesh ? i : corners_of(recipe.item)[i];
            content.words.push_back(std::bit_cast<Pixel>(item * recipe.corners + corner));
        }
    }
    return content;
}

}  // namespace

std::uint32_t IndexRecipe::indices_of_an_item() const {
    return item == Item::Mesh ? corners : static_cast<std::uint32_t>(corners_of(item).size());
}

bool Resource::is_table() const {
    const auto* sheet = std::get_if<SheetRecipe>(&recipe);
    return sheet != nullptr ? sheet->table : std::holds_alternative<MeshRecipe>(recipe);
}

ResourceContent Resource::content(int largest_side) const {
    return std::visit([=](const auto& held) { return content_of(held, largest_side); }, recipe);
}

std::shared_ptr<const Resource> resource_for(ResourceRecipe recipe) {
    KnownResources& known = known_resources();
    const std::lock_guard lock(known.mutex);
    std::erase_if(known.by_number, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [number, held] : known.by_number) {
        if (auto resource = held.lock(); resource && resource->recipe == recipe) return resource;
    }
    auto resource = std::make_shared<const Resource>(Resource{++known.last_number, std::move(recipe)});
    known.by_number[resource->number] = resource;
    return resource;
}

std::shared_ptr<const Resource> find_resource(std::uint64_t number) {
    KnownResources& known = known_resources();
    const std::lock_guard lock(known.mutex);
    const auto found = known.by_number.find(number);
    return found == known.by_number.end() ? nullptr : found->second.lock();
}

}  // namespace mote
