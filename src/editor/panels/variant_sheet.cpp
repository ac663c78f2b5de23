#include "editor/panels/variant_sheet.h"

#include "editor/widgets/basics.h"
#include "effect/variants.h"

namespace mote {

bool VariantSheet::draw(Tab& tab, Studio& studio, glm::vec2 size) {
    const Effect& effect = *tab.document.effect();
    const std::size_t count = effect.variants.size() + 1;
    const auto name_at = [&](std::size_t i) { return i == 0 ? std::string() : effect.variants[i - 1].name; };
    if (!ImGui::IsMouseDown(0) && std::exchange(shown_, tab.plan) != tab.plan) {
        previews_.clear();
        playhead_ = {};
    }
    // One more in each frame, so that input is never held up for all of them.
    if (previews_.size() < count)
        previews_
            .emplace_back(studio.context, studio.assets, with_variant(effect, name_at(previews_.size())),
                          tab.document.folder())
            .camera = tab.camera;
    playhead_.advance(*tab.plan, std::min(double{ImGui::GetIO().DeltaTime}, 0.1));
    const double time = tab.playhead.playing ? playhead_.time : std::min(tab.playhead.time, 60.0);
    studio.animating |= tab.playhead.playing || previews_.size() < count;

    ImGui::BeginChild("variants", im(size), false, ImGuiWindowFlags_NoScrollbar);
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const glm::vec2 corner = cursor();
    const glm::vec2 cell = glm::floor(glm::max(size / glm::vec2(across, (count + across - 1) / across), 8.0F));
    bool stays = count > 1;
    for (std::size_t i = 0; i < std::min(count, previews_.size()); ++i) {
        const Named id(i);
        const glm::vec2 low = corner + cell * glm::vec2(i % across, i / across) + 1.0F;
        const glm::vec2 high = low + cell - 2.0F;
        const std::string label = i == 0 ? "Original" : name_at(i);
        ImGui::SetCursorScreenPos(im(low));
        if (ImGui::InvisibleButton("pick", im(high - low))) {
            tab.show_variant(name_at(i));
            stays = false;
        }
        probe("compared/" + label);
        tooltip("Click to work on this one");
        // A narrow cell must show as much across as the viewport does.
        previews_[i].camera.extent = tab.camera.extent * std::max(1.0F, size.x / size.y * cell.y / cell.x * 0.7F);
        previews_[i].draw_at(time, studio.renderer, low, high);
        draw_text(label, low + px(8), {high.x, low.y + px(8) + ImGui::GetFrameHeight()},
                  i == 0 ? color::text : color::variant);
        if (ImGui::IsItemHovered() || name_at(i) == tab.variant())
            canvas().AddRect(im(low), im(high), ImGui::IsItemHovered() ? color::accent : color::accent_faint, 0, 0,
                             px(2));
    }
    ImGui::EndChild();
    return stays;
}

}  // namespace mote
