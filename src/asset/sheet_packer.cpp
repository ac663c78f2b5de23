#include "asset/sheet_packer.h"

#include <fmt/core.h>
#include <stb_rect_pack.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace mote {
namespace {

/// Left, top, width and height. A frame with nothing in it keeps one pixel, since not every engine takes none.
glm::ivec4 visible_part(const Image& image) {
    glm::ivec2 low(image.width, image.height);
    glm::ivec2 high(0);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a == 0) continue;
            low = glm::min(low, {x, y});
            high = glm::max(high, {x + 1, y + 1});
        }
    }
    return high.x == 0 ? glm::ivec4(0, 0, 1, 1) : glm::ivec4(low, high - low);
}

int next_power_of_two(int length) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(length)));
}

void place_tightly(std::vector<stbrp_rect>& places, const SheetLayout& layout) {
    double area = 0;
    int width = 1;
    for (const stbrp_rect& place : places) {
        area += 1.0 * place.w * place.h;
        width = std::max(width, place.w);
    }
    width = std::max(width, static_cast<int>(std::sqrt(area) * 1.05));
    if (layout.power_of_two) width = next_power_of_two(width + layout.padding) - layout.padding;
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(width));
    stbrp_context context;
    stbrp_init_target(&context, width, 1 << 29, nodes.data(), width);
    stbrp_pack_rects(&context, places.data(), static_cast<int>(places.size()));
}

void place_in_grid(std::vector<stbrp_rect>& places, int columns) {
    const auto count = static_cast<int>(places.size());
    if (columns == 0) columns = static_cast<int>(std::ceil(std::sqrt(count)));
    for (stbrp_rect& place : places) {
        place.x = place.id % columns * place.w;
        place.y = place.id / columns * place.h;
    }
}

}  // namespace

Result<Atlas> pack_sheet(std::span<const Image> images, const SheetLayout& layout) {
    std::vector<glm::ivec4> parts;
    std::vector<stbrp_rect> places;
    for (const Image& image : images) {
        const glm::ivec4 part =
            parts.emplace_back(layout.packed ? visible_part(image) : glm::ivec4(0, 0, image.width, image.height));
        places.push_back({static_cast<int>(places.size()), part.z + layout.padding, part.w + layout.padding, 0, 0, 0});
    }
    layout.packed ? place_tightly(places, layout) : place_in_grid(places, layout.columns);

    glm::ivec2 size(1);
    for (const stbrp_rect& place : places)
        size = glm::max(size, glm::ivec2(place.x + place.w, place.y + place.h) + layout.padding);
    if (layout.power_of_two) size = {next_power_of_two(size.x), next_power_of_two(size.y)};
    if (const Result<void> fits = check_image_size(size.x, size.y); !fits) return failure(fits.error());

    Atlas atlas{{{.image = Image::filled(size.x, size.y)}}};
    for (std::size_t i = 0; i < images.size(); ++i) {
        const glm::ivec4 part = parts[i];
        const glm::ivec2 corner = glm::ivec2(places[i].x, places[i].y) + layout.padding;
        for (int y = 0; y < part.w; ++y)
            std::copy_n(&images[i].at(part.x, part.y + y), part.z, &atlas.pages[0].image.at(corner.x, corner.y + y));
        AtlasFrame& frame = atlas.frames.emplace_back();
        frame.name = std::to_string(i);
        frame.place(corner, {part.z, part.w}, 0);
        frame.offset = glm::ivec2(part);
        frame.source_size = {images[i].width, images[i].height};
    }
    return atlas;
}

}  // namespace mote
