#include <fmt/core.h>
#include <tinyexr.h>

#include <algorithm>
#include <memory>

#include "artwork/artwork.h"
#include "asset/deep_image.h"

namespace mote {
namespace {

constexpr std::int64_t most_exr_samples = 4 * most_texture_pixels;

struct ExrFile {
    ExrFile() {
        InitEXRHeader(&header);
        InitEXRImage(&image);
    }
    ExrFile(const ExrFile&) = delete;
    ExrFile& operator=(const ExrFile&) = delete;
    ~ExrFile() {
        FreeEXRImage(&image);
        FreeEXRHeader(&header);
        FreeEXRErrorMessage(error);
    }

    [[nodiscard]] tl::unexpected<std::string> refusal() const {
        return failure(
            fmt::format("the EXR image cannot be read ({}); Mote reads those with ZIP, PIZ, RLE or no compression",
                        valid_utf8(trimmed(error != nullptr ? error : "it is damaged"))));
    }

    /// The one of that name, or else a layer's: a renderer's "Combined" before any other. -1 if there is none.
    [[nodiscard]] int channel(std::string_view wanted) const {
        int found = -1;
        for (int i = 0; i < header.num_channels; ++i) {
            const std::string_view name = header.channels[i].name;
            if (header.channels[i].pixel_type == TINYEXR_PIXELTYPE_UINT) continue;
            if (name == wanted) return i;
            if (name.ends_with(fmt::format(".{}", wanted)) &&
                (found < 0 || name.find("Combined.") != std::string_view::npos))
                found = i;
        }
        return found;
    }

    EXRHeader header{};
    EXRImage image{};
    const char* error = nullptr;
};

}  // namespace

Result<Image> decode_exr(std::string_view bytes) {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    ExrFile file;
    EXRVersion version{};
    if (ParseEXRVersionFromMemory(&version, data, bytes.size()) != TINYEXR_SUCCESS) return file.refusal();
    if (version.multipart != 0 || version.non_image != 0)
        return failure("this EXR file is deep, or has several parts; save it as one flat image");
    EXRHeader& header = file.header;
    if (ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), &file.error) != TINYEXR_SUCCESS)
        return file.refusal();
    const std::int64_t width = std::int64_t{header.data_window.max_x} - header.data_window.min_x + 1;
    const std::int64_t height = std::int64_t{header.data_window.max_y} - header.data_window.min_y + 1;
    if (const Result<void> size = check_image_size(width, height); !size) return failure(size.error());
    const glm::ivec2 tile =
        header.tiled != 0 ? glm::ivec2(header.tile_size_x, header.tile_size_y) : glm::ivec2(width, height);
    if (const Result<void> size = check_image_size(tile.x, tile.y); !size) return failure(size.error());
    if (std::max<std::int64_t>(width, tile.x) * std::max<std::int64_t>(height, tile.y) * header.num_channels >
        most_exr_samples)
        return failure(
            fmt::format("its channels hold more than the limit of {} million samples", most_exr_samples / 1000000));

    glm::ivec4 channels(file.channel("R"), file.channel("G"), file.channel("B"), file.channel("A"));
    if (channels.r < 0)
        channels = {glm::ivec3(file.channel(header.num_channels == 1 ? header.channels[0].name : "Y")), channels.a};
    if (channels.r < 0) return failure("the EXR image has no channel of red or of grey");
    std::replace(header.requested_pixel_types, header.requested_pixel_types + header.num_channels,
                 TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT);
    if (LoadEXRImageFromMemory(&file.image, &header, data, bytes.size(), &file.error) != TINYEXR_SUCCESS)
        return file.refusal();

    std::vector<glm::vec4> colors(static_cast<std::size_t>(width * height));
    const auto take = [&](unsigned char** planes, glm::i64vec2 corner) {
        for (std::int64_t i = 0; planes != nullptr && i < std::int64_t{tile.x} * tile.y; ++i) {
            const glm::i64vec2 at = corner + glm::i64vec2(i % tile.x, i / tile.x);
            if (std::min(at.x, at.y) < 0 || at.x >= width || at.y >= height) continue;
            glm::vec4 light(0, 0, 0, 1);
            for (int part = 0; part < 4; ++part) {
                if (channels[part] >= 0) light[part] = reinterpret_cast<const float*>(planes[channels[part]])[i];
            }
            colors[static_cast<std::size_t>(at.y * width + at.x)] = color_of_light(light);
        }
    };
    take(file.image.images, {0, 0});
    for (const EXRTile& piece : std::span(file.image.tiles, static_cast<std::size_t>(file.image.num_tiles)))
        take(piece.images, glm::i64vec2(piece.offset_x, piece.offset_y) * glm::i64vec2(tile));
    return deep_image(static_cast<int>(width), static_cast<int>(height), colors);
}

}  // namespace mote
