#include "asset/flipbook.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mote {

Result<std::vector<AtlasFrame>> grid_frames(const Image& sheet, const Texture& texture) {
    const glm::dvec2 cells(texture.columns, texture.rows);
    const Integer count = std::min(texture.frames.value_or(most_frames), texture.columns * texture.rows);
    const double margin = texture.columns * texture.rows > 1 ? texture.margin : 0;
    const glm::dvec2 size =
        (glm::dvec2(sheet.width, sheet.height) - 2 * margin - (cells - 1.0) * texture.spacing) / cells;
    if (std::min(size.x, size.y) < 1) {
        return failure(fmt::format("a grid of {} by {} does not fit the {}x{} image", texture.columns, texture.rows,
                                   sheet.width, sheet.height));
    }
    std::vector<AtlasFrame> frames;
    for (Integer i = 0; i < count; ++i) {
        const glm::dvec2 cell(i % texture.columns, i / texture.columns);
        frames.push_back({.name = std::to_string(i)});
        frames.back().place(margin + cell * (size + texture.spacing), size, 0);
    }
    return frames;
}

Result<Flipbook> make_flipbook(const std::shared_ptr<const Atlas>& atlas, const Texture& texture, bool multiplied) {
    const auto pick = [&](const std::vector<std::size_t>& clip) {
        std::vector<AtlasFrame> picked;
        picked.reserve(clip.size());
        for (const std::size_t index : clip) picked.push_back(atlas->frames[index]);
        return picked;
    };
    const Result<std::vector<AtlasFrame>> frames =
        atlas->plain ? grid_frames(atlas->pages[0].image, texture) : find_clip(*atlas, texture.clip).map(pick);
    if (!frames) return failure(frames.error());
    if (frames->size() > most_frames) return failure(fmt::format("more than the limit of {} frames", most_frames));

    Flipbook book{
        {}, static_cast<int>(atlas->plain ? static_cast<std::size_t>(texture.columns) : frames->size()), atlas};
    std::map<std::array<double, 10>, std::shared_ptr<const Image>> cut;
    double pixels = 0;
    for (const AtlasFrame& f : *frames) {
        const glm::dvec2 size = glm::max(f.source_size, 1.0);
        auto& image = cut[{static_cast<double>(f.page), static_cast<double>(f.turn), f.rect.x, f.rect.y, f.rect.z,
                           f.rect.w, size.x, size.y, f.offset.x, f.offset.y}];
        if (!image) {
            pixels += size.x * size.y;
            if (pixels > most_texture_pixels)
                return failure(
                    fmt::format("its frames hold more than {} million pixels", most_texture_pixels / 1000000));
            Image sprite = cut_frame(atlas->pages[f.page].image, f);
            if (!multiplied && !atlas->pages[f.page].premultiplied) premultiply(sprite);
            if (texture.dark_edges) premultiply(sprite);
            if (texture.alpha_from_brightness) take_alpha_from_brightness(sprite);
            image = std::make_shared<const Image>(std::move(sprite));
        }
        book.frames.push_back({image, size.y / size.x, f.pivot, f.duration, f});
    }
    return book;
}

std::pair<Integer, Integer> frame_range(const Animation& animation, const Flipbook& book) {
    const Integer available =
        animation.random_row ? std::min<Integer>(std::ssize(book.frames), book.columns) : std::ssize(book.frames);
    const Integer first = std::min(animation.first, available - 1);
    return {first, animation.mode == AnimationMode::Static
                       ? first
                       : std::clamp(animation.last.value_or(available), first, available - 1)};
}

}  // namespace mote
