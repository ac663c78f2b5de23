#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

struct PngChunk {
    std::string_view kind, data;
};

/// As many as there are before the end. The last may be cut short.
std::vector<PngChunk> png_chunks(std::string_view png);
/// With its length and checksum.
std::string write_png_chunk(const PngChunk& chunk);

std::uint32_t big_endian(std::string_view bytes);

}  // namespace mote
