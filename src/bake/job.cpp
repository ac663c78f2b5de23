#include "bake/job.h"

namespace mote {

Result<void> BakeJob::work(Renderer& renderer) {
    if (baker_->prepare()) return {};
    finished_ = done_ == count_;
    if (finished_) return writer_->finish(baker_->shot());
    const int number = first_ + done_++;
    Image frame = baker_->frame(renderer, number);
    if (glGetError() != GL_NO_ERROR) return failure("the graphics driver could not make a picture of this size");
    return writer_->add(number, std::move(frame));
}

}  // namespace mote
