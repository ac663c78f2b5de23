#include "asset/png_chunks.h"

#include <array>

namespace mote {
namespace {

std::string four_bytes(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

/// zlib has this, but a game's runtime does not link it.
std::uint32_t png_checksum(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            entries[i] = i;
            for (int bit = 0; bit < 8; ++bit) entries[i] = entries[i] >> 1 ^ (entries[i] & 1) * 0xedb88320U;
        }
        return entries;
    }();
    std::uint32_t sum = ~0U;
    for (const char byte : bytes) sum = table[(sum ^ static_cast<unsigned char>(byte)) & 255] ^ sum >> 8;
    return ~sum;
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
    return four_bytes(static_cast<std::uint32_t>(chunk.data.size())) + summed + four_bytes(png_checksum(summed));
}

}  // namespace mote
