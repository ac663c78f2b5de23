#include "asset/builtin.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "asset/embedded.h"
#include "asset/flipbook.h"

namespace mote {

/// NAME.png, or NAME.SIDE.png for a flipbook of SIDE by SIDE frames.
EmbeddedFiles embedded_textures();

namespace {

std::string_view name_of(const EmbeddedFile& file) {
    return file.name.substr(0, file.name.find('.'));
}

/// White, solid in the middle and clear from one unit out, where `reach` weighs the two axes.
Image soft_shape(glm::dvec2 reach) {
    constexpr int side = 64;
    Image image = Image::filled(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double distance = glm::length((glm::dvec2(x, y) + 0.5 - side / 2.0) / (side / 2.0 - 0.5) * reach);
            image.at(x, y) = {255, 255, 255, std::lround(255 * (1 - glm::smoothstep(0.05, 1.0, distance)))};
        }
    }
    return image;
}

}  // namespace

std::vector<std::string> builtin_texture_paths() {
    std::vector<std::string> paths;
    for (const EmbeddedFile& file : embedded_textures())
        paths.push_back(fmt::format("{}{}", builtin_prefix, name_of(file)));
    return paths;
}

std::string_view builtin_png(std::string_view name) {
    return std::ranges::find(embedded_textures(), name, name_of)->bytes;
}

Result<Atlas> builtin_texture(std::string_view name) {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : embedded_textures()) {
        if (names.emplace_back(name_of(file)) != name) continue;
        Atlas atlas = plain_atlas(std::string(name), decode_image(file.bytes).value());
        Integer side = 1;
        std::from_chars(file.name.data() + name.size() + 1, file.name.data() + file.name.size(), side);
        if (side > 1) {
            atlas.frames = grid_frames(atlas.pages[0].image, {.columns = side, .rows = side}).value();
            atlas.plain = false;
        }
        return atlas;
    }
    return failure(fmt::format("{}{}: no such built-in texture{}", builtin_prefix, name, suggestion(name, names)));
}

Image soft_disc() {
    return soft_shape({1, 1});
}

Image plain_white() {
    return Image::filled(4, 4, Pixel(255));
}

Image soft_line() {
    return soft_shape({0, 1});
}

Image placeholder_image() {
    Image image = Image::filled(32, 32);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = (x / 8 + y / 8) % 2 == 0 ? Pixel(255, 0, 255, 255) : Pixel(60, 60, 60, 255);
    }
    return image;
}

}  // namespace mote
