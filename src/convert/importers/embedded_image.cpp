#define ZLIB_CONST
#include <fmt/core.h>
#include <tiffio.h>
#include <tiny_gltf.h>
#include <zlib.h>

#include <cstring>

#include "convert/importers/importers.h"

namespace mote {
namespace {

Result<std::string> inflated(std::string_view packed) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();  // 32: with a gzip or a zlib header.
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string bytes;
    int status = Z_OK;
    for (std::array<char, 1 << 15> piece; status == Z_OK && bytes.size() <= largest_inflated_bytes;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        bytes.append(piece.data(), piece.size() - stream.avail_out);
    }
    inflateEnd(&stream);
    if (bytes.size() > largest_inflated_bytes)
        return failure(fmt::format("it inflates to more than the limit of {} MB", largest_inflated_bytes >> 20));
    if (status != Z_STREAM_END) return failure("its compressed data is truncated or damaged");
    return bytes;
}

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

Result<Image> decode_tiff(std::string_view bytes) {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    TiffSource source{bytes};
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(
        TIFFClientOpen(
            "", "rm", &source, TiffSource::read, TiffSource::read, TiffSource::seek, [](thandle_t) { return 0; },
            TiffSource::size, nullptr, nullptr),
        TIFFClose);
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    if (!tiff || TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) == 0 ||
        TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height) == 0)
        return failure("the TIFF is truncated or damaged");
    if (const Result<void> size = check_image_size(width, height); !size) return failure(size.error());
    const std::uint64_t piece = TIFFIsTiled(tiff.get()) != 0 ? TIFFTileSize64(tiff.get()) : TIFFStripSize64(tiff.get());
    if (std::max(std::uint64_t{width} * height * 4, piece) > largest_inflated_bytes)
        return failure(fmt::format("the TIFF holds more than the limit of {} MB", largest_inflated_bytes >> 20));

    std::vector<std::uint32_t> words(std::size_t{width} * height);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, words.data(), ORIENTATION_TOPLEFT, 1) == 0)
        return failure("the TIFF is truncated or damaged");
    Image image{static_cast<int>(width), static_cast<int>(height)};
    for (const std::uint32_t word : words)
        image.pixels.emplace_back(TIFFGetR(word), TIFFGetG(word), TIFFGetB(word), TIFFGetA(word));
    unpremultiply(image);  // libtiff multiplies every kind of alpha.
    return image;
}

}  // namespace

Result<Image> decode_any_image(std::string_view bytes) {
    return bytes.starts_with("MM") || bytes.starts_with("II") ? decode_tiff(bytes) : decode_image(bytes);
}

Result<Image> decode_embedded(std::string_view base64) {
    // tinygltf's reader of data URIs is the base64 decoder that Mote already links.
    std::string uri = "data:application/octet-stream;base64,";
    std::ranges::copy_if(base64, std::back_inserter(uri), [](char letter) { return letter > ' '; });
    std::vector<unsigned char> decoded;
    std::string type;
    if (!tinygltf::DecodeDataURI(&decoded, type, uri, 0, false)) return failure("it is not base64");
    const std::string_view bytes(reinterpret_cast<const char*>(decoded.data()), decoded.size());
    return bytes.starts_with("\x1f\x8b") || bytes.starts_with('\x78') ? inflated(bytes).and_then(decode_any_image)
                                                                      : decode_any_image(bytes);
}

}  // namespace mote
