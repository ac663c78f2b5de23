#include "asset/gif.h"

#include <fmt/core.h>
#include <gif_lib.h>

#include <algorithm>
#include <memory>

#include "asset/atlas.h"

namespace mote {
namespace {

constexpr const char* damaged = "the GIF is truncated or damaged";

int feed(GifFileType* gif, GifByteType* out, int size) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(size));
    rest.remove_prefix(count);
    return static_cast<int>(count);
}

/// `bytes` must outlive it, and are taken off as they are read.
auto open_gif(std::string_view& bytes) {
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    return std::unique_ptr<GifFileType, decltype(close)>(DGifOpen(&bytes, feed, nullptr), close);
}

/// DGifSlurp makes room for every patch at whatever size it states, so they are first counted without being decoded.
Result<void> check_frames(std::string_view bytes) {
    const auto gif = open_gif(bytes);
    if (!gif) return failure(damaged);
    if (Result<void> size = check_image_size(gif->SWidth, gif->SHeight); !size) return size;
    double pixels = 0;
    std::size_t frames = 0;
    for (GifRecordType kind{}; DGifGetRecordType(gif.get(), &kind) == GIF_OK;) {
        if (kind == TERMINATE_RECORD_TYPE) return {};
        int code = 0;
        GifByteType* piece = nullptr;
        if (kind == EXTENSION_RECORD_TYPE) {
            int status = DGifGetExtension(gif.get(), &code, &piece);
            while (status == GIF_OK && piece != nullptr) status = DGifGetExtensionNext(gif.get(), &piece);
            continue;
        }
        if (DGifGetImageHeader(gif.get()) != GIF_OK) break;
        pixels += std::max(1.0 * gif->SWidth * gif->SHeight, 1.0 * gif->Image.Width * gif->Image.Height);
        if (pixels > most_texture_pixels)
            return failure(
                fmt::format("the GIF's frames hold more than {} million pixels", most_texture_pixels / 1000000));
        if (++frames > most_frames) return failure(fmt::format("more than the limit of {} frames", most_frames));
        int status = DGifGetCode(gif.get(), &code, &piece);
        while (status == GIF_OK && piece != nullptr) status = DGifGetCodeNext(gif.get(), &piece);
    }
    return failure(damaged);
}

/// Calls `visit` with each canvas pixel under the patch, and the patch's colour number there.
template <class Visit>
void over_patch(const SavedImage& patch, Image& canvas, const Visit& visit) {
    const GifImageDesc& place = patch.ImageDesc;
    for (int y = 0; y < std::min(place.Height, canvas.height - place.Top); ++y) {
        const GifByteType* row = patch.RasterBits + std::ptrdiff_t{y} * place.Width;
        for (int x = 0; x < std::min(place.Width, canvas.width - place.Left); ++x)
            visit(canvas.at(place.Left + x, place.Top + y), int{row[x]});
    }
}

}  // namespace

bool is_gif(std::string_view bytes) {
    return bytes.starts_with("GIF8");
}

// stb_image reads outside its buffer on frames that restore the previous one, so giflib does the decoding.
Result<std::vector<TimedImage>> decode_gif(std::string_view bytes) {
    if (const Result<void> counted = check_frames(bytes); !counted) return failure(counted.error());
    const auto gif = open_gif(bytes);
    if (!gif || DGifSlurp(gif.get()) != GIF_OK || gif->ImageCount < 1) return failure(damaged);
    Image canvas = Image::filled(gif->SWidth, gif->SHeight);

    std::vector<TimedImage> frames;
    for (int i = 0; i < gif->ImageCount; ++i) {
        const SavedImage& patch = gif->SavedImages[i];
        const ColorMapObject* palette = patch.ImageDesc.ColorMap != nullptr ? patch.ImageDesc.ColorMap : gif->SColorMap;
        if (palette == nullptr) return failure("the GIF has no palette");
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), i, &control);
        Image shown = canvas;
        over_patch(patch, shown, [&](Pixel& pixel, int number) {
            if (number == control.TransparentColor || number >= palette->ColorCount) return;
            pixel = {palette->Colors[number].Red, palette->Colors[number].Green, palette->Colors[number].Blue, 255};
        });
        if (control.DisposalMode != DISPOSE_PREVIOUS) canvas = shown;
        if (control.DisposalMode == DISPOSE_BACKGROUND)
            over_patch(patch, canvas, [](Pixel& pixel, int) { pixel = Pixel(0); });
        // Browsers show a frame with no real delay for a tenth of a second.
        frames.push_back({std::move(shown), control.DelayTime < 2 ? 0.1 : control.DelayTime / 100.0});
    }
    return frames;
}

}  // namespace mote
