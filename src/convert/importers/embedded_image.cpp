#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <cstring>

#include "artwork/artwork.h"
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

}  // namespace

Result<Image> decode_embedded(std::string_view base64) {
    return decode_base64(base64).and_then([](const std::string& bytes) {
        return bytes.starts_with("\x1f\x8b") || bytes.starts_with('\x78') ? inflated(bytes).and_then(decode_image)
                                                                          : decode_image(bytes);
    });
}

}  // namespace mote
