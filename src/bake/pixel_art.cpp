#include "bake/pixel_art.h"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "effect/text.h"

namespace mote {
namespace {

/// Of its frames, if it is drawn with hard texels. Otherwise 0.
double width_in_texels(const Batch& batch) {
    const EmitterPlan& own = batch.source();
    const bool is_hard = own.emitter->texture.filter == Filter::Nearest && own.emitter->render.draw == Draw::Sprite &&
                         own.emitter->texture.path != "builtin:square";
    return is_hard ? own.assets.sprites->frames[0].image->width : 0;
}

/// Squared, with green counting most, as it does to the eye.
int color_distance(const glm::ivec3& first, const glm::ivec3& second) {
    const glm::ivec3 apart = (first - second) * (first - second);
    return 3 * apart.r + 4 * apart.g + 2 * apart.b;
}

Result<std::vector<glm::ivec3>> colors_of(const Image& image) {
    std::set<std::array<int, 3>> distinct;
    for (const Pixel& pixel : image.pixels) {
        if (pixel.a > 0) distinct.insert({pixel.r, pixel.g, pixel.b});
        if (distinct.size() > PixelArt::most_palette_colors)
            return failure(fmt::format("it has more than the limit of {} colours", PixelArt::most_palette_colors));
    }
    if (distinct.empty()) return failure("it is wholly transparent");
    std::vector<glm::ivec3> colors;
    colors.reserve(distinct.size());
    for (const auto& [red, green, blue] : distinct) colors.emplace_back(red, green, blue);
    return colors;
}

}  // namespace

Result<PixelArt> PixelArt::make(const BakeSettings& settings) {
    PixelArt art;
    if (settings.pass != BakePass::Color) return art;
    art.shades_ = settings.shades;
    if (settings.palette.empty()) return art;
    const auto colors = read_file(settings.palette).and_then(decode_image).and_then(colors_of);
    if (!colors) return failure(fmt::format("the palette {}: {}", text_of(settings.palette), colors.error()));
    art.palette_ = *colors;
    return art;
}

void PixelArt::measure(const Scene& scene) {
    for (const Batch& batch : scene.batches()) {
        const double width = width_in_texels(batch);
        for (const SpriteInstance& sprite : batch.instances) {
            if (width > 1 && sprite.size.x != 0) ++texels_[rounded(std::abs(sprite.size.x) / width, 4)];
        }
    }
}

void PixelArt::settle(Shot& shot, const Effect& effect, bool may_zoom) {
    if (has_tag(effect, "pixel-art")) texels_ = {{1 / effect.pixels_per_meter, 1}};
    if (texels_.empty() || shot.camera.perspective) return;
    const double texel = std::ranges::max_element(texels_, {}, [](const auto& entry) { return entry.second; })->first;
    const double scale = texel * shot.size.y / shot.camera.extent;
    if (may_zoom && scale >= 1) {
        cell_ = std::floor(scale);
        shot.camera.extent = texel * shot.size.y / cell_;
    } else if (std::abs(scale - std::round(scale)) < 1e-3) {
        cell_ = std::max(std::round(scale), 1.0);
    }
}

std::vector<Batch> PixelArt::snapped(std::span<const Batch> batches, const Shot& shot) {
    std::vector<Batch> result(batches.begin(), batches.end());
    const glm::dmat3 axes = shot.camera.axes();
    const double cell = cell_ * shot.camera.extent / shot.size.y;
    sprites_.clear();
    for (Batch& batch : result) {
        const double width = width_in_texels(batch);
        batch.instances = sprites_.emplace_back(batch.instances.begin(), batch.instances.end());
        for (SpriteInstance& sprite : sprites_.back()) {
            if (sprite.size.x == 0) continue;
            glm::dvec2 size = glm::abs(glm::dvec2(sprite.size)) / cell;
            if (width > 1 && size.x > 0.75 * width) size *= std::round(size.x / width) * width / size.x;
            size = glm::max(glm::round(size), 1.0);
            const glm::dvec2 corner = glm::dvec2((glm::dvec3(sprite.position) - shot.camera.center) * axes) / cell +
                                      (glm::dvec2(shot.size) / cell_ - size) / 2.0;
            sprite.position += glm::vec3(axes * glm::dvec3((glm::round(corner) - corner) * cell, 0));
            sprite.size = glm::sign(sprite.size) * glm::vec2(size * cell);
        }
    }
    return result;
}

void PixelArt::recolor(Image& image) const {
    constexpr int least_alpha = 96;
    for (Pixel& pixel : image.pixels) {
        glm::ivec3 color(pixel);
        if (const int steps = shades_ - 1; steps > 0) color = (color * steps + 127) / 255 * 255 / steps;
        if (!palette_.empty() && pixel.a >= least_alpha)
            color = std::ranges::min(palette_, {}, [&](const glm::ivec3& own) { return color_distance(own, color); });
        pixel = pixel.a < least_alpha ? Pixel(0) : Pixel(color, 255);
    }
}

}  // namespace mote
