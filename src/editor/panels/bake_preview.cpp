#include "editor/panels/bake_preview.h"

#include <fmt/core.h>

#include "editor/widgets/basics.h"

namespace mote {

void BakePreview::bake_some(Renderer& renderer) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(25);
    while (std::ssize(frames_) < shown_.second.frames && std::chrono::steady_clock::now() < deadline) {
        if ((*baker_)->prepare()) continue;
        const Result<Image> frame = (*baker_)->frame(renderer, static_cast<int>(frames_.size()));
        if (!frame) {
            baker_ = failure(frame.error());
            return;
        }
        frames_.push_back(upload_image(*frame, GL_NEAREST));
        camera_ = (*baker_)->shot().camera;
        began_ = ImGui::GetTime();
    }
}

void BakePreview::draw(Studio& studio, const std::shared_ptr<const Plan>& plan, BakeSettings settings, glm::vec2 size) {
    constexpr double most_pixels = 3e7;
    const glm::ivec2 whole = settings.framing.size;
    const double shrink = std::max(
        {1.0, std::max(whole.x, whole.y) / 512.0, std::sqrt(1.0 * whole.x * whole.y * settings.frames / most_pixels)});
    settings.framing.size = glm::max(glm::dvec2(whole) / shrink, 1.0);
    settings.premultiplied = false;
    settings.layout = {};
    if (const std::pair wanted(plan, settings); wanted != shown_) {
        shown_ = wanted;
        baker_ = Baker::make(studio.context, *wanted.first, settings);
        frames_.clear();
    }
    if (!baker_) return paragraph("This cannot be baked: " + baker_.error() + ".", color::error);
    bake_some(studio.renderer);
    studio.animating = true;

    const glm::vec2 area = size - glm::vec2(0, ImGui::GetFrameHeight());
    const glm::vec2 fitted = glm::floor(
        glm::vec2(whole) * std::min(area.x / static_cast<float>(whole.x), area.y / static_cast<float>(whole.y)));
    const glm::vec2 low = cursor() + glm::floor((area - fitted) / 2.0F);
    draw_checkers(low, low + fitted, px(12));
    const bool complete = std::ssize(frames_) == settings.frames;
    const std::size_t index =
        complete ? static_cast<std::size_t>((ImGui::GetTime() - began_) * settings.fps) % frames_.size()
                 : frames_.size() - 1;
    if (!frames_.empty()) canvas().AddImage(texture_id(frames_[index]), im(low), im(low + fitted));
    draw_text(frames_.empty()
                  ? "Fitting the frames…"
                  : fmt::format("Frame {} of {}  ·  {:.3g} s{}", index + 1, settings.frames,
                                settings.frames / settings.fps, shrink > 1 ? "  ·  shown at a lower resolution" : ""),
              cursor() + glm::vec2(0, area.y), cursor() + size, color::dim, 0.5F);
    probe_value("baked", static_cast<double>(frames_.size()));
}

}  // namespace mote
