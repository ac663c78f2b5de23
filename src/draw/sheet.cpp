#include "draw/sheet.h"

#include <stb_rect_pack.h>

#include <algorithm>
#include <bit>

namespace mote {
namespace {

int level_count(glm::ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

/// Where a level lies, from the frame's own corner. The shader library computes the same.
glm::ivec2 level_offset(glm::ivec2 size, int level) {
    return level == 0 ? glm::ivec2(0) : glm::ivec2(size.x, size.y - (size.y >> (level - 1)) + level - 1);
}

glm::ivec2 level_size(glm::ivec2 size, int level) {
    return glm::max(size >> level, 1);
}

/// The least and the most of u, v, u + v and u - v over the pixels that are not clear: an octagon around them.
std::array<glm::vec4, 2> outline_of(const Image& image) {
    std::array<glm::vec4, 2> reach = {glm::vec4(2), glm::vec4(-1)};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y) == Pixel(0)) continue;
            const glm::vec2 at = (glm::vec2(x, y) + 0.5F) / glm::vec2(image.width, image.height);
            const glm::vec4 along(at, at.x + at.y, at.x - at.y);
            reach = {glm::min(reach[0], along), glm::max(reach[1], along)};
        }
    }
    if (reach[0].x > reach[1].x) reach.fill({0.5F, 0.5F, 1, 0});
    return reach;
}

}  // namespace

PackedSheet::PackedSheet(const Flipbook& flipbook, bool mipmaps, int largest_side)
    : flipbook_(flipbook), mipmaps_(mipmaps) {
    std::vector<const Image*> images;
    for (const Sprite& sprite : flipbook.frames) {
        if (rectangles_.emplace(sprite.image.get(), 0).second) images.push_back(sprite.image.get());
    }
    while (!try_to_pack(images, std::min(largest_side, largest_image_side))) ++halvings_;
}

bool PackedSheet::try_to_pack(const std::vector<const Image*>& images, int largest_side) {
    const auto size_of = [this](const Image* image) { return level_size({image->width, image->height}, halvings_); };
    std::vector<stbrp_rect> places;
    double area = 0;
    int widest = 1;
    for (const Image* image : images) {
        const glm::ivec2 size = size_of(image);
        const glm::ivec2 room = mipmaps_ ? size + glm::ivec2(level_size(size, 1).x, level_count(size)) : size;
        places.push_back({0, room.x, room.y, 0, 0, 0});
        area += 1.0 * room.x * room.y;
        widest = std::max(widest, room.x);
    }
    if (area > most_texture_pixels) return false;
    const int width = std::min(std::max(widest, static_cast<int>(std::sqrt(area) * 1.2)), largest_side);
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(width));
    stbrp_context context;
    stbrp_init_target(&context, width, largest_side, nodes.data(), width);
    if (stbrp_pack_rects(&context, places.data(), static_cast<int>(images.size())) == 0) return false;
    for (std::size_t i = 0; i < images.size(); ++i) {
        const stbrp_rect& place = places[i];
        rectangles_[images[i]] = {place.x, place.y, size_of(images[i])};
        size_ = glm::max(size_, {place.x + place.w, place.y + place.h});
    }
    return true;
}

Image PackedSheet::page() const {
    Image page = Image::filled(size_.x, size_.y);
    for (const auto& [image, rectangle] : rectangles_) {
        const glm::ivec2 size(rectangle.z, rectangle.w);
        Image smaller;
        const Image* level = image;
        for (int number = 0; number < (mipmaps_ ? level_count(size) : 1); ++number) {
            if (number + halvings_ > 0) {
                smaller = resized(*level, level_size(size, number).x, level_size(size, number).y);
                level = &smaller;
            }
            paste(*level, page, rectangle.x + level_offset(size, number).x, rectangle.y + level_offset(size, number).y);
        }
    }
    return page;
}

std::vector<glm::vec4> PackedSheet::table() const {
    std::map<const Image*, std::array<glm::vec4, 2>> outlines;
    for (const auto& [image, rectangle] : rectangles_) outlines[image] = outline_of(*image);
    std::vector<glm::vec4> table;
    for (const Sprite& sprite : flipbook_.frames) {
        const auto& [least, most] = outlines[sprite.image.get()];
        table.insert(table.end(), {glm::vec4(rectangles_.at(sprite.image.get())), {sprite.pivot, 0, 0}, least, most});
    }
    return table;
}

}  // namespace mote
