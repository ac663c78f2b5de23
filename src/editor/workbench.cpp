#include "editor/workbench.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "editor/model/edits.h"
#include "editor/ui/window.h"

namespace mote {

Workbench::Workbench() : player(Window::wake) {}

const Player::Frame* Workbench::frame() const {
    const Player::Frame& shown = player.frame();
    return shown.request.subject == tabs[current]->id && shown.alive.size() == tabs[current]->draft.emitters.size()
               ? &shown
               : nullptr;
}

const Diagnostic* Workbench::loss_at(std::string_view pointer, bool deep) {
    if (const std::pair wanted(tab().document.effect(), ExportStyle{settings.target, tab().flat});
        wanted != losses_of_) {
        losses_of_ = wanted;
        losses_ = find_losses(*wanted.first, wanted.second);
    }
    const auto holds = [](std::string_view outer, std::string_view inner) {
        return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
    };
    const auto found = std::ranges::find_if(losses_.all(), [&](const Diagnostic& loss) {
        return holds(loss.pointer, pointer) || (deep && holds(pointer, loss.pointer));
    });
    return found == losses_.all().end() ? nullptr : &*found;
}

void Workbench::say(std::string words, bool is_problem) {
    notice = {std::move(words), is_problem, ImGui::GetTime() + (is_problem ? 6 : 2.5)};
}

Tab& Workbench::add_tab(Document document) {
    const bool spare = !tabs.empty() && tab().document.path().empty() && tab().document.steps().size() == 1 &&
                       !tab().document.unsaved();
    if (!spare) {
        current = tabs.size();
        tabs.emplace_back();
    }
    tabs[current] = std::make_unique<Tab>(std::move(document));
    tab().refresh(assets, false);
    varying = false;
    return tab();
}

void Workbench::open_copy(Effect effect) {
    add_tab({std::move(effect), std::filesystem::current_path()});
}

void Workbench::close_tab(const std::function<void()>& then) {
    const auto close = [this, then] {
        tabs.erase(tabs.begin() + static_cast<std::ptrdiff_t>(current));
        current -= current > 0 && current == tabs.size() ? 1U : 0U;
        if (tabs.empty()) open_copy(blank_effect());
        if (then) then();
    };
    if (!tab().document.unsaved() || tab().abandoned) return close();
    questions.push_back({"Unsaved changes",
                         fmt::format("Save the changes to {}?", tab().document.title()),
                         {{"Save", [this, close] { save(false, close); }}, {"Discard", close}, {"Cancel", {}}}});
}

void Workbench::quit() {
    const auto unsaved = std::ranges::find_if(tabs, [](const auto& open) { return open->document.unsaved(); });
    finished = unsaved == tabs.end();
    if (finished) return;
    current = static_cast<std::size_t>(unsaved - tabs.begin());
    close_tab([this] { quit(); });
}

}  // namespace mote
