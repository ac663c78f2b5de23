#include "asset/exif.h"

#include <algorithm>

#include "asset/png_chunks.h"

namespace mote {
namespace {

/// It is laid out as a TIFF file. Empty if there is none.
std::string_view find_exif(std::string_view file) {
    if (file.starts_with(png_signature)) {
        const std::vector<PngChunk> chunks = png_chunks(file);
        const auto found = std::ranges::find(chunks, "eXIf", &PngChunk::kind);
        return found == chunks.end() ? "" : found->data;
    }
    if (!file.starts_with("\xff\xd8")) return {};
    constexpr std::string_view label("Exif\0\0", 6);
    for (std::size_t at = 2; at + 4 <= file.size() && file[at] == '\xff' && file[at + 1] != '\xda';) {
        if (file[at + 1] == '\xff') {  // Padding.
            ++at;
            continue;
        }
        const std::size_t length = std::max(big_endian(file.substr(at + 2, 2)), 2U);
        const std::string_view segment = file.substr(at + 4, length - 2);
        if (file[at + 1] == '\xe1' && segment.starts_with(label)) return segment.substr(label.size());
        at += 2 + length;
    }
    return {};
}

/// From 1, which is upright, to 8.
std::uint32_t orientation_in(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x112;
    const auto number = [exif](std::size_t at, std::size_t size) {
        std::string bytes(exif.substr(std::min(at, exif.size()), size));
        if (exif.starts_with("II")) std::ranges::reverse(bytes);
        return big_endian(bytes);
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0, count = number(directory, 2); i < count; ++i) {
        if (const std::size_t entry = directory + 2 + 12 * i; number(entry, 2) == orientation_tag)
            return number(entry + 8, 2);
    }
    return 1;
}

}  // namespace

Image upright_by_exif(Image image, std::string_view file) {
    const std::uint32_t orientation = orientation_in(find_exif(file));
    if (orientation < 2 || orientation > 8) return image;
    const bool transposes = orientation >= 5;
    const bool mirrors_x = orientation % 4 >= 2;
    const bool mirrors_y = (orientation - 1) % 4 >= 2;
    Image upright =
        Image::blank_like(image, transposes ? image.height : image.width, transposes ? image.width : image.height);
    for (int y = 0; y < upright.height; ++y) {
        for (int x = 0; x < upright.width; ++x) {
            upright.copy_pixel(
                upright.index(mirrors_x ? upright.width - 1 - x : x, mirrors_y ? upright.height - 1 - y : y), image,
                transposes ? image.index(y, x) : image.index(x, y));
        }
    }
    return upright;
}

}  // namespace mote
