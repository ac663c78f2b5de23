#include <algorithm>

#include "convert/importers/godot/particles.h"

namespace mote {
namespace {

Image gradient_image(const GodotObject& texture, const Curve& gradient, glm::dvec2 size) {
    constexpr int largest_side = 256;
    const glm::ivec2 pixels = glm::clamp(size, 1.0, 1.0 * largest_side);
    const glm::dvec2 start = texture["fill_from"].parts();
    const glm::dvec2 span = glm::dvec2(texture["fill_to"].parts({1, 0, 0, 0})) - start;
    const int fill = texture["fill"].whole();
    const int repeat = texture["repeat"].whole();
    Image image = Image::filled(pixels.x, pixels.y);
    for (int i = 0; i < pixels.x * pixels.y; ++i) {
        const glm::dvec2 away = glm::dvec2(i % pixels.x, i / pixels.x) / glm::max(glm::dvec2(pixels - 1), 1.0) - start;
        double t = span == glm::dvec2(0) ? 0
                   : fill == 1           ? glm::length(away) / glm::length(span)
                   : fill == 2
                       ? std::max(std::abs(away.x), std::abs(away.y)) / std::max(std::abs(span.x), std::abs(span.y))
                       : glm::dot(away, span) / glm::dot(span, span);
        if (repeat != 0) t = repeat == 1 ? glm::fract(t) : 1 - std::abs(glm::mod(t, 2.0) - 1);
        image.pixels[static_cast<std::size_t>(i)] = glm::clamp(gradient.at(t, 0), 0.0, 1.0) * 255.0 + 0.5;
    }
    return image;
}

std::optional<Image> embedded_image(const Tree& data) {
    constexpr auto formats = std::to_array<std::string_view>({"Lum8", "LumAlpha8", "RGB8", "RGBA8"});
    const auto channels =
        static_cast<std::size_t>(std::ranges::find(formats, data["format"].text) - formats.begin()) + 1;
    Image image{data["width"].whole(), data["height"].whole()};
    const std::string bytes = godot_bytes(data["data"]);
    if (channels > formats.size() || !check_image_size(image.width, image.height) ||
        bytes.size() < image.index(0, image.height) * channels)
        return std::nullopt;
    for (const char* own = bytes.data(); image.pixels.size() < image.index(0, image.height); own += channels)
        image.pixels.emplace_back(own[0], own[channels > 2 ? 1 : 0], own[channels > 2 ? 2 : 0],
                                  channels % 2 == 0 ? own[channels - 1] : '\xff');
    return image;
}

std::optional<Image> atlas_region(const GodotParticles& from, const std::string& place, const GodotObject& texture) {
    const std::optional<Image> page = from.import.read_image(place, texture.object("atlas").file);
    if (!page) return std::nullopt;
    const glm::dvec4 region = texture["region"].parts();
    const glm::dvec4 margin = texture["margin"].parts();
    AtlasFrame frame{.offset = margin};
    frame.place(region, {region.z > 0 ? region.z : page->width, region.w > 0 ? region.w : page->height}, 0);
    frame.source_size += glm::dvec2(margin.z, margin.w);
    if (!check_frame(frame, {"", false, {page->width, page->height}}) ||
        !check_image_size(std::llround(frame.source_size.x), std::llround(frame.source_size.y)))
        return std::nullopt;
    return cut_frame(*page, frame);
}

}  // namespace

Import::NamedImage godot_texture(const GodotParticles& from, std::string_view key, const GodotObject& texture) {
    const std::string place = fmt::format("{}: {}", from.node.place(), key);
    const GodotObject own = texture.type == "CanvasTexture" ? from.resource(texture, "diffuse_texture") : texture;
    if (!own) return {"builtin:square", glm::dvec2(1)};
    if (!own.file.empty()) return from.import.name_image(place, own.file);

    std::optional<Image> image;
    glm::dvec2 size(own["width"].number(own.type.ends_with("2D") ? 64 : 256),
                    own["height"].number(own.type.ends_with("2D") ? 64 : 1));
    if (const std::optional<Curve> gradient = godot_curve(own)) {
        image = gradient_image(own, *gradient, size);
    } else {
        image =
            own.type == "AtlasTexture" ? atlas_region(from, place, own) : embedded_image(own.object("image")["data"]);
        if (image) size = {image->width, image->height};
    }
    if (image) return {from.import.add_file(plain_atlas("", *std::move(image))), size};
    from.note(key, fmt::format("this {} cannot be read, so a soft disc stands in", own.type));
    return {};
}

}  // namespace mote
