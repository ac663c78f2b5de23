#include "asset/atlas.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "effect/text.h"

namespace mote {

void AtlasFrame::place(glm::dvec2 corner, glm::dvec2 upright_size, int clockwise) {
    turn = clockwise;
    rect = {corner, turn % 180 == 0 ? upright_size : glm::dvec2(upright_size.y, upright_size.x)};
    source_size = upright_size;
}

glm::dvec2 AtlasFrame::upright_size() const {
    return turn % 180 == 0 ? glm::dvec2(rect.z, rect.w) : glm::dvec2(rect.w, rect.z);
}

Atlas plain_atlas(std::string name, Image image) {
    Atlas atlas{.plain = true};
    atlas.frames.emplace_back().place({0, 0}, {image.width, image.height}, 0);
    atlas.frames[0].name = name;
    atlas.pages.push_back({std::move(name), false, std::move(image)});
    return atlas;
}

std::string_view without_separator(std::string_view name) {
    return name.substr(0, name.find_last_not_of("_-. /(") + 1);
}

Result<std::vector<std::size_t>> find_clip(const Atlas& atlas, std::string_view name) {
    if (name.empty()) {
        std::vector<std::size_t> all(atlas.frames.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    for (const std::string_view wanted : {name, without_separator(name)}) {
        if (const auto clip = std::ranges::find(atlas.clips, wanted, &AtlasClip::name); clip != atlas.clips.end())
            return clip->frames;
    }
    for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
        if (atlas.frames[i].name == name || std::ranges::count(atlas.frames[i].aliases, name) > 0)
            return std::vector{i};
    }
    std::vector<std::string_view> names;
    names.reserve(atlas.clips.size());
    for (const AtlasClip& clip : atlas.clips) names.push_back(clip.name);
    return failure(fmt::format("no clip or frame is named \"{}\"{}", name, suggestion(name, names)));
}

Result<void> check_frame(const AtlasFrame& frame, const AtlasPage& page) {
    const glm::dvec4& r = frame.rect;
    if (std::min({r.x, r.y, r.z, r.w}) < 0 || r.x + r.z > page.image.width + 0.5 ||
        r.y + r.w > page.image.height + 0.5) {
        return failure(fmt::format("its rectangle ({}x{} at {}, {}) is outside the {}x{} page \"{}\"", r.z, r.w, r.x,
                                   r.y, page.image.width, page.image.height, page.path));
    }
    const glm::dvec2 reach = glm::max(glm::abs(frame.offset), glm::abs(frame.source_size));
    if (std::max(reach.x, reach.y) <= largest_image_side) return {};
    return failure(fmt::format("its untrimmed size or offset is beyond the limit of {} pixels", largest_image_side));
}

Image cut_frame(const Image& page, const AtlasFrame& frame) {
    // A pixel that a fractional edge runs through also belongs to the neighbour, so it is left out.
    const glm::dvec2 corner(frame.rect);
    const glm::ivec2 page_size(page.width, page.height);
    const glm::ivec2 first = glm::min(glm::ivec2(glm::ceil(corner - 1e-6)), page_size);
    const glm::ivec2 end =
        glm::min(glm::ivec2(glm::floor(corner + glm::dvec2(frame.rect.z, frame.rect.w) + 1e-6)), page_size);
    const glm::ivec2 lying = glm::max(end - first, 0);
    const glm::ivec2 upright = frame.turn % 180 == 0 ? lying : glm::ivec2(lying.y, lying.x);

    const bool whole = frame.source_size == frame.upright_size();
    const glm::ivec2 size = glm::max(whole ? upright : glm::ivec2(glm::floor(frame.source_size + 0.5)), 1);
    const glm::ivec2 offset(glm::floor(frame.offset + 0.5));
    Image sprite = Image::blank_like(page, size.x, size.y);
    for (int y = std::max(0, -offset.y); y < std::min(upright.y, size.y - offset.y); ++y) {
        for (int x = std::max(0, -offset.x); x < std::min(upright.x, size.x - offset.x); ++x) {
            const glm::ivec2 on_page = frame.turn == 0     ? glm::ivec2(x, y)
                                       : frame.turn == 90  ? glm::ivec2(lying.x - 1 - y, x)
                                       : frame.turn == 180 ? lying - 1 - glm::ivec2(x, y)
                                                           : glm::ivec2(y, lying.y - 1 - x);
            sprite.copy_pixel(sprite.index(offset.x + x, offset.y + y), page,
                              page.index(first.x + on_page.x, first.y + on_page.y));
        }
    }
    return sprite;
}

}  // namespace mote
