#include <spng.h>

#include <memory>

#include "asset/deep_image.h"
#include "asset/png_chunks.h"

namespace mote {

std::string encode_deep_png(const Image& image) {
    if (image.deep.empty()) return encode_png(image);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> writer(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    if (!writer) throw std::bad_alloc();
    std::string png;
    const auto append = [](spng_ctx* /*writer*/, void* out, void* data, std::size_t size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
        return 0;
    };
    spng_set_png_stream(writer.get(), append, &png);
    spng_ihdr header{static_cast<std::uint32_t>(image.width),
                     static_cast<std::uint32_t>(image.height),
                     16,
                     SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
                     0,
                     0,
                     0};
    spng_set_ihdr(writer.get(), &header);
    if (spng_encode_image(writer.get(), image.deep.data(), image.deep.size() * sizeof(image.deep[0]), SPNG_FMT_PNG,
                          SPNG_ENCODE_FINALIZE) != 0)
        throw std::bad_alloc();
    if (image.range == 1) return png;
    std::string range;
    for (int shift = 24; shift >= 0; shift -= 8)
        range += static_cast<char>(static_cast<std::uint32_t>(image.range * 65536) >> shift);
    constexpr std::size_t after_header = png_signature.size() + 25;
    return png.insert(after_header, write_png_chunk({range_chunk, range}));
}

}  // namespace mote
