#include "editor/panels/panels.h"

namespace mote {
namespace {

void draw_counts(const Tab& tab, const Player::Frame& frame, float width) {
    if (!ImGui::BeginTable("counts", 5,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame,
                           {width, 0}))
        return;
    for (const char* title : {"Emitter", "Live", "Peak", "Cap", "Dropped"}) ImGui::TableSetupColumn(title);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    for (std::size_t i = 0; i < std::min(frame.alive.size(), tab.peaks.size()); ++i) {
        const Emitter& emitter = *tab.plan->all_emitters[i]->emitter;
        for (const std::string& cell : {emitter.name, std::to_string(frame.alive[i]), std::to_string(tab.peaks[i]),
                                        std::to_string(emitter.max_particles), std::to_string(frame.dropped[i])}) {
            ImGui::TableNextColumn();
            text(cell, frame.dropped[i] > 0 ? color::warning : color::text);
        }
    }
    ImGui::EndTable();
}

void figure(std::string_view label, const std::string& value) {
    text(label, color::dim);
    ImGui::SameLine(px(100));
    text(value);
}

}  // namespace

void draw_budget(const Tab& tab, const Playback& playback, bool& overdraw) {
    const Player::Frame* frame = playback.frame_of(tab);
    if (frame == nullptr) return;
    draw_counts(tab, *frame, room().x - px(300));
    ImGui::SameLine(0, px(16));
    ImGui::BeginGroup();
    const Bounds bounds = frame->scene.bounds();
    const glm::vec3 size = bounds.empty() ? glm::vec3(0) : bounds.high - bounds.low;
    figure("Simulation", fmt::format("{:.2f} ms a frame", frame->milliseconds));
    figure("Drawing", fmt::format("{:.2f} ms, {} draws", playback.gpu_milliseconds, frame->scene.batches().size()));
    figure("Bounds", fmt::format("{:.3g} × {:.3g} × {:.3g} m", size.x, size.y, size.z));
    figure("Checkpoints", fmt::format("{} of {} MB", frame->checkpoint_bytes >> 20, Seeker::default_budget >> 20));
    ImGui::Checkbox("Overdraw heat map", &overdraw);
    probe("Overdraw heat map");
    ImGui::EndGroup();
}

}  // namespace mote
