#include <fmt/core.h>

#include "bake/writers.h"
#include "platform/process.h"
#include "platform/system.h"

namespace mote {
namespace {

/// Players guess how untagged video was converted, and guess by its size.
std::vector<std::string> with_color_tags(std::string_view filters, std::vector<std::string> options) {
    options.insert(
        options.end(),
        {"-vf",
         fmt::format("{},setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1", filters),
         "-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
    return options;
}

std::vector<std::string> encoder_options(BakeFormat format) {
    const std::string convert = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int";
    switch (format) {
        case BakeFormat::Apng: return {"-plays", "0", "-f", "apng"};
        case BakeFormat::Webp: return {"-c:v", "libwebp_anim", "-lossless", "1", "-loop", "0", "-f", "webp"};
        case BakeFormat::Webm:
            return with_color_tags(convert + ",format=yuva420p",
                                   {"-c:v", "libvpx-vp9", "-crf", "20", "-b:v", "0", "-f", "webm"});
        default:  // H.264 needs even sides.
            return with_color_tags("pad=ceil(iw/2)*2:ceil(ih/2)*2," + convert + ",format=yuv420p",
                                   {"-crf", "16", "-movflags", "+faststart", "-f", "mp4"});
    }
}

/// ffmpeg writes to a scratch file, so it never sees the user's name, and a failure leaves an old file alone.
class VideoWriter : public FrameWriter {
public:
    VideoWriter(Path output, BakeFormat format) : output_(std::move(output)), format_(format) {}

    Result<void> start(const BakeSettings& settings) {
        const glm::ivec2 size = settings.framing.size;
        std::vector<std::string> arguments = {"ffmpeg",
                                              "-v",
                                              "error",
                                              "-f",
                                              "rawvideo",
                                              "-pix_fmt",
                                              "rgba",
                                              "-s",
                                              fmt::format("{}x{}", size.x, size.y),
                                              "-r",
                                              fmt::format("{}", settings.fps),
                                              "-i",
                                              "pipe:0"};
        for (std::string& option : encoder_options(format_)) arguments.push_back(std::move(option));
        arguments.push_back("file:" + text_of(scratch_.path / "video"));
        auto started = Process::start(arguments, scratch_.path / "log");
        if (!started) return failure("this format needs ffmpeg, which could not be started: " + started.error());
        encoder_ = *std::move(started);
        return {};
    }

    Result<void> add(int /*number*/, Image image) override {
        if (format_ == BakeFormat::Mp4) premultiply(image);  // It has no alpha, so it shows the picture over black.
        if (encoder_->write({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Pixel)}))
            return {};
        static_cast<void>(encoder_->finish());
        return complaint();
    }

    Result<void> finish(const Shot& /*shot*/) override {
        if (!encoder_->finish()) return complaint();
        return read_file(scratch_.path / "video").and_then([this](const std::string& bytes) {
            return write_file(output_, bytes);
        });
    }

private:
    [[nodiscard]] Result<void> complaint() const {
        return failure("ffmpeg failed: " + read_file(scratch_.path / "log").value_or("").substr(0, 600));
    }

    Path output_;
    BakeFormat format_;
    ScratchFolder scratch_;
    std::unique_ptr<Process> encoder_;
};

}  // namespace

OpenedWriter open_video(const Path& output, BakeFormat format, const BakeSettings& settings) try {
    auto writer = std::make_unique<VideoWriter>(output, format);
    if (const Result<void> started = writer->start(settings); !started) return failure(started.error());
    return writer;
} catch (const std::filesystem::filesystem_error& error) {
    return failure("there is no folder for temporary files: " + error.code().message());
}

}  // namespace mote
