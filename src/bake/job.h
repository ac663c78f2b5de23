#pragma once

#include "bake/baker.h"
#include "bake/writers.h"

namespace mote {

/// A bake from start to file, in small pieces so that its caller can show progress. To cancel, destroy it.
class BakeJob {
public:
    BakeJob(std::unique_ptr<Baker> baker, std::unique_ptr<FrameWriter> writer, const BakeSettings& settings)
        : baker_(std::move(baker)), writer_(std::move(writer)), first_(settings.first()), count_(settings.count()) {}

    /// One piece. Call it until `finished`, or until it fails.
    Result<void> work(Renderer& renderer);
    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] const std::string& warning() const { return writer_->warning; }
    [[nodiscard]] double progress() const { return 0.1 * baker_->prepared() + 0.9 * done_ / count_; }

private:
    std::unique_ptr<Baker> baker_;
    std::unique_ptr<FrameWriter> writer_;
    int first_, count_;
    int done_ = 0;
    bool finished_ = false;
};

}  // namespace mote
