#include <fmt/core.h>
#include <tiffio.h>
#include <glm/gtc/packing.hpp>

#include <cstring>
#include <memory>

#include "artwork/artwork.h"
#include "asset/deep_image.h"

namespace mote {
namespace {

constexpr std::uint64_t largest_tiff_block = std::uint64_t{256} << 20;
constexpr const char* damaged_tiff = "the TIFF is truncated or damaged";

struct TiffSource {
    std::string_view bytes;
    toff_t at = 0;

    static TiffSource& of(thandle_t self) { return *static_cast<TiffSource*>(self); }
    static tmsize_t read(thandle_t self, void* out, tmsize_t size) {
        TiffSource& own = of(self);
        const std::size_t count = own.at < own.bytes.size()
                                      ? own.bytes.copy(static_cast<char*>(out), static_cast<std::size_t>(size), own.at)
                                      : 0;
        own.at += count;
        return static_cast<tmsize_t>(count);
    }
    static toff_t size(thandle_t self) { return of(self).bytes.size(); }
    static toff_t seek(thandle_t self, toff_t offset, int from) {
        return of(self).at = offset + (from == SEEK_CUR ? of(self).at : from == SEEK_END ? size(self) : 0);
    }
};

template <class Number>
Number tiff_field(TIFF* tiff, std::uint32_t tag) {
    Number value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/// Grey or RGB samples that lie pixel by pixel from the top. libtiff's own conversion would cut them to 8 bits, and
/// multiply them by alpha.
class PlainTiff {
public:
    explicit PlainTiff(TIFF* tiff)
        : tiff_(tiff),
          bits_(field(TIFFTAG_BITSPERSAMPLE)),
          samples_(field(TIFFTAG_SAMPLESPERPIXEL)),
          colors_(field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB ? 3 : 1),
          is_light_(field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP) {
        std::uint16_t count = 0;
        std::uint16_t* kinds = nullptr;
        TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
        is_multiplied_ = count > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    }

    [[nodiscard]] bool fits() const {
        return (colors_ == 3 || field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISBLACK) && samples_ >= colors_ &&
               field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
               field(TIFFTAG_ORIENTATION) == ORIENTATION_TOPLEFT && (bits_ == 16 || bits_ == (is_light_ ? 32 : 8));
    }

    [[nodiscard]] Result<Image> read(glm::uvec2 size) const {
        const bool tiled = TIFFIsTiled(tiff_) != 0;
        const glm::uvec2 block =
            tiled ? glm::uvec2(tiff_field<std::uint32_t>(tiff_, TIFFTAG_TILEWIDTH),
                               tiff_field<std::uint32_t>(tiff_, TIFFTAG_TILELENGTH))
                  : glm::uvec2(size.x, std::min(tiff_field<std::uint32_t>(tiff_, TIFFTAG_ROWSPERSTRIP), size.y));
        const std::size_t stride = samples_ * bits_ / 8;
        std::vector<char> data(std::size_t{block.x} * block.y * stride);
        if (data.empty()) return failure(damaged_tiff);
        Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
        std::vector<glm::vec4> colors;
        bits_ == 8 ? image.pixels.resize(image.index(0, image.height)) : colors.resize(image.index(0, image.height));
        for (std::uint32_t top = 0, number = 0; top < size.y; top += block.y) {
            for (std::uint32_t left = 0; left < size.x; left += block.x) {
                if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff_, number++, data.data(),
                                                                         std::ssize(data)) < 0)
                    return failure(damaged_tiff);
                const glm::uvec2 used = glm::min(block, size - glm::uvec2(left, top));
                for (std::size_t i = 0; i < std::size_t{used.x} * used.y; ++i) {
                    const glm::vec4 color = color_at(&data[(i / used.x * block.x + i % used.x) * stride]);
                    const std::size_t place = (top + i / used.x) * size.x + left + i % used.x;
                    bits_ == 8 ? void(image.pixels[place] = color * 255.0F + 0.5F) : void(colors[place] = color);
                }
            }
        }
        return bits_ == 8 ? image : deep_image(image.width, image.height, colors);
    }

private:
    [[nodiscard]] std::size_t field(std::uint32_t tag) const { return tiff_field<std::uint16_t>(tiff_, tag); }

    [[nodiscard]] float sample(const char* pixel, std::size_t index) const {
        if (bits_ == 8) return static_cast<float>(static_cast<unsigned char>(pixel[index])) / 255;
        float wide = 0;
        std::uint16_t narrow = 0;
        std::memcpy(bits_ == 32 ? static_cast<void*>(&wide) : &narrow, pixel + index * bits_ / 8, bits_ / 8);
        return bits_ == 32 ? wide : is_light_ ? glm::unpackHalf1x16(narrow) : static_cast<float>(narrow) / 65535;
    }

    [[nodiscard]] glm::vec4 color_at(const char* pixel) const {
        const glm::vec3 rgb(sample(pixel, 0), sample(pixel, colors_ / 2), sample(pixel, colors_ - 1));
        const float alpha = samples_ > colors_ ? sample(pixel, colors_) : 1;
        if (is_light_) return color_of_light({rgb * (is_multiplied_ ? 1 : alpha), alpha});
        const float cover = std::max({rgb.r, rgb.g, rgb.b, alpha});
        return is_multiplied_ && cover > 0 ? glm::vec4(rgb / cover, cover) : glm::vec4(rgb, alpha);
    }

    TIFF* tiff_;
    std::size_t bits_, samples_, colors_;
    bool is_light_;
    bool is_multiplied_ = false;
};

}  // namespace

Result<Image> decode_tiff(std::string_view bytes) {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    TiffSource source{bytes};
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(
        TIFFClientOpen(
            "", "rm", &source, TiffSource::read, TiffSource::read, TiffSource::seek, [](thandle_t) { return 0; },
            TiffSource::size, nullptr, nullptr),
        TIFFClose);
    if (!tiff) return failure(damaged_tiff);
    const glm::uvec2 size(tiff_field<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH),
                          tiff_field<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH));
    if (const Result<void> fits = check_image_size(size.x, size.y); !fits) return failure(fits.error());
    const std::uint64_t block = TIFFIsTiled(tiff.get()) != 0 ? TIFFTileSize64(tiff.get()) : TIFFStripSize64(tiff.get());
    if (block == 0) return failure(damaged_tiff);
    if (block > largest_tiff_block)
        return failure(
            fmt::format("a strip or a tile of the TIFF is larger than the limit of {} MB", largest_tiff_block >> 20));
    if (const PlainTiff plain(tiff.get()); plain.fits()) return plain.read(size);

    std::vector<std::uint32_t> words(std::size_t{size.x} * size.y);
    if (TIFFReadRGBAImageOriented(tiff.get(), size.x, size.y, words.data(), ORIENTATION_TOPLEFT, 1) == 0)
        return failure(damaged_tiff);
    Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
    for (const std::uint32_t word : words)
        image.pixels.emplace_back(TIFFGetR(word), TIFFGetG(word), TIFFGetB(word), TIFFGetA(word));
    unpremultiply(image);  // libtiff multiplies every kind of alpha.
    return image;
}

}  // namespace mote
