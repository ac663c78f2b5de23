#pragma once

// Where baked frames go. Errors give the cause alone, unless it lies with a file other than the one named.
#include "bake/settings.h"
#include "output/outputs.h"

namespace mote {

/// Until `finish`, only a sequence has written anything.
class FrameWriter {
public:
    virtual ~FrameWriter() = default;
    virtual Result<void> add(int number, Image image) = 0;
    virtual Result<void> finish(const Shot& shot) = 0;

    std::string warning;  ///< Once it has finished, if there is something that the artist should know.
};
using OpenedWriter = Result<std::unique_ptr<FrameWriter>>;

/// By the name's ending.
Result<BakeFormat> bake_format_of(const Path& output);
/// The files that a bake to `output` writes.
Result<std::vector<Output>> baked_outputs(const Path& output, const BakeSettings& settings);
/// The rules must have allowed those.
OpenedWriter open_writer(const Path& output, const BakeSettings& settings, const OutputRules& rules);

OpenedWriter open_gif(const Path& output, const BakeSettings& settings);
/// Through ffmpeg.
OpenedWriter open_video(const Path& output, BakeFormat format, const BakeSettings& settings);

}  // namespace mote
