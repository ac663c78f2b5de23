#include "editor/layout.h"

#include "editor/panels/panels.h"

namespace mote {
namespace {

/// A remembered length in pixels, within what the window has room for. A drag cannot push it past that.
float fitted(double& length, float least, float most) {
    const float pixels = std::floor(std::clamp(px(static_cast<float>(length)), px(least), std::max(most, px(least))));
    if (ImGui::IsMouseDragging(0) && ImGui::GetMouseCursor() != ImGuiMouseCursor_Arrow)
        length = std::round(pixels / px(1));
    return pixels;
}

void draw_stage(Workbench& bench, glm::vec2 size) {
    const glm::vec2 corner = cursor();
    const float tools = ImGui::GetFrameHeight() + px(10);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(5)});
    begin_panel("tools", {size.x, tools}, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    if (bench.modes.varying) {
        bench.modes.varying = !bench.panels.variations.draw_tools();
    } else {
        draw_viewport_tools(bench.tab(), bench.settings, bench.modes, bench.prompts, bench.studio.assets);
        bench.panels.variant_menu.draw(bench.tab(), bench.modes.comparing);
    }
    ImGui::EndChild();
    ImGui::SetCursorScreenPos({corner.x, corner.y + tools});
    const glm::vec2 below(size.x, size.y - tools);
    if (bench.modes.varying) return bench.panels.variations.draw(bench.tab(), bench.studio, below);
    if (bench.modes.comparing) {
        bench.modes.comparing = bench.panels.variant_sheet.draw(bench.tab(), bench.studio, below);
        return;
    }
    bench.panels.viewport.draw(bench.tab(), below, [&](glm::vec2 low, float width) {
        draw_banners(bench.documents, bench.prompts, bench.playback.frame_of(bench.tab()), low, width);
    });
    if (const std::optional<Path> preset = dropped_preset()) bench.composer.nest(*preset);
}

void draw_bottom(Workbench& bench, glm::vec2 size) {
    constexpr std::array<const char*, 6> names = {"Timeline", "Curves", "Library", "Atlas", "Budget", "History"};
    begin_panel("bottom", size, ImGuiWindowFlags_NoScrollbar);
    for (std::size_t i = 0; i < names.size(); ++i) {
        ImGui::PushStyleColor(ImGuiCol_Button,
                              bench.modes.bottom == static_cast<BottomPanel>(i) ? color::accent_faint : 0);
        if (ImGui::Button(names[i])) bench.modes.bottom = static_cast<BottomPanel>(i);
        ImGui::PopStyleColor();
        probe(fmt::format("panel/{}", names[i]));
        ImGui::SameLine(0, px(2));
    }
    ImGui::SetCursorPosX(std::max(ImGui::GetContentRegionMax().x - px(254), ImGui::GetCursorPosX()));
    draw_transport(bench.tab().playhead, bench.commands);
    ImGui::Separator();
    ImGui::BeginChild(names[static_cast<std::size_t>(bench.modes.bottom)]);
    switch (bench.modes.bottom) {
        case BottomPanel::Timeline: bench.panels.timeline.draw(bench.tab(), bench.studio); break;
        case BottomPanel::Curves: bench.panels.curves.draw(); break;
        case BottomPanel::Library: bench.panels.library.draw(); break;
        case BottomPanel::Atlas: bench.panels.atlas.draw(); break;
        case BottomPanel::Budget: draw_budget(bench.tab(), bench.playback, bench.modes.overdraw); break;
        case BottomPanel::History: draw_history(bench.tab().document);
    }
    ImGui::EndChild();
    ImGui::EndChild();
}

}  // namespace

void draw_panels(Workbench& bench) {
    const glm::vec2 display = vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(im(display));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("Mote", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    draw_menu_bar(bench.commands, bench.documents, bench.settings);

    Settings& settings = bench.settings;
    const float gap = px(5);
    const glm::vec2 corner(gap, ImGui::GetFrameHeight() + px(2));
    const glm::vec2 whole = display - corner - gap;
    const float top = ImGui::GetFrameHeight() + gap;
    double& panel = bench.modes.bottom == BottomPanel::Curves || bench.modes.bottom == BottomPanel::Library ||
                            bench.modes.bottom == BottomPanel::Atlas
                        ? settings.tall_panel
                        : settings.short_panel;
    const float right = fitted(settings.inspector_width, 300, whole.x * 0.45F);
    const float left = fitted(settings.list_width, 150, whole.x * 0.22F);
    const float bottom = fitted(panel, 90, whole.y * 0.52F);
    const glm::vec2 main(whole.x - right - gap, whole.y - bottom - gap);
    const auto at = [&](float x, float y) { ImGui::SetCursorScreenPos(im(corner + glm::vec2(x, y))); };

    at(0, 0);
    ImGui::BeginChild("tabs", {main.x, top}, false, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    draw_document_tabs(bench.documents, bench.commands);
    ImGui::EndChild();
    at(0, top);
    bench.panels.outline.draw(bench.tab(), bench.playback.frame_of(bench.tab()), {left, main.y - top});
    at(left, top);
    splitter("split/list", settings.list_width, {1, 0}, main.y - top);
    at(left + gap, top);
    draw_stage(bench, {main.x - left - gap, main.y - top});
    at(0, main.y);
    splitter("split/bottom", panel, {0, -1}, main.x);
    at(0, main.y + gap);
    draw_bottom(bench, {main.x, bottom});
    at(main.x, 0);
    splitter("split/inspector", settings.inspector_width, {-1, 0}, whole.y);
    at(main.x + gap, 0);
    bench.panels.inspector.draw({right, whole.y});

    bench.panels.library.draw_templates();

    // One at a time: a second modal window would close the first.
    if (bench.prompts.file_request) {
        bench.panels.file_dialog.draw();
    } else if (!bench.prompts.questions.empty()) {
        draw_question(bench.prompts);
    } else {
        bench.modes.dialog == Dialog::Export ? bench.panels.export_dialog.draw() : bench.panels.dialogs.draw();
    }
    ImGui::End();
    bench.panels.manual.draw();
    draw_notice(bench.prompts.notice);
}

}  // namespace mote
