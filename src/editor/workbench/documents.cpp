#include "editor/workbench/documents.h"

#include <fmt/core.h>

#include <algorithm>

#include "editor/model/edits.h"
#include "editor/model/library.h"
#include "editor/model/view_memory.h"

namespace mote {

Tab& Documents::add_tab(Document document) {
    const bool spare = !tabs.empty() && tab().document.path().empty() && tab().document.steps().size() == 1 &&
                       !tab().document.unsaved();
    if (!spare) {
        current = tabs.size();
        tabs.emplace_back();
    }
    tabs[current] = std::make_unique<Tab>(std::move(document));
    tab().refresh(assets_, false);
    if (const Path& path = tab().document.path(); !path.empty()) {
        recall_view(tab());
        Result<SavedExports> saved = read_saved_exports(path);
        saved ? void(tab().exports = *std::move(saved)) : prompts_.say(saved.error(), true);
    }
    if (on_new_tab) on_new_tab();
    return tab();
}

void Documents::open_copy(const Effect& effect) {
    const Path folder = std::filesystem::current_path();
    add_tab({library_copy(effect, folder), folder});
}

void Documents::close_tab(const std::function<void()>& then) {
    const auto close = [this, then] {
        remember_view(tab());
        tabs.erase(tabs.begin() + static_cast<std::ptrdiff_t>(current));
        current -= current > 0 && current == tabs.size() ? 1U : 0U;
        if (tabs.empty()) open_copy(blank_effect());
        if (then) then();
    };
    if (!tab().document.unsaved() || tab().abandoned) return close();
    prompts_.questions.push_back(
        {"Unsaved changes",
         fmt::format("Save the changes to {}?", tab().document.title()),
         {{"Save", [this, close] { save(false, close); }}, {"Discard", close}, {"Cancel", {}}}});
}

void Documents::close_unsaved(const std::function<void()>& then) {
    const auto unsaved = std::ranges::find_if(tabs, [](const auto& open) { return open->document.unsaved(); });
    if (unsaved == tabs.end()) return then();
    current = static_cast<std::size_t>(unsaved - tabs.begin());
    close_tab([this, then] { close_unsaved(then); });
}

}  // namespace mote
