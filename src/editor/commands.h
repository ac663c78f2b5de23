#pragma once

// Menus, shortcuts, the palette and the list of shortcuts all come from one table.

#include "editor/ui/window.h"
#include "editor/workbench.h"

namespace mote {

struct Command {
    std::string_view menu;
    std::string_view name;
    Shortcut shortcut;
    void (*run)(Workbench&);
    bool (*enabled)(Workbench&) = [](Workbench&) { return true; };
};

std::span<const Command> commands();
void run_command(Workbench& bench, std::string_view name);
/// Null if no command has it.
const Command* find_command(Shortcut shortcut);
std::string describe(Shortcut shortcut);

}  // namespace mote
