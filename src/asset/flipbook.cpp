#include "asset/flipbook.h"
#include "asset/deep_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mote {

namespace {

/// Renderers take only 8-bit textures, so a deep frame becomes two: all that fits, and the square root of the rest.
/// Returns the second.
Image split_range(Image& sprite, const Texture& texture, bool multiplied, float scale) {
    Image excess = Image::filled(sprite.width, sprite.height);
    for (std::size_t i = 0; i < sprite.pixels.size(); ++i) {
        glm::vec4 color = exact_pixel(sprite, i);
        const float weight = (multiplied ? 1 : color.a) * (texture.dark_edges ? color.a : 1);
        for (int part = 0; part < 3; ++part) color[part] *= weight;
        if (texture.alpha_from_brightness) color.a = std::min(std::max({color.r, color.g, color.b}), 1.0F);
        for (int part = 0; part < 4; ++part) {
            const float whole = std::floor(std::min(color[part], 1.0F) * 255);
            sprite.pixels[i][part] = static_cast<std::uint8_t>(whole);
            excess.pixels[i][part] = static_cast<std::uint8_t>(
                std::lround(255 * std::sqrt(std::clamp((color[part] - whole / 255) / scale, 0.0F, 1.0F))));
        }
    }
    return excess;
}

}  // namespace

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
    for (const AtlasPage& page : atlas->pages) {
        if (texture.hdr && !page.image.deep.empty())
            book.excess_scale = std::max({book.excess_scale, page.image.range - 1, 1 / 255.0F});
    }
    Flipbook excess;
    std::map<std::array<double, 10>, std::array<std::shared_ptr<const Image>, 2>> cut;
    double pixels = 0;
    for (const AtlasFrame& f : *frames) {
        const glm::dvec2 size = glm::max(f.source_size, 1.0);
        auto& [image, rest] = cut[{static_cast<double>(f.page), static_cast<double>(f.turn), f.rect.x, f.rect.y,
                                   f.rect.z, f.rect.w, size.x, size.y, f.offset.x, f.offset.y}];
        if (!image) {
            pixels += size.x * size.y;
            if (pixels > most_texture_pixels)
                return failure(
                    fmt::format("its frames hold more than {} million pixels", most_texture_pixels / 1000000));
            Image sprite = cut_frame(atlas->pages[f.page].image, f);
            const bool is_multiplied = multiplied || atlas->pages[f.page].premultiplied;
            if (book.excess_scale > 0) {
                rest = std::make_shared<const Image>(split_range(sprite, texture, is_multiplied, book.excess_scale));
            } else {
                if (!is_multiplied) premultiply(sprite);
                if (texture.dark_edges) premultiply(sprite);
                if (texture.alpha_from_brightness) take_alpha_from_brightness(sprite);
            }
            sprite.deep = decltype(sprite.deep)();
            image = std::make_shared<const Image>(std::move(sprite));
        }
        book.frames.push_back({image, size.y / size.x, f.pivot, f.duration, f});
        if (rest) excess.frames.push_back({rest});
    }
    if (book.excess_scale > 0) book.excess = std::make_shared<const Flipbook>(std::move(excess));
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
