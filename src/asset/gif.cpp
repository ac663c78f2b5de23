#include "asset/gif.h"

#include <fmt/core.h>
#include <gif_lib.h>

#include <algorithm>
#include <memory>

namespace mote {
namespace {

int feed(GifFileType* gif, GifByteType* out, int size) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(size));
    rest.remove_prefix(count);
    return static_cast<int>(count);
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
Result<std::vector<GifFrame>> decode_gif(std::string_view bytes) {
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&bytes, feed, nullptr), close);
    if (!gif) return failure("the GIF is truncated or damaged");
    if (const Result<void> size = check_image_size(gif->SWidth, gif->SHeight); !size) return failure(size.error());
    if (DGifSlurp(gif.get()) != GIF_OK || gif->ImageCount < 1) return failure("the GIF is truncated or damaged");
    Image canvas = Image::filled(gif->SWidth, gif->SHeight);
    if (canvas.pixels.size() * static_cast<std::size_t>(gif->ImageCount) > most_texture_pixels) {
        return failure(fmt::format("the GIF's {} frames hold more than {} million pixels", gif->ImageCount,
                                   most_texture_pixels / 1000000));
    }

    std::vector<GifFrame> frames;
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
