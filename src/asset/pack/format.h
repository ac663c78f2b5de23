// What a pack's reader and its writer share. docs/packs.md gives the layout.
#pragma once

#include <glm/common.hpp>

#include "asset/image.h"

namespace mote {

inline constexpr std::string_view pack_signature = "MOTEPACK";
inline constexpr std::uint32_t pack_version = 1;
/// The signature, the version, the file's length and the checksum of all that follows.
inline constexpr std::size_t pack_header_bytes = 24;
inline constexpr std::size_t most_packed_assets = 4096;
inline constexpr std::size_t largest_palette = 256;

enum class PackedKind : std::uint8_t { Texture, Mesh, Preset };
enum class PageCoding : std::uint8_t {
    File,     ///< An image file, as `decode_image` reads it.
    Changes,  ///< The pixels that differ from the page before, so that an animation stays as small as its GIF.
};

/// What a pixel is likely to be, from those to its left and above: the median predictor of JPEG-LS.
inline Pixel predicted_pixel(const Image& image, std::size_t index) {
    const auto width = static_cast<std::size_t>(image.width);
    if (index < width) return index == 0 ? Pixel(0) : image.pixels[index - 1];
    if (index % width == 0) return image.pixels[index - width];
    const glm::ivec4 left = image.pixels[index - 1];
    const glm::ivec4 above = image.pixels[index - width];
    return glm::clamp(left + above - glm::ivec4(image.pixels[index - width - 1]), glm::min(left, above),
                      glm::max(left, above));
}

/// How a pack's preset names one of its assets. Equal assets get the same folder in every pack.
std::string packed_folder(std::string_view asset_bytes);

inline constexpr std::string_view packed_prefix = "packed:";
inline bool is_packed(std::string_view path) {
    return path.starts_with(packed_prefix);
}

}  // namespace mote
