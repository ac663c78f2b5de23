#include <fmt/core.h>
#include <webp/demux.h>

#include <memory>

#include "artwork/artwork.h"

namespace mote {

Result<std::vector<TimedImage>> decode_webp_frames(std::string_view bytes, std::size_t most) {
    const auto damaged = failure("the WebP image is truncated or damaged");
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data.bytes, data.size, &width, &height) == 0) return damaged;
    if (const Result<void> size = check_image_size(width, height); !size) return failure(size.error());

    // It takes a still image as an animation of one frame.
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 || info.frame_count == 0) return damaged;
    const std::size_t count = std::min<std::size_t>(info.frame_count, most);
    const std::size_t pixels = std::size_t{info.canvas_width} * info.canvas_height;
    if (count * pixels > most_texture_pixels)
        return failure(fmt::format("its frames hold more than {} million pixels", most_texture_pixels / 1000000));

    std::vector<TimedImage> frames;
    for (int start = 0, end = 0; frames.size() < count; start = end) {
        std::uint8_t* canvas = nullptr;
        if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end) == 0) return damaged;
        const auto* first = reinterpret_cast<const Pixel*>(canvas);
        frames.push_back(
            {{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height), {first, first + pixels}},
             (1.0 * end - start) / 1000});
    }
    return frames;
}

Result<Image> decode_webp(std::string_view bytes) {
    return decode_webp_frames(bytes, 1).map([](std::vector<TimedImage> frames) { return std::move(frames[0].image); });
}

}  // namespace mote
