// A DDS file's first surface. libsquish decodes the blocks.
#include <fmt/core.h>
#include <squish.h>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>

#include "artwork/artwork.h"
#include "asset/deep_image.h"
#include "asset/pack/byte_reader.h"
#include "effect/text.h"

namespace mote {
namespace {

enum class DdsCoding { Masked, Bc1, Bc2, Bc3, Bc4, Bc5, Words, Halves, Floats };

struct DdsFormat {
    DdsCoding coding = DdsCoding::Masked;
    std::uint32_t bits = 32;  ///< Of a pixel.
    glm::uvec4 masks{0};
    bool is_multiplied = false;
};

Result<DdsFormat> dxgi_format(std::uint32_t number) {
    const auto among = [number](std::uint32_t first, std::uint32_t last) { return number >= first && number <= last; };
    if (number == 2) return DdsFormat{DdsCoding::Floats, 128};
    if (number == 10) return DdsFormat{DdsCoding::Halves, 64};
    if (number == 11) return DdsFormat{DdsCoding::Words, 64};
    if (among(27, 29)) return DdsFormat{.masks = {0xff, 0xff00, 0xff0000, 0xff000000}};
    if (number == 49) return DdsFormat{.bits = 16, .masks = {0xff, 0xff00, 0, 0}};
    if (number == 61) return DdsFormat{.bits = 8, .masks = {0xff, 0xff, 0xff, 0}};
    if (number == 87 || among(90, 91)) return DdsFormat{.masks = {0xff0000, 0xff00, 0xff, 0xff000000}};
    if (number == 88 || among(92, 93)) return DdsFormat{.masks = {0xff0000, 0xff00, 0xff, 0}};
    if (among(70, 72)) return DdsFormat{DdsCoding::Bc1, 4};
    if (among(73, 75)) return DdsFormat{DdsCoding::Bc2, 8};
    if (among(76, 78)) return DdsFormat{DdsCoding::Bc3, 8};
    if (among(79, 80)) return DdsFormat{DdsCoding::Bc4, 4};
    if (among(82, 83)) return DdsFormat{DdsCoding::Bc5, 8};
    return failure(among(97, 99) ? "BC7" : among(94, 96) ? "BC6H" : fmt::format("DXGI format {}", number));
}

Result<DdsFormat> format_of_code(std::string_view code) {
    constexpr auto codes = std::to_array<std::pair<std::string_view, std::uint32_t>>({{"DXT1", 71},
                                                                                      {"DXT2", 74},
                                                                                      {"DXT3", 74},
                                                                                      {"DXT4", 77},
                                                                                      {"DXT5", 77},
                                                                                      {"ATI1", 80},
                                                                                      {"BC4U", 80},
                                                                                      {"ATI2", 83},
                                                                                      {"BC5U", 83},
                                                                                      {"$", 11},
                                                                                      {"q", 10},
                                                                                      {"t", 2}});
    code = code.substr(0, code.find('\0'));
    for (const auto& [known, number] : codes) {
        if (code != known) continue;
        DdsFormat format = dxgi_format(number).value();
        format.is_multiplied = code == "DXT2" || code == "DXT4";
        return format;
    }
    return failure(fmt::format("the format \"{}\"", valid_utf8(code)));
}

/// From the pixel format to the end of the headers.
Result<DdsFormat> read_dds_format(ByteReader& in) {
    constexpr std::uint32_t has_alpha = 3;
    constexpr std::uint32_t has_code = 4;
    constexpr std::uint32_t is_grey = 0x20000;
    const std::uint32_t flags = in.u32();
    const std::string_view code = in.take(4);
    DdsFormat format{.bits = in.u32()};
    for (int i = 0; i < 4; ++i) format.masks[i] = in.u32();
    in.take(20);
    if ((flags & has_code) != 0 && code == "DX10") {
        Result<DdsFormat> named = dxgi_format(in.u32());
        in.take(12);
        if (named) named->is_multiplied = (in.u32() & 7) == 2;
        return named;
    }
    if ((flags & has_code) != 0) return format_of_code(code);
    if ((flags & is_grey) != 0) format.masks.g = format.masks.b = format.masks.r;
    if ((flags & has_alpha) == 0) format.masks.a = 0;
    if (format.bits == 0 || format.bits % 8 != 0 || format.bits > 32)
        return failure(fmt::format("{} bits a pixel", format.bits));
    return format;
}

using DdsBlock = std::array<Pixel, 16>;

DdsBlock unsquished(std::string_view block, int kind) {
    DdsBlock pixels{};
    squish::Decompress(&pixels[0].r, block.data(), kind);
    return pixels;
}

/// A channel of BC4 or BC5 is coded as BC3's alpha is.
DdsBlock lone_channel(ByteReader& in) {
    return unsquished(std::string(in.take(8)) + std::string(8, '\0'), squish::kDxt5);
}

DdsBlock read_block(ByteReader& in, DdsCoding coding) {
    if (coding == DdsCoding::Bc1) return unsquished(in.take(8), squish::kDxt1);
    if (coding <= DdsCoding::Bc3)
        return unsquished(in.take(16), coding == DdsCoding::Bc2 ? squish::kDxt3 : squish::kDxt5);
    DdsBlock pixels = lone_channel(in);
    const DdsBlock green = coding == DdsCoding::Bc5 ? lone_channel(in) : pixels;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        // Two channels are a normal map's, whose third follows from them.
        const glm::dvec2 lean = glm::dvec2(pixels[i].a, green[i].a) / 127.5 - 1.0;
        const double blue =
            coding == DdsCoding::Bc5 ? 128 + 127.4 * std::sqrt(std::max(1 - glm::dot(lean, lean), 0.0)) : pixels[i].a;
        pixels[i] = Pixel(pixels[i].a, green[i].a, blue, 255);
    }
    return pixels;
}

Pixel read_masked(ByteReader& in, const DdsFormat& format) {
    std::uint32_t word = 0;
    for (std::uint32_t shift = 0; shift < format.bits; shift += 8) word |= std::uint32_t{in.byte()} << shift;
    Pixel pixel(glm::u8vec3(glm::uvec3(format.masks) == glm::uvec3(0) ? 255 : 0), 255);
    for (int i = 0; i < 4; ++i) {
        if (format.masks[i] != 0)
            pixel[i] = static_cast<std::uint8_t>(std::lround(255.0 * (word & format.masks[i]) / format.masks[i]));
    }
    return pixel;
}

glm::vec4 read_deep(ByteReader& in, const DdsFormat& format) {
    if (format.coding == DdsCoding::Words) return glm::unpackUnorm4x16(in.u64());
    glm::vec4 light = format.coding == DdsCoding::Halves ? glm::unpackHalf4x16(in.u64()) : glm::vec4(0);
    for (int i = 0; format.coding == DdsCoding::Floats && i < 4; ++i) light[i] = std::bit_cast<float>(in.u32());
    return color_of_light({glm::vec3(light) * (format.is_multiplied ? 1 : light.a), light.a});
}

Image read_surface(ByteReader& in, const DdsFormat& format, int width, int height) {
    if (format.coding >= DdsCoding::Words) {
        std::vector<glm::vec4> colors(Image{width}.index(0, height));
        for (glm::vec4& color : colors) color = read_deep(in, format);
        return deep_image(width, height, colors);
    }
    Image image = Image::filled(width, height);
    for (std::size_t i = 0; format.coding == DdsCoding::Masked && i < image.pixels.size(); ++i)
        image.pixels[i] = read_masked(in, format);
    for (int top = 0; format.coding != DdsCoding::Masked && top < height; top += 4) {
        for (int left = 0; left < width; left += 4) {
            for (int i = 0; const Pixel pixel : read_block(in, format.coding)) {
                if (left + i % 4 < width && top + i / 4 < height) image.at(left + i % 4, top + i / 4) = pixel;
                ++i;
            }
        }
    }
    if (format.is_multiplied) unpremultiply(image);
    return image;
}

}  // namespace

Result<Image> decode_dds(std::string_view bytes) try {
    ByteReader in(bytes);
    in.take(12);
    const std::uint32_t height = in.u32();
    const std::uint32_t width = in.u32();
    in.take(60);
    const Result<DdsFormat> format = read_dds_format(in);
    if (!format)
        return failure(
            fmt::format("this DDS image has {}, which Mote does not read; save it as BC1 to BC5, plain RGBA or PNG",
                        format.error()));
    if (const Result<void> size = check_image_size(width, height); !size) return failure(size.error());
    ByteReader(bytes).take(std::size_t{width} * height / 8 * format->bits);  // Before any memory is taken.
    return read_surface(in, *format, static_cast<int>(width), static_cast<int>(height));
} catch (const PackError&) {
    return failure("the DDS image is truncated");
}

}  // namespace mote
