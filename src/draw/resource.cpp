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

ResourceContent data_of(const std::vector<glm::vec4>& texels) {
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

ResourceContent content_of(const MeshRecipe& recipe, int /*largest_side*/) {
    std::vector<glm::vec4> texels;
    for (const OrderedTriangle& triangle : *recipe.order) {
        for (const MeshVertex& vertex : std::span(recipe.mesh->vertices).subspan(triangle.first_vertex, 3))
            texels.insert(texels.end(), {{vertex.position, 0}, {vertex.uv, 0, 0}});
        texels.push_back(triangle.plane);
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
