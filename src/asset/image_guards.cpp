#include "asset/image_guards.h"

#include <stb_image.h>

#include <fmt/core.h>
#include <cstdlib>

#include "asset/image.h"
#include "asset/png_chunks.h"

namespace mote {
namespace {

/// Each scan of a progressive JPEG visits every pixel, and may be only a few bytes long.
Result<void> check_jpeg(std::string_view bytes, std::size_t pixels) {
    constexpr std::size_t most_full_scans = 32;
    std::size_t scans = 0;
    for (std::size_t at = 0; (at = bytes.find("\xff\xda", at)) != std::string_view::npos; ++at) ++scans;
    if (scans <= most_full_scans * (most_texture_pixels / pixels)) return {};
    return failure("the JPEG has too many progressive scans; save it as a baseline one");
}

#ifdef STBI_ONLY_JPEG
constexpr bool reads_only_jpeg = true;
#else
constexpr bool reads_only_jpeg = false;
#endif

/// Past the header's blank line, and the line that gives the size.
std::size_t start_of_radiance_rows(std::string_view bytes) {
    return bytes.find('\n', bytes.find("\n\n") + 2) + 1;
}

/// Past the end of the file stb_image reads runs of length 0 for ever.
Result<void> check_hdr(std::string_view bytes, int width, int height) {
    std::size_t at = start_of_radiance_rows(bytes);
    const bool may_have_runs = width >= 8;
    for (int row = 0; may_have_runs && row < height && bytes.substr(at).starts_with("\2\2"); ++row) {
        at += 4;
        for (int filled = 0; filled < 4 * width;) {
            const int count = at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
            filled += count > 128 ? count - 128 : count;
            at += count > 128 ? 2 : 1 + static_cast<std::size_t>(count);
            if (at > bytes.size()) return failure("the image is truncated");
        }
    }
    return {};
}

/// stb_image reads only RGB, and takes packed 16-bit data for 8-bit.
Result<void> check_psd(std::string_view bytes) {
    const auto number = [bytes](std::uint64_t at, std::size_t size) {
        return at < bytes.size() ? big_endian(bytes.substr(static_cast<std::size_t>(at), size)) : 0;
    };
    constexpr std::uint32_t rgb = 3;
    if (number(4, 2) != 1) return failure("a PSB file is not read; save it as PSD or PNG");
    if (number(24, 2) != rgb) return failure("this PSD is not in RGB mode; convert it, or save it as PNG");
    std::uint64_t pixels = 26;  // Past the colours, the resources and the layers.
    for (int section = 0; section < 3; ++section) pixels += std::uint64_t{number(pixels, 4)} + 4;
    const std::uint32_t depth = number(22, 2);
    if (depth == 8 || (depth == 16 && number(pixels, 2) == 0)) return {};
    return failure(fmt::format("a {}{}-bit PSD is not read; save it with 8 bits a channel, or as PNG",
                               depth == 16 ? "compressed " : "", depth));
}

}  // namespace

std::string radiance_in_runs(std::string_view bytes) {
    constexpr std::size_t longest_run = 128;
    glm::ivec2 size(0);
    stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &size.x,
                          &size.y, nullptr);
    const auto width = static_cast<std::size_t>(size.x);
    const std::size_t start = start_of_radiance_rows(bytes);
    const std::size_t end = start + 4 * width * static_cast<std::size_t>(size.y);
    if (width < 8 || size.y < 1 || end > bytes.size() || bytes.substr(start).starts_with("\2\2")) return "";
    std::string runs(bytes.substr(0, start));
    for (std::size_t row = start; row < end; row += 4 * width) {
        runs += {2, 2, static_cast<char>(width >> 8), static_cast<char>(width)};
        for (std::size_t channel = 0; channel < 4; ++channel) {
            for (std::size_t x = 0; x < width; ++x) {
                if (x % longest_run == 0) runs += static_cast<char>(std::min(width - x, longest_run));
                runs += bytes[row + 4 * x + channel];
            }
        }
    }
    return runs;
}

Result<void> check_before_decoding(std::string_view bytes) {
    const bool is_psd = !reads_only_jpeg && bytes.starts_with("8BPS");
    if (Result<void> known = is_psd ? check_psd(bytes) : Result<void>(); !known) return known;
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, nullptr) == 0)
        return failure("the image is truncated or damaged");
    // The height is negative in a BMP that is stored from the top.
    if (Result<void> size = check_image_size(width, std::abs(std::int64_t{height})); !size) return size;
    if (bytes.starts_with('\xff'))
        return check_jpeg(bytes, static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    return !reads_only_jpeg && bytes.starts_with("#?") ? check_hdr(bytes, width, height) : Result<void>();
}

}  // namespace mote
