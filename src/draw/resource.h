#pragma once

// What a renderer uploads once and keeps. A resource is only a recipe until someone asks for its content.

#include <variant>

#include "asset/flipbook.h"
#include "asset/mesh_order.h"

namespace mote {

/// A flipbook's frames on one texture, or else the table that says where they are.
struct SheetRecipe {
    std::shared_ptr<const Flipbook> flipbook;
    bool mipmaps = false;
    bool nearest = false;
    bool table = false;
    bool operator==(const SheetRecipe&) const = default;
};

/// A row of 256 colours, with straight alpha.
struct GradientRecipe {
    Track colors;
    bool operator==(const GradientRecipe&) const = default;
};

/// A flipbook's first frame, which repeats.
struct ImageRecipe {
    std::shared_ptr<const Flipbook> flipbook;

    bool operator==(const ImageRecipe&) const = default;
};

/// A table of triangles, in their order for blending. Each mesh has as many rows as the largest.
struct MeshRecipe {
    /// For each vertex its position and colour, and its uv, normal and winding. Then the plane.
    static constexpr int texels_in_a_row = 7;

    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<std::shared_ptr<const std::vector<OrderedTriangle>>> orders;
    bool flat = false;  ///< The faces' normals take the place of the vertices'.

    bool operator==(const MeshRecipe& other) const { return meshes == other.meshes && flat == other.flat; }
};

/// The triangles of one instance of a draw, which holds `group` items. Drivers draw small instances slowly.
struct IndexRecipe {
    enum class Item { Quad, Octagon, StripTriangle, Mesh };

    Item item = Item::Quad;
    std::uint32_t corners = 4;  ///< The vertices that each item adds.
    std::uint32_t group = 256;

    [[nodiscard]] std::uint32_t indices_of_an_item() const;
    bool operator==(const IndexRecipe&) const = default;
};

using ResourceRecipe = std::variant<SheetRecipe, GradientRecipe, ImageRecipe, MeshRecipe, IndexRecipe>;

struct ResourceContent {
    enum class Kind { Pixels, Data, Indices };

    Kind kind = Kind::Pixels;
    int width = 0;
    int height = 1;
    std::vector<Pixel> words{};  ///< Four bytes each, whatever they stand for.
    bool nearest = false;
    bool repeats = false;
    bool mipmaps = false;
};

struct Resource {
    /// Never used again in this process. It stays with a recipe for as long as any plan holds it, so an edit or a
    /// second effect uploads nothing twice.
    std::uint64_t number = 0;
    ResourceRecipe recipe;

    [[nodiscard]] bool is_table() const;
    /// Pixels are scaled down until no side is longer than `largest_side`.
    [[nodiscard]] ResourceContent content(int largest_side) const;
};

/// These two are safe on any thread.
std::shared_ptr<const Resource> resource_for(ResourceRecipe recipe);
/// Null once nothing holds it.
std::shared_ptr<const Resource> find_resource(std::uint64_t number);

}  // namespace mote
