#include <gif_lib.h>

#include <cmath>
#include <unordered_map>

#include "bake/writers.h"
#include "platform/system.h"

namespace mote {
namespace {

constexpr int clear_index = 255;

struct Indexed {
    std::array<GifColorType, 256> palette{};
    std::vector<GifByteType> pixels;
};

/// Exact if there are few colours, as in pixel art.
bool index_exactly(const Image& image, Indexed& indexed) {
    std::unordered_map<int, GifByteType> known;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const Pixel& p = image.pixels[i];
        const GifByteType index =
            known.try_emplace(p.r << 16 | p.g << 8 | p.b, static_cast<GifByteType>(known.size())).first->second;
        if (index == clear_index) return false;
        indexed.palette[index] = {p.r, p.g, p.b};
        indexed.pixels[i] = index;
    }
    return true;
}

bool index_by_median_cut(const Image& image, Indexed& indexed) {
    std::array<std::vector<GifByteType>, 3> planes;
    for (const Pixel& pixel : image.pixels) {
        for (std::size_t i = 0; i < 3; ++i) planes[i].push_back(pixel[static_cast<int>(i)]);
    }
    int colors = clear_index;
    if (GifQuantizeBuffer(static_cast<unsigned>(image.width), static_cast<unsigned>(image.height), &colors,
                          planes[0].data(), planes[1].data(), planes[2].data(), indexed.pixels.data(),
                          indexed.palette.data()) != GIF_OK)
        return false;
    // giflib's colours have five bits. The means of the pixels that took them have all eight.
    std::array<glm::dvec4, 256> sums{};
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
        sums[indexed.pixels[i]] += glm::dvec4(glm::dvec3(image.pixels[i]), 1);
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const Pixel mean = sums[i] / std::max(sums[i].a, 1.0) + 0.5;
        indexed.palette[i] = {mean.r, mean.g, mean.b};
    }
    return true;
}

class GifWriter : public FrameWriter {
public:
    GifWriter(Path output, const BakeSettings& settings) : output_(std::move(output)), fps_(settings.fps) {
        const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
            static_cast<std::string*>(gif->UserData)
                ->append(reinterpret_cast<const char*>(data), static_cast<std::size_t>(size));
            return size;
        };
        file_.reset(EGifOpen(&bytes_, append, nullptr));
        if (!file_) throw std::bad_alloc();
        EGifSetGifVersion(file_.get(), true);
        EGifPutScreenDesc(file_.get(), settings.framing.size.x, settings.framing.size.y, 8, 0, nullptr);
        EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(file_.get(), 3, "\1\0\0");  // Repeats for ever.
        EGifPutExtensionTrailer(file_.get());
    }

    Result<void> add(int number, Image image) override {
        for (Pixel& pixel : image.pixels) pixel = pixel.a < 128 ? Pixel(0) : pixel;
        Indexed indexed{{}, std::vector<GifByteType>(image.pixels.size())};
        if (!index_exactly(image, indexed) && !index_by_median_cut(image, indexed)) throw std::bad_alloc();
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (image.pixels[i].a == 0) indexed.pixels[i] = clear_index;
        }

        // Delays are whole hundredths of a second, so they vary to keep the pace on average.
        const auto delay = static_cast<int>(std::round(100 * (number + 1) / fps_) - std::round(100 * number / fps_));
        const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, std::clamp(delay, 2, 65535), clear_index};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        const ColorMapObject colors{256, 8, false, indexed.palette.data()};
        const bool written = EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, 4, extension.data()) == GIF_OK &&
                             EGifPutImageDesc(file_.get(), 0, 0, image.width, image.height, false, &colors) == GIF_OK &&
                             EGifPutLine(file_.get(), indexed.pixels.data(), image.width * image.height) == GIF_OK;
        return written ? Result<void>() : failure(GifErrorString(file_->Error));
    }

    Result<void> finish(const Shot& /*shot*/) override {
        file_.reset();
        return write_file(output_, bytes_);
    }

private:
    Path output_;
    double fps_;
    std::string bytes_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_{nullptr,
                                                               [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
};

}  // namespace

OpenedWriter open_gif(const Path& output, const BakeSettings& settings) {
    if (settings.fps > 50) return failure("a GIF plays at most 50 frames a second");
    return std::make_unique<GifWriter>(output, settings);
}

}  // namespace mote
