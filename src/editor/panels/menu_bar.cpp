#include "editor/panels/export_dialog.h"
#include "editor/panels/panels.h"

namespace mote {
namespace {

void draw_recent_menu(Documents& documents, const Settings& settings) {
    if (settings.recent.empty() || !begin_menu("Open recent")) return;
    for (const Place& place : std::vector(settings.recent)) {
        if (menu_item(place.path)) documents.open(path_from(place.path));
    }
    ImGui::EndMenu();
}

void draw_target_menu(Settings& settings) {
    if (!begin_menu("Mark what is lost in")) return;
    if (menu_item("Nothing", is_exact(settings.target))) settings.target = ExportTarget::Bundle;
    for (std::size_t i = 0; i < target_labels.size(); ++i) {
        const auto target = static_cast<ExportTarget>(i);
        if (!is_exact(target) && menu_item(std::string(target_labels[i]), settings.target == target))
            settings.target = target;
    }
    ImGui::EndMenu();
}

void draw_scale_menu(Settings& settings) {
    if (!begin_menu("Interface scale")) return;
    for (const double scale : {0.0, 1.0, 1.25, 1.5, 2.0, 3.0}) {
        if (menu_item(scale == 0 ? "As the display" : fmt::format("{}%", scale * 100), settings.scale == scale))
            settings.scale = scale;
    }
    ImGui::EndMenu();
}

}  // namespace

void draw_menu_items(Commands& commands, std::string_view menu, const std::function<void(std::string_view)>& after) {
    for (const Command& command : all_commands()) {
        if (command.menu != menu) continue;
        if (menu_item(std::string(command.name), false, commands.enabled(command), describe(command.shortcut).c_str()))
            commands.run_later(command.name);
        if (after) after(command.name);
    }
}

void draw_menu_bar(Commands& commands, Documents& documents, Settings& settings) {
    if (!ImGui::BeginMenuBar()) return;
    for (const char* menu : {"File", "Edit", "Emitter", "Compose", "Play", "View", "Help"}) {
        if (!begin_menu(menu)) continue;
        draw_menu_items(commands, menu, [&](std::string_view name) {
            if (name == "Open…") draw_recent_menu(documents, settings);
        });
        if (menu == std::string_view("View")) {
            settings.forward_plus ^= menu_item("Show as Godot's Forward+", settings.forward_plus);
            draw_target_menu(settings);
            draw_scale_menu(settings);
        }
        ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
}

}  // namespace mote
