#include "asset/png.h"

#include <fmt/core.h>
#include <spng.h>

#include <algorithm>
#include <memory>

#include "asset/deep_image.h"
#include "asset/png_chunks.h"

namespace mote {
namespace {

/// Only the chunks that pixels depend on: the others may be faulty, or inflate to any size. An iPhone's data also gets
/// the zlib header that it lacks.
std::string bare_png(const std::vector<PngChunk>& chunks, bool from_iphone) {
    std::string png(png_signature);
    std::string data = from_iphone ? "\x78\x9c" : "";
    for (const PngChunk& chunk : chunks) {
        if (chunk.kind == "IDAT") data += chunk.data;
        if (chunk.kind == "IHDR" || chunk.kind == "PLTE" || chunk.kind == "tRNS") png += write_png_chunk(chunk);
    }
    return png + write_png_chunk({"IDAT", data + std::string(4, '\0')}) + write_png_chunk({"IEND", ""});
}

/// An iPhone keeps blue first, and multiplied by alpha.
void undo_iphone_colors(Image& image) {
    for (Pixel& pixel : image.pixels) {
        const glm::ivec3 color(pixel.b, pixel.g, pixel.r);
        pixel = Pixel(pixel.a == 0 ? color : glm::min((color * 255 + pixel.a / 2) / int{pixel.a}, 255), pixel.a);
    }
}

}  // namespace

Result<Image> decode_png(std::string_view bytes) {
    const std::vector<PngChunk> chunks = png_chunks(bytes);
    const bool from_iphone = !chunks.empty() && chunks[0].kind == "CgBI";
    const std::string png = bare_png(chunks, from_iphone);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> reader(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
    if (!reader) throw std::bad_alloc();
    spng_set_crc_action(reader.get(), SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_png_buffer(reader.get(), png.data(), png.size());
    const auto damaged = [](int error) {
        return failure(fmt::format("the image is truncated or damaged ({})", spng_strerror(error)));
    };

    spng_ihdr header{};
    if (const int error = spng_get_ihdr(reader.get(), &header)) return damaged(error);
    if (const Result<void> size = check_image_size(header.width, header.height); !size) return failure(size.error());
    Image image = Image::filled(static_cast<int>(header.width), static_cast<int>(header.height));
    const bool is_deep = header.bit_depth == 16 && !from_iphone;
    image.deep.resize(is_deep ? image.pixels.size() : 0);
    if (const int error = spng_decode_image(
            reader.get(), is_deep ? static_cast<void*>(image.deep.data()) : image.pixels.data(),
            image.pixels.size() * (is_deep ? 8 : 4), is_deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS))
        return damaged(error);
    for (std::size_t i = 0; i < image.deep.size(); ++i) image.pixels[i] = image.deep[i] >> std::uint16_t{8};
    if (const auto range = std::ranges::find(chunks, range_chunk, &PngChunk::kind); is_deep && range != chunks.end()) {
        image.range =
            std::clamp(static_cast<float>(big_endian(range->data.substr(0, 4))) / 65536, 1.0F, brightest_light);
        fill_from_deep(image);
    }
    if (from_iphone) undo_iphone_colors(image);
    return image;
}

}  // namespace mote
