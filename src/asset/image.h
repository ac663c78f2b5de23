#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/type_precision.hpp>

#include "effect/diagnostic.h"

namespace mote {

using Pixel = glm::u8vec4;

inline constexpr int largest_image_side = 16384;
/// For all the frames or pages of one texture together.
inline constexpr std::size_t most_texture_pixels = std::size_t{8192} * 8192;

/// How the names of the files that `decode_image` reads end.
inline constexpr auto image_endings = std::to_array<std::string_view>(
    {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".psd", ".hdr", ".webp", ".tif", ".tiff", ".dds", ".exr"});

/// RGBA, row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels{};
    /// The same at 16 bits a channel, if its file has more than 8. See asset/deep_image.h.
    std::vector<glm::u16vec4> deep{};
    float range = 1;  ///< The brightest that a channel of `deep` can be.

    static Image filled(int width, int height, Pixel color = Pixel(0));

    [[nodiscard]] Pixel& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[index(x, y)]; }
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }

    /// For an image that is made by moving the pixels of another.
    static Image blank_like(const Image& other, int width, int height);
    void copy_pixel(std::size_t to, const Image& other, std::size_t from) {
        pixels[to] = other.pixels[from];
        if (!deep.empty()) deep[to] = other.deep[from];
    }
    bool operator==(const Image&) const = default;
};

/// Of a GIF or an APNG.
struct TimedImage {
    Image image;
    double duration = 0;
};

Result<void> check_image_size(std::int64_t width, std::int64_t height);

/// Whether the bytes begin as an image that `decode_image` reads.
bool is_image(std::string_view bytes);
/// PNG, JPEG, TGA, BMP, PSD or HDR, turned upright if its EXIF data says how, or one of asset/other_formats.h.
Result<Image> decode_image(std::string_view bytes);
std::string encode_png(const Image& image);

void premultiply(Image& image);
/// Light that has no alpha takes its brightest channel as one.
void unpremultiply(Image& image);
/// Gives each clear pixel the colour of the nearest that is not, so that filtering straight alpha makes no dark rim.
void spread_color_into_clear(Image& image);
/// For a premultiplied image painted on black: it then looks the same over black, and lets other backgrounds through.
void take_alpha_from_brightness(Image& image);
/// For a premultiplied image. Each new pixel is the mean of the area that it covers.
Image resized(const Image& image, int width, int height);
void paste(const Image& source, Image& target, int left, int top);

}  // namespace mote
