#include "bake/job.h"

namespace mote {

Result<void> BakeJob::work(Renderer& renderer) {
    if (baker_->prepare()) return {};
    finished_ = done_ == count_;
    if (finished_) return writer_->finish(baker_->shot());
    const int number = first_ + done_++;
    static_cast<void>(take_gl_errors());  // Those of other drawing.
    Result<Image> frame = baker_->frame(renderer, number);
    if (!frame) return failure(frame.error());
    return take_gl_errors().and_then([&] { return writer_->add(number, *std::move(frame)); });
}

}  // namespace mote
