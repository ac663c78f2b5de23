#include "bake/writers.h"
#include <algorithm>

#include <fmt/core.h>

#include <regex>

#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

/// A name around its "%04d".
struct Numbered {
    std::string before, after;
    int digits = 0;
};

std::optional<Numbered> numbered(const Path& path) {
    const std::string name = text_of(path.filename());
    std::smatch found;
    if (!std::regex_search(name, found, std::regex("%(?:0?([1-9]))?d"))) return std::nullopt;
    return Numbered{found.prefix(), found.suffix(), found[1].matched ? std::stoi(found[1]) : 1};
}

class SequenceWriter : public FrameWriter {
public:
    explicit SequenceWriter(const Path& output)
        : folder_(output.parent_path()), name_(numbered(output).value_or(Numbered{})) {}

    Result<void> add(int number, Image image) override {
        return write_file(
            folder_ / path_from(fmt::format("{}{:0{}}{}", name_.before, number, name_.digits, name_.after)),
            encode_png(image));
    }
    Result<void> finish(const Shot& /*shot*/) override { return {}; }

private:
    Path folder_;
    Numbered name_;
};

class SheetWriter : public FrameWriter {
public:
    SheetWriter(Path output, const BakeSettings& settings) : output_(std::move(output)), settings_(settings) {}

    Result<void> add(int /*number*/, Image image) override {
        frames_.push_back(std::move(image));
        return {};
    }

    Result<void> finish(const Shot& shot) override {
        Result<Atlas> atlas = pack_sheet(std::exchange(frames_, {}), settings_.layout);
        if (!atlas) return failure(atlas.error());
        AtlasPage& page = atlas->pages[0];
        page.path = text_of(output_.filename());
        page.premultiplied = settings_.premultiplied;
        AtlasClip& clip = atlas->clips.emplace_back(AtlasClip{text_of(output_.stem())});
        for (AtlasFrame& frame : atlas->frames) {
            frame.name = fmt::format("{}_{:04}", clip.name, settings_.first() + std::ssize(clip.frames));
            frame.duration = 1 / settings_.fps;
            clip.frames.push_back(clip.frames.size());
        }

        const View view = shot.view();
        const glm::vec4 origin = view.projection * view.view[3];
        const glm::vec2 on_frame =
            origin.w > 0 ? glm::vec2(origin.x, -origin.y) / origin.w / 2.0F + 0.5F : glm::vec2(0.5F);
        const std::string meta = fmt::format(
            R"({{"fps": {}, "loop": {}, "origin": {{"x": {:.5f}, "y": {:.5f}}}, "pixelsPerMeter": {:.6g}}})",
            settings_.fps, settings_.loop, on_frame.x, on_frame.y, shot.size.y / shot.camera.extent);
        const Path described = Path(output_).replace_extension(".json");
        return write_file(output_, encode_png(page.image)).and_then([&] {
            return write_file(described, write_json_atlas(*atlas, meta)).map_error([&](const std::string& cause) {
                return text_of(described) + ": " + cause;
            });
        });
    }

private:
    Path output_;
    BakeSettings settings_;
    std::vector<Image> frames_;
};

OpenedWriter open_sheet(const Path& output, const BakeSettings& settings) {
    const glm::dvec2 cell = settings.framing.size + settings.layout.padding;
    const double count = settings.count();
    if (cell.x * cell.y * count > most_texture_pixels)
        return failure(fmt::format(
            "{} frames of {}x{} are more than a sheet's limit of 8192x8192 pixels; write a sequence, or smaller frames",
            count, cell.x, cell.y));
    if (lower_case(text_of(output.stem().extension())) == ".mote")
        return failure("its JSON would take a preset's name");
    const double columns =
        settings.layout.columns > 0 ? std::min<double>(settings.layout.columns, count) : std::ceil(std::sqrt(count));
    if (const Result<void> fits =
            check_image_size(std::llround(columns * cell.x), std::llround(std::ceil(count / columns) * cell.y));
        !fits && !settings.layout.packed)
        return failure(fits.error());
    return std::make_unique<SheetWriter>(output, settings);
}

}  // namespace

Result<BakeFormat> bake_format_of(const Path& output) {
    const auto ending = std::ranges::find(bake_endings, lower_case(text_of(output.extension())));
    if (ending == bake_endings.end()) return failure("the name must end in .png, .gif, .apng, .webp, .mp4 or .webm");
    const auto format = static_cast<BakeFormat>(ending - bake_endings.begin());
    return format == BakeFormat::Sheet && numbered(output) ? BakeFormat::Sequence : format;
}

OpenedWriter open_writer(const Path& output, const BakeSettings& settings) {
    const Result<BakeFormat> format = bake_format_of(output);
    if (!format) return failure(format.error());
    if (std::error_code error;
        !std::filesystem::is_directory(std::filesystem::absolute(output, error).parent_path(), error))
        return failure("its folder does not exist");
    if (*format == BakeFormat::Sheet) return open_sheet(output, settings);
    if (*format == BakeFormat::Sequence) return std::make_unique<SequenceWriter>(output);
    return *format == BakeFormat::Gif ? open_gif(output, settings) : open_video(output, *format, settings);
}

}  // namespace mote
