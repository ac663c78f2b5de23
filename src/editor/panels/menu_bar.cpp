#include "editor/commands.h"
#include "editor/panels/panels.h"

namespace mote {
namespace {

void draw_recent_menu(Workbench& bench) {
    if (bench.settings.recent.empty() || !begin_menu("Open recent")) return;
    for (const Place& place : std::vector(bench.settings.recent)) {
        if (menu_item(place.path)) bench.open(path_from(place.path));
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

void draw_menu_items(Workbench& bench, std::string_view menu) {
    for (const Command& command : commands()) {
        if (command.menu != menu) continue;
        if (menu_item(std::string(command.name), false, command.enabled(bench), describe(command.shortcut).c_str()))
            bench.pending.emplace_back(command.name);
        if (command.name == "Open…") draw_recent_menu(bench);
    }
    if (menu != "View") return;
    draw_target_menu(bench.settings);
    draw_scale_menu(bench.settings);
}

void draw_menu_bar(Workbench& bench) {
    if (!ImGui::BeginMenuBar()) return;
    for (const char* menu : {"File", "Edit", "Emitter", "Play", "View", "Help"}) {
        if (!begin_menu(menu)) continue;
        draw_menu_items(bench, menu);
        ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
}

}  // namespace mote
