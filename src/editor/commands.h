#pragma once

// Menus, shortcuts, the palette and the list of shortcuts all come from one table.

#include <deque>

#include "editor/ui/window.h"

namespace mote {

struct Workbench;

struct Command {
    std::string_view menu;
    std::string_view name;
    Shortcut shortcut;
    void (*run)(Workbench&);
    bool (*enabled)(Workbench&) = [](Workbench&) { return true; };
};

/// Lets a panel set off any command, without seeing what that works on.
class Commands {
public:
    explicit Commands(Workbench& bench) : bench_(bench) {}

    [[nodiscard]] bool enabled(const Command& command) const { return command.enabled(bench_); }
    void run(std::string_view name) const;
    /// At the start of a frame, when no panel holds on to a tab and all typing has been taken in.
    void run_later(std::string_view name) { pending_.push_back(name); }
    void run_next();
    [[nodiscard]] bool has_pending() const { return !pending_.empty(); }

private:
    Workbench& bench_;
    std::deque<std::string_view> pending_;
};

std::span<const Command> all_commands();
/// Null if no command has it.
const Command* find_command(Shortcut shortcut);
std::string describe(Shortcut shortcut);

}  // namespace mote
