#include "render/sheet.h"

#include <stb_rect_pack.h>

#include <algorithm>
#include <bit>
#include <map>

namespace mote {
namespace {

int level_count(glm::ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

/// Where a level lies, from the frame's own corner. particle.frag computes the same.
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

struct Packing {
    int halvings = 0;
    glm::ivec2 size{1};
    std::vector<stbrp_rect> places;
};

/// Halves the frames until they all fit on a texture that the driver and the limit on pixels allow.
Packing pack(const std::vector<const Image*>& images, bool mipmaps) {
    const int limit = std::min(gl_limit(GL_MAX_TEXTURE_SIZE), largest_image_side);
    for (Packing packing;; ++packing.halvings) {
        packing.places.clear();
        double area = 0;
        int widest = 1;
        for (const Image* image : images) {
            const glm::ivec2 size = level_size({image->width, image->height}, packing.halvings);
            const glm::ivec2 room = mipmaps ? size + glm::ivec2(level_size(size, 1).x, level_count(size)) : size;
            packing.places.push_back({0, room.x, room.y, 0, 0, 0});
            area += 1.0 * room.x * room.y;
            widest = std::max(widest, room.x);
        }
        if (area > most_texture_pixels) continue;
        const int width = std::min(std::max(widest, static_cast<int>(std::sqrt(area) * 1.2)), limit);
        std::vector<stbrp_node> nodes(static_cast<std::size_t>(width));
        stbrp_context context;
        stbrp_init_target(&context, width, limit, nodes.data(), width);
        if (stbrp_pack_rects(&context, packing.places.data(), static_cast<int>(images.size())) == 0) continue;
        for (const stbrp_rect& place : packing.places)
            packing.size = glm::max(packing.size, {place.x + place.w, place.y + place.h});
        return packing;
    }
}

}  // namespace

Sheet::Sheet(const Flipbook& flipbook, bool mipmaps, Filter filter) {
    std::vector<const Image*> images;
    std::map<const Image*, glm::vec4> rectangles;
    for (const Sprite& sprite : flipbook.frames) {
        if (rectangles.emplace(sprite.image.get(), 0).second) images.push_back(sprite.image.get());
    }
    std::map<const Image*, std::array<glm::vec4, 2>> outlines;
    const Packing packing = pack(images, mipmaps);
    Image page = Image::filled(packing.size.x, packing.size.y);
    for (std::size_t i = 0; i < images.size(); ++i) {
        const glm::ivec2 corner(packing.places[i].x, packing.places[i].y);
        const glm::ivec2 size = level_size({images[i]->width, images[i]->height}, packing.halvings);
        rectangles[images[i]] = {corner, size};
        outlines[images[i]] = outline_of(*images[i]);
        Image smaller;
        const Image* level = images[i];
        for (int number = 0; number < (mipmaps ? level_count(size) : 1); ++number) {
            if (number + packing.halvings > 0) {
                smaller = resized(*level, level_size(size, number).x, level_size(size, number).y);
                level = &smaller;
            }
            paste(*level, page, corner.x + level_offset(size, number).x, corner.y + level_offset(size, number).y);
        }
    }
    texture = upload_image(page, filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR);

    std::vector<glm::vec4> table;
    for (const Sprite& sprite : flipbook.frames)
        table.insert(table.end(), {rectangles[sprite.image.get()],
                                   {sprite.pivot, 0, 0},
                                   outlines[sprite.image.get()][0],
                                   outlines[sprite.image.get()][1]});
    frames.upload(GL_RGBA32F, table.data(), table.size() * sizeof(glm::vec4));
    first_frame = table[0];
}

}  // namespace mote
