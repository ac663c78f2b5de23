#include "asset/png_chunks.h"

#include <zlib.h>

namespace mote {
namespace {

std::string four_bytes(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

}  // namespace

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

std::vector<PngChunk> png_chunks(std::string_view png) {
    std::vector<PngChunk> chunks;
    for (std::size_t at = png_signature.size(); png.size() >= 12 && at <= png.size() - 12;) {
        chunks.push_back({png.substr(at + 4, 4), png.substr(at + 8, big_endian(png.substr(at, 4)))});
        at += chunks.back().data.size() + 12;
        if (chunks.back().kind == "IEND") break;
    }
    return chunks;
}

std::string write_png_chunk(const PngChunk& chunk) {
    const std::string summed = std::string(chunk.kind).append(chunk.data);
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(summed.data()), summed.size());
    return four_bytes(static_cast<std::uint32_t>(chunk.data.size())) + summed +
           four_bytes(static_cast<std::uint32_t>(checksum));
}

}  // namespace mote
