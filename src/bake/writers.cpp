#include "bake/writers.h"
#include <algorithm>

#include <fmt/core.h>

#include "asset/sequence.h"
#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

Mark mark_of(const Path& output, const Path& file) {
    return {"bake " + text_of(output.filename()), text_of(file.filename())};
}

Path frame_path(const Path& output, int number) {
    return output.parent_path() /
           path_from(NumberedName::of(output).value_or(NumberedName{}).with(static_cast<std::size_t>(number)));
}

Path description_path(const Path& sheet) {
    return Path(sheet).replace_extension(".json");
}

class SequenceWriter : public FrameWriter {
public:
    SequenceWriter(Path output, int frames, OutputRules rules)
        : output_(std::move(output)), frames_(static_cast<std::size_t>(frames)), rules_(std::move(rules)) {}

    Result<void> add(int number, Image image) override {
        const Path file = frame_path(output_, number);
        return write_file(file, mark_of(output_, file).put_in(encode_png(image)));
    }

    /// Removes what a longer bake left. Frames within this one's length may be another job's, and stay.
    Result<void> finish(const Shot& /*shot*/) override {
        const NumberedName pattern = NumberedName::of(output_).value_or(NumberedName{});
        for (const std::string& name : list_sequence(output_, {})) {
            const std::size_t number = pattern.number_in(name).value_or(0);
            if (number < frames_ && name == pattern.with(number)) continue;
            const Path file = output_.parent_path() / path_from(name);
            if (mark_of(output_, file).is_in(read_file(file).value_or(""))) {
                if (Result<void> removed = rules_.remove_stale(file); !removed) return removed;
            } else if (warning.empty()) {
                warning = fmt::format("{} is not from this bake, so it stays, and will play among the frames", name);
            }
        }
        return {};
    }

private:
    Path output_;
    std::size_t frames_;
    OutputRules rules_;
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
        // Filtering also reaches the gaps between frames.
        if (!page.premultiplied && (settings_.layout.packed || settings_.layout.padding > 0))
            spread_color_into_clear(page.image);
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
        const Path described = description_path(output_);
        return write_file(output_, encode_png(page.image)).and_then([&] {
            return write_file(described, mark_of(output_, described).put_in(write_json_atlas(*atlas, meta)))
                .map_error([&](const std::string& cause) { return text_of(described) + ": " + cause; });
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
    return format == BakeFormat::Sheet && NumberedName::of(output) ? BakeFormat::Sequence : format;
}

Result<std::vector<Output>> baked_outputs(const Path& output, const BakeSettings& settings) {
    const auto marked = [&output](const Path& file) { return Output{file, Output::Claim::Own, mark_of(output, file)}; };
    const Result<BakeFormat> format = bake_format_of(output);
    if (format == BakeFormat::Sheet && lower_case(text_of(output.stem().extension())) == ".mote")
        return failure("its JSON would take a preset's name");
    std::vector<Output> outputs;
    if (format == BakeFormat::Sequence) {
        for (int i = 0; i < settings.count(); ++i) outputs.push_back(marked(frame_path(output, settings.first() + i)));
        return outputs;
    }
    outputs.push_back({output, Output::Claim::Named});
    if (format == BakeFormat::Sheet) outputs.push_back(marked(description_path(output)));
    return outputs;
}

OpenedWriter open_writer(const Path& output, const BakeSettings& settings, const OutputRules& rules) {
    const Result<BakeFormat> format = bake_format_of(output);
    if (!format) return failure(format.error());
    if (std::error_code error;
        !std::filesystem::is_directory(std::filesystem::absolute(output, error).parent_path(), error))
        return failure("its folder does not exist");
    if (*format == BakeFormat::Sheet) return open_sheet(output, settings);
    if (*format == BakeFormat::Sequence) return std::make_unique<SequenceWriter>(output, settings.frames, rules);
    return *format == BakeFormat::Gif ? open_gif(output, settings) : open_video(output, *format, settings);
}

}  // namespace mote
