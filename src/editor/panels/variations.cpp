#include "editor/panels/variations.h"

#include "editor/widgets/number.h"

namespace mote {

bool Variations::draw_tools() {
    const bool done = button("Done", true);
    ImGui::SameLine();
    text("Strength", color::dim);
    ImGui::SameLine();
    number_field(mutation_.strength, {zero_to_one}, px(70), "strength");
    ImGui::SameLine(0, px(14));
    text("Lock", color::dim);
    for (const auto& [label, locked] : {std::pair("Color", &mutation_.keep_color),
                                        {"Motion", &mutation_.keep_motion},
                                        {"Shape", &mutation_.keep_shape}}) {
        ImGui::SameLine();
        ImGui::Checkbox(label, locked);
        probe(fmt::format("lock/{}", label));
    }
    ImGui::SameLine();
    round_ += icon_button(icon::dice, "Nine more") ? 1U : 0U;
    return done;
}

void Variations::draw(Tab& tab, Studio& studio, glm::vec2 size) {
    constexpr std::uint32_t count = 9;
    const auto variation = [&](std::uint32_t i) { return mutated(tab.draft, mutation_, round_ * count + i); };
    if (const std::tuple wanted(tab.document.effect(), mutation_, round_);
        !ImGui::IsMouseDown(0) && std::exchange(shown_, wanted) != wanted) {
        previews_.clear();
        playhead_ = {};
    }
    playhead_.advance(*tab.plan, std::min(double{ImGui::GetIO().DeltaTime}, 0.1));
    // One more in each frame, so that input is never held up for all nine.
    if (previews_.size() < count)
        previews_
            .emplace_back(studio.context, studio.assets, variation(static_cast<std::uint32_t>(previews_.size())),
                          tab.document.folder())
            .camera = tab.camera;
    studio.animating = true;

    ImGui::BeginChild("variations", im(size), false, ImGuiWindowFlags_NoScrollbar);
    const glm::vec2 corner = cursor();
    const glm::vec2 cell = glm::floor(glm::max(size / 3.0F, 8.0F));
    for (std::uint32_t i = 0; i < previews_.size(); ++i) {
        const Named id(std::size_t{i});
        const glm::vec2 low = corner + cell * glm::vec2(i % 3, i / 3) + 1.0F;
        const glm::vec2 high = low + cell - 2.0F;
        ImGui::SetCursorScreenPos(im(low));
        if (ImGui::InvisibleButton("adopt", im(high - low))) {
            tab.draft = variation(i);
            tab.edit_name = "Adopt a variation";
            ++round_;
        }
        probe(fmt::format("variation/{}", i));
        tooltip("Click to adopt this one");
        previews_[i].draw_at(playhead_.time, studio.renderer, low, high);
        if (ImGui::IsItemHovered()) canvas().AddRect(im(low), im(high), color::accent, 0, 0, px(2));
    }
    ImGui::EndChild();
}

}  // namespace mote
