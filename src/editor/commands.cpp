#include "editor/commands.h"

#include <GLFW/glfw3.h>

#include "editor/model/borrowing.h"
#include "editor/model/edits.h"
#include "editor/model/references.h"
#include "editor/widgets/basics.h"
#include "editor/workbench.h"

namespace mote {
namespace {

constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

bool has_emitter(Workbench& b) {
    return b.tab().selected_emitter() != nullptr;
}

bool has_selection(Workbench& b) {
    return b.tab().selected_part().has_value();
}

template <PartRef::Kind... kinds>
bool has_part(Workbench& b) {
    const std::optional<PartRef> part = b.tab().selected_part();
    return part && ((part->kind == kinds) || ...);
}

/// "smoke", or "3 emitters".
std::string describe_parts(const Effect& effect, std::span<const PartRef> parts) {
    if (parts.size() == 1) return name_of(effect, parts[0]);
    return fmt::format("{} {}", parts.size(), parts.back().kind == PartRef::Kind::Emitter ? "emitters" : "parts");
}
void add_starter(Workbench& b) {
    Tab& tab = b.tab();
    Emitter emitter = starter_emitter();
    emitter.group = tab.selected_group();
    tab.select(add_emitter(tab.draft, std::move(emitter), tab.selected()));
    tab.edit_name = "Add " + tab.selected_emitter()->name;
}

void paste_from_clipboard(Workbench& b) {
    Tab& tab = b.tab();
    const auto places = paste_emitters(tab.draft, tab.document.folder(), ImGui::GetClipboardText(), tab.selected());
    if (!places) return b.prompts.say("The clipboard holds no emitter: " + places.error(), true);
    for (const std::size_t place : *places) tab.select(place, place != places->front());
    tab.edit_name = "Paste " + describe_parts(tab.draft, tab.selection.parts(tab.draft));
}

void ask_for_project(Workbench& b) {
    b.prompts.file_request = {"Choose a project folder", FileRequest::Kind::Folder, [&b](const Path& folder) {
                                  std::error_code listed_as_empty;
                                  std::filesystem::create_directories(folder, listed_as_empty);
                                  b.open_project(folder);
                              }};
}

void duplicate_selection(Workbench& b) {
    Tab& tab = b.tab();
    const std::vector<PartRef> parts = tab.selection.parts(tab.draft);
    // The copy of what a variant shows is the original's part, with that one's overrides.
    tab.change_original("", [&](Effect& effect) {
        const Effect before = effect;
        tab.selection.clear();
        for (const PartId copy : duplicate_parts(effect, parts)) tab.selection.toggle(copy);
        if (!before.bindings.empty() || !before.variants.empty()) follow_references(before, effect);
        tab.edit_name =
            (parts.size() == 1 ? "Duplicate as " : "Duplicate ") + describe_parts(effect, tab.selection.parts(effect));
    });
}

void delete_selection(Workbench& b) {
    Tab& tab = b.tab();
    const std::vector<PartRef> parts = tab.selection.parts(tab.draft);
    tab.edit_name = "Delete " + describe_parts(tab.draft, parts);
    remove_parts(tab.draft, parts);
    tab.select(tab.draft.emitters.empty()
                   ? std::nullopt
                   : std::optional(std::min(parts[0].emitter().value_or(SIZE_MAX), tab.draft.emitters.size() - 1)));
}

void group_selection(Workbench& b) {
    Tab& tab = b.tab();
    tab.edit_name = "Group " + describe_parts(tab.draft, tab.selection.parts(tab.draft));
    tab.select_part(add_group(tab.draft, tab.selection.parts(tab.draft)));
}

template <Viewpoint viewpoint>
void look(Workbench& b) {
    b.tab().look_from(viewpoint);
}

template <BottomPanel panel>
void show(Workbench& b) {
    b.modes.bottom = panel;
}

template <Dialog dialog>
void open_dialog(Workbench& b) {
    b.modes.dialog = dialog;
}

const auto table = std::to_array<Command>({
    {"File",
     "New",
     {'N', ctrl},
     [](Workbench& b) {
         b.documents.open_copy(blank_effect());
         b.modes.bottom = BottomPanel::Timeline;
     }},
    {"File", "Open…", {'O', ctrl}, [](Workbench& b) { b.documents.ask_to_open(); }},
    {"File", "Choose a project folder…", {}, ask_for_project},
{"File", "Library", {'L', ctrl}, show<BottomPanel::Library>},
    {"File", "Save", {'S', ctrl}, [](Workbench& b) { b.documents.save(false); }},
    {"File", "Save as…", {'S', ctrl | shift}, [](Workbench& b) { b.documents.save(true); }},
    {"File", "Export…", {'E', ctrl | shift}, open_dialog<Dialog::Export>},
    {"File", "Export again", {GLFW_KEY_F5}, [](Workbench& b) { b.panels.export_dialog.export_again(); }},
{"File", "Next tab",
     {GLFW_KEY_PAGE_DOWN, ctrl},
     [](Workbench& b) { b.documents.current = (b.documents.current + 1) % b.documents.tabs.size(); }},
    {"File", "Close", {'W', ctrl}, [](Workbench& b) { b.documents.close_tab(); }},
    {"File", "Quit", {'Q', ctrl}, [](Workbench& b) { b.documents.close_unsaved([&b] { b.finished = true; }); }},
    {"Edit",
     "Undo",
     {'Z', ctrl},
     [](Workbench& b) { b.tab().document.go_to(b.tab().document.current() - 1); },
     [](Workbench& b) { return b.tab().document.current() > 0; }},
    {"Edit",
     "Redo",
     {'Z', ctrl | shift},
     [](Workbench& b) { b.tab().document.go_to(b.tab().document.current() + 1); },
     [](Workbench& b) { return b.tab().document.current() + 1 < b.tab().document.steps().size(); }},
    {"Edit", "Select all", {'A', ctrl}, [](Workbench& b) { b.tab().select_all(); }},
{"Edit", "Curves", {'U', ctrl}, show<BottomPanel::Curves>},
{"Edit", "History", {'H', ctrl}, show<BottomPanel::History>},
    {"Edit", "Scale the effect…", {}, open_dialog<Dialog::Rescale>},
    {"Edit", "Variations", {'V'}, [](Workbench& b) { b.modes.varying = !b.modes.varying; }},
    {"Edit", "Search parameters", {'F', ctrl}, [](Workbench& b) { b.panels.inspector.focus_search(); }},
    {"Emitter", "Add emitter…", {'A', shift}, [](Workbench& b) { b.panels.library.offer_templates(); }},
{"Emitter", "Add a plain emitter", {'E', ctrl}, add_starter},
    {"Emitter", "Duplicate emitter", {'D', ctrl}, duplicate_selection, has_selection},
    {"Emitter",
     "Rename emitter",
     {GLFW_KEY_F2},
     [](Workbench& b) { b.panels.outline.begin_renaming(); },
     has_selection},
    {"Emitter",
     "Copy emitter",
     {'C', ctrl},
     [](Workbench& b) {
         ImGui::SetClipboardText(copy_emitters(b.tab().draft, b.tab().selection.places(b.tab().draft), b.tab().document.folder()).c_str());
         b.prompts.say("Copied as JSON"); }, has_emitter},
    {"Emitter", "Paste emitter", {'V', ctrl}, paste_from_clipboard},
    {"Emitter",
     "Move emitter up",
     {GLFW_KEY_UP, ctrl},
     [](Workbench& b) { b.tab().move_selected_part(-1); },
     has_selection},
    {"Emitter",
     "Move emitter down",
     {GLFW_KEY_DOWN, ctrl},
     [](Workbench& b) { b.tab().move_selected_part(1); },
     has_selection},
    {"Emitter", "Choose a texture…", {'T', ctrl}, [](Workbench& b) { b.documents.ask_for_texture(); }, has_emitter},
    {"Emitter", "Save emitter in the project", {}, [](Workbench& b) { b.composer.save_emitter(b.studio.project); }, has_emitter},
{"Emitter", "Delete emitter", {GLFW_KEY_DELETE}, delete_selection, has_selection},
{"Compose", "Group", {'G', ctrl}, group_selection, has_selection},
{"Compose", "Nest a preset…", {}, [](Workbench& b) { b.composer.ask_to_nest(); }},
{"Compose", "Open the nested effect", {}, [](Workbench& b) { b.composer.open_nested(); }, has_part<PartRef::Kind::Nested>},
{"Compose", "Unpack", {'G', ctrl | shift}, [](Workbench& b) { b.composer.unpack(); }, has_part<PartRef::Kind::Nested, PartRef::Kind::Group>},
{"Compose", "Save as effect…", {}, [](Workbench& b) { b.composer.save_as_effect(); }, has_selection},
{"Compose", "New variant…", {}, [](Workbench& b) { b.panels.variant_menu.ask_for_new(); }},
{"Compose", "Variants side by side", {}, [](Workbench& b) { b.modes.comparing = !b.modes.comparing; }, [](Workbench& b) { return !b.tab().draft.variants.empty(); }},
    {"Play", "Play or pause", {' '}, [](Workbench& b) { b.tab().playhead.playing ^= true; }},
    {"Play", "Restart", {GLFW_KEY_HOME}, [](Workbench& b) { b.tab().playhead.time = 0; }},
    {"Play", "Step back", {GLFW_KEY_LEFT}, [](Workbench& b) { b.tab().playhead.step(b.tab().draft, -1); }},
    {"Play", "Step forward", {GLFW_KEY_RIGHT}, [](Workbench& b) { b.tab().playhead.step(b.tab().draft, 1); }},
    {"View", "Frame the effect", {'F'}, [](Workbench& b) { b.tab().framed = false; }},
    {"View", "Front view", {'1'}, look<Viewpoint::Front>},
    {"View",
     "2D view",
     {'2'},
     [](Workbench& b) {
         look<Viewpoint::Front>(b);
         b.tab().flat = true;
     }},
    {"View", "Perspective view", {'3'}, look<Viewpoint::Perspective>},
    {"View", "Side view", {'4'}, look<Viewpoint::Side>},
    {"View", "Top view", {'5'}, look<Viewpoint::Top>},
    {"View", "Move tool", {'W'}, [](Workbench& b) { b.modes.tool = Tool::Move; }},
    {"View", "Rotate tool", {'E'}, [](Workbench& b) { b.modes.tool = Tool::Turn; }},
    {"View", "Drag-the-effect tool", {'T'}, [](Workbench& b) { b.modes.tool = Tool::Carry; }},
    {"View", "Grid and gizmos", {'G'}, [](Workbench& b) { b.settings.grid = b.settings.gizmos = !b.settings.gizmos; }},
    {"Help", "Tutorial: a campfire", {}, [](Workbench& b) { b.panels.manual.show("tutorial.md"); }},
{"Help", "Tutorial: a fireball", {}, [](Workbench& b) { b.panels.manual.show("tutorial-fireball.md"); }},
{"Help", "Manual", {GLFW_KEY_F1, shift}, [](Workbench& b) { b.panels.manual.show("editor.md"); }},
{"Help", "Command palette", {'P', ctrl}, open_dialog<Dialog::Palette>},
    {"Help", "Shortcuts", {GLFW_KEY_F1}, open_dialog<Dialog::Shortcuts>},
});

}  // namespace

std::span<const Command> all_commands() {
    return table;
}

void Commands::run(std::string_view name) const {
    if (const Command& command = *std::ranges::find(table, name, &Command::name); enabled(command)) command.run(bench_);
}

void Commands::run_next() {
    if (pending_.empty()) return;
    const std::string_view name = pending_.front();
    pending_.pop_front();
    run(name);
}

const Command* find_command(Shortcut shortcut) {
    const auto found = std::ranges::find(
        table, shortcut == Shortcut{'Y', ctrl} ? Shortcut{'Z', ctrl | shift} : shortcut, &Command::shortcut);
    return found == table.end() ? nullptr : &*found;
}

std::string describe(Shortcut shortcut) {
    static const std::map<int, std::string> names = {{0, ""},
                                                     {' ', "Space"},
                                                     {GLFW_KEY_F1, "F1"},
                                                     {GLFW_KEY_F2, "F2"},
                                                     {GLFW_KEY_F5, "F5"},
                                                     {GLFW_KEY_DELETE, "Delete"},
                                                     {GLFW_KEY_HOME, "Home"},
                                                     {GLFW_KEY_PAGE_DOWN, "Page Down"},
                                                     {GLFW_KEY_LEFT, "Left"},
                                                     {GLFW_KEY_RIGHT, "Right"},
                                                     {GLFW_KEY_UP, "Up"},
                                                     {GLFW_KEY_DOWN, "Down"}};
    return fmt::format(
        "{}{}{}", (shortcut.modifiers & ctrl) != 0 ? "Ctrl+" : "", (shortcut.modifiers & shift) != 0 ? "Shift+" : "",
        names.contains(shortcut.key) ? names.at(shortcut.key) : std::string(1, static_cast<char>(shortcut.key)));
}

}  // namespace mote
