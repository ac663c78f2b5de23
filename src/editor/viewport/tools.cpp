#include "editor/viewport/viewport.h"

namespace mote {
namespace {

void show_menu(Tab& tab, Settings& settings, Modes& modes, Prompts& prompts, AssetCache& assets) {
    for (const auto& [label, on] : {std::pair("Grid", &settings.grid),
                                    {"Colliders", &settings.colliders},
                                    {"Gizmos", &settings.gizmos},
                                    {"Particle paths", &settings.paths},
                                    {"Figure for scale", &settings.figure},
                                    {"Overdraw", &modes.overdraw},
                                    {"Circle, to judge trails", &tab.circles}}) {
        *on ^= menu_item(label, *on);
    }
    if (menu_item("Reference mesh…", !settings.reference_mesh.empty()) &&
        std::exchange(settings.reference_mesh, "").empty()) {
        prompts.file_request = {"Choose a reference mesh", FileRequest::Kind::Mesh, [&](const Path& path) {
                                    settings.reference_mesh = text_of(path);
                                    if (const auto mesh = assets.mesh(text_of(path), ""); !mesh)
                                        prompts.say(mesh.error(), true);
                                }};
    }
    ImGui::Separator();
    for (const auto& [label, hour] : {std::pair("The effect's own lights", Hour::Preset),
                                      {"Day", Hour::Day},
                                      {"Dusk", Hour::Dusk},
                                      {"Night", Hour::Night}}) {
        if (menu_item(label, settings.hour == hour)) settings.hour = hour;
    }
    ImGui::Separator();
    if (menu_item("Plain background", settings.background == Background::Color))
        settings.background = Background::Color;
    if (glm::dvec4 rgba(settings.background_color, 1); color_field(rgba, room().x)) {
        settings.background_color = rgba;
        settings.hour = Hour::Preset;
        settings.background = Background::Color;
    }
    if (menu_item("Checkerboard", settings.background == Background::Checkerboard))
        settings.background = Background::Checkerboard;
    if (menu_item("Reference image…", settings.background == Background::Image)) {
        prompts.file_request = {"Choose a reference image", FileRequest::Kind::Texture, [&](const Path& path) {
                                    settings.reference_image = text_of(path);
                                    settings.background = Background::Image;
                                    if (const auto image = assets.atlas(text_of(path), ""); !image)
                                        prompts.say(image.error(), true);
                                }};
    }
}

}  // namespace

void draw_viewport_tools(Tab& tab, Settings& settings, Modes& modes, Prompts& prompts, AssetCache& assets) {
    static constexpr std::array<std::string_view, 5> views = {"front", "top", "side", "perspective", "2D"};
    const Camera& camera = tab.camera;
    std::size_t view = tab.flat             ? 4
                       : camera.perspective ? 3
                       : camera.pitch == 90 ? 1
                       : camera.pitch != 0  ? 5
                       : camera.yaw == 0    ? 0
                       : camera.yaw == 90   ? 2
                                            : 5;
    probe("view", cursor(), cursor() + px(20));
    if (choose(views, view, px(116), "Orthographic")) {
        tab.look_from(static_cast<Viewpoint>(view % 4));
        tab.flat = view == 4;
    }
    ImGui::SameLine();
    if (button("Show")) ImGui::OpenPopup("show");
    if (ImGui::BeginPopup("show")) {
        show_menu(tab, settings, modes, prompts, assets);
        ImGui::EndPopup();
    }
    for (const auto& [tool, glyph, tip] : {std::tuple(Tool::Move, icon::move, "Move (W)"),
                                           {Tool::Turn, icon::turn, "Rotate (E)"},
                                           {Tool::Carry, icon::hand, "Drag the effect about, to judge trails (T)"}}) {
        ImGui::SameLine(0, px(tool == Tool::Move ? 14 : 2));
        if (icon_button(glyph, tip, modes.tool == tool)) modes.tool = tool;
    }
    ImGui::SameLine(0, px(14));
    settings.snap ^= icon_button(icon::magnet, "Snap (or hold Ctrl)", settings.snap);
    ImGui::SameLine(0, px(2));
    tab.framed &= !icon_button(icon::frame, "Frame the effect (F)");
    ImGui::SameLine(0, px(14));
    modes.varying |= button(fmt::format("{}  Variations", icon::magic));
    probe("Variations");
}

}  // namespace mote
