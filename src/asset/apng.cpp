// Each frame is a patch of ordinary PNG data. It is given a header of its own, decoded, and laid on the canvas.

#include "asset/apng.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/atlas.h"
#include "asset/png_chunks.h"

namespace mote {
namespace {

constexpr const char* damaged_apng = "the APNG is truncated or damaged";

struct Patch {
    enum Disposal { Keep, Clear, Restore };

    std::string_view control;  ///< Its fcTL chunk.
    std::string data{};

    [[nodiscard]] std::int64_t number(std::size_t at, std::size_t bytes = 4) const {
        return big_endian(control.substr(at, bytes));
    }
    [[nodiscard]] glm::i64vec2 size() const { return {number(4), number(8)}; }
    [[nodiscard]] glm::i64vec2 corner() const { return {number(12), number(16)}; }
    [[nodiscard]] double delay() const {
        return static_cast<double>(number(20, 2)) / static_cast<double>(number(22, 2) == 0 ? 100 : number(22, 2));
    }
    [[nodiscard]] std::int64_t disposal() const { return number(24, 1); }
    [[nodiscard]] bool blends() const { return number(25, 1) != 0; }
};

Pixel laid_over(const Pixel& top, const Pixel& under) {
    if (top.a == 0) return under;
    const double through = under.a * (1 - top.a / 255.0);
    const glm::dvec3 color = (glm::dvec3(top) * (1.0 * top.a) + glm::dvec3(under) * through) / (top.a + through);
    return glm::dvec4(color, top.a + through) + 0.5;
}

/// Returns what is shown, and leaves the canvas ready for the next patch.
Image show_patch(const Patch& patch, const Image& pixels, Image& canvas) {
    const glm::ivec2 corner = patch.corner();
    Image shown = canvas;
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            Pixel& pixel = shown.at(corner.x + x, corner.y + y);
            pixel = patch.blends() ? laid_over(pixels.at(x, y), pixel) : pixels.at(x, y);
        }
    }
    if (patch.disposal() != Patch::Restore) canvas = shown;
    if (patch.disposal() == Patch::Clear) paste(Image::filled(pixels.width, pixels.height), canvas, corner.x, corner.y);
    return shown;
}

std::uint32_t stated_frames(const std::vector<PngChunk>& chunks) {
    const auto control = std::ranges::find(chunks, "acTL", &PngChunk::kind);
    return control < std::ranges::find(chunks, "IDAT", &PngChunk::kind) ? big_endian(control->data.substr(0, 4)) : 0;
}

}  // namespace

bool is_apng(std::string_view bytes) {
    return bytes.starts_with(png_signature) && stated_frames(png_chunks(bytes)) > 1;
}

Result<std::vector<TimedImage>> decode_apng(std::string_view bytes) {
    const std::vector<PngChunk> chunks = png_chunks(bytes);
    if (chunks[0].kind != "IHDR" || chunks[0].data.size() != 13) return failure(damaged_apng);
    const glm::i64vec2 size(big_endian(chunks[0].data.substr(0, 4)), big_endian(chunks[0].data.substr(4, 4)));
    if (const Result<void> fits = check_image_size(size.x, size.y); !fits) return failure(fits.error());
    const std::uint32_t count = stated_frames(chunks);
    if (count > most_frames) return failure(fmt::format("more than the limit of {} frames", most_frames));
    if (size.x * size.y * count > std::int64_t{most_texture_pixels})
        return failure(
            fmt::format("the APNG's frames hold more than {} million pixels", most_texture_pixels / 1000000));

    std::string palette;
    std::vector<Patch> patches;
    for (const PngChunk& chunk : chunks) {
        if (chunk.kind == "PLTE" || chunk.kind == "tRNS") palette += write_png_chunk(chunk);
        if (chunk.kind == "fcTL") patches.push_back({chunk.data});
        // An IDAT before the first control is a still for viewers that cannot animate.
        if (chunk.kind == "IDAT" && !patches.empty()) patches.back().data += chunk.data;
        if (chunk.kind == "fdAT" && !patches.empty() && chunk.data.size() > 4)
            patches.back().data += chunk.data.substr(4);
    }
    constexpr std::size_t largest_palette = 256 * 4 + 24;
    if (patches.size() != count || palette.size() > largest_palette) return failure(damaged_apng);

    Image canvas = Image::filled(static_cast<int>(size.x), static_cast<int>(size.y));
    std::vector<TimedImage> frames;
    for (const Patch& patch : patches) {
        if (patch.control.size() != 26 || glm::any(glm::greaterThan(patch.corner() + patch.size(), size)))
            return failure(damaged_apng);
        const std::string header = std::string(patch.control.substr(4, 8)).append(chunks[0].data.substr(8));
        const Result<Image> pixels =
            decode_image(fmt::format("{}{}{}{}{}", png_signature, write_png_chunk({"IHDR", header}), palette,
                                     write_png_chunk({"IDAT", patch.data}), write_png_chunk({"IEND", ""})));
        if (!pixels) return failure(fmt::format("frame {} of the APNG: {}", frames.size(), pixels.error()));
        // As with a GIF, a frame with no delay is shown for a tenth of a second.
        frames.push_back({show_patch(patch, *pixels, canvas), patch.delay() > 0 ? patch.delay() : 0.1});
    }
    return frames;
}

}  // namespace mote
