#include <algorithm>
#include <map>

#include "editor/model/advice.h"
#include "editor/viewport/viewport.h"

namespace mote {
namespace {

class Banners {
public:
    Banners(glm::vec2 corner, float width) : corner_(corner), width_(width) {}

    /// Returns the answer that was clicked, from 1.
    int add(const std::string& words, ImU32 shade, std::initializer_list<const char*> answers = {}) {
        float buttons = 0;
        for (const char* answer : answers) buttons += ImGui::CalcTextSize(answer).x + px(20);
        const float wrap = std::max(width_ - buttons - px(44), px(60));
        const glm::vec2 size = vec(ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap));
        ImGui::SetCursorScreenPos(im(corner_));
        begin_panel(fmt::format("banner {}", count_++).c_str(), {size.x + buttons + px(44), size.y + px(24)},
                    ImGuiWindowFlags_NoScrollbar);
        corner_.y += size.y + px(28);
        ImGui::AlignTextToFramePadding();
        text(icon::warning, shade);
        ImGui::SameLine();
        ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
        text(words);
        ImGui::PopTextWrapPos();
        probe("banner/" + words);
        int clicked = 0;
        for (int i = 0; i < std::ssize(answers); ++i) {
            ImGui::SameLine();
            clicked = button(answers.begin()[i]) ? i + 1 : clicked;
        }
        ImGui::EndChild();
        return clicked;
    }

private:
    glm::vec2 corner_;
    float width_;
    int count_ = 0;
};

/// The same for notes that differ only in their emitter or its material.
std::string cause_of(const Diagnostic& note) {
    const std::size_t colon = note.pointer.rfind(": ");
    const std::string part = colon == std::string::npos ? "" : note.pointer.substr(colon + 2);
    return (part.starts_with("material ") ? "" : part) + note.message;
}

/// A few causes at a time, each once, so that the effect stays in sight.
void tell_of_the_import(Diagnostics& notes, Banners& banners) {
    constexpr std::size_t most_causes = 4;
    std::map<std::string, int> counts;
    std::vector<const Diagnostic*> shown;
    for (const Diagnostic& note : notes.all()) {
        if (counts[cause_of(note)]++ == 0 && shown.size() < most_causes) shown.push_back(&note);
    }
    std::string words = "Not imported exactly:";
    for (const Diagnostic* note : shown) {
        const auto listed = std::ranges::count(note->pointer, ',');
        const bool is_long_list = listed > 1;
        const auto others = counts.extract(cause_of(*note)).mapped() - 1 + (is_long_list ? listed : 0);
        const std::string place = note->pointer.substr(0, is_long_list ? note->pointer.find(',') : std::string::npos);
        words +=
            fmt::format("\n• {}{}: {}.", place, others > 0 ? fmt::format(" (and {} more)", others) : "", note->message);
    }
    if (!counts.empty()) words += fmt::format("\n{} more to read.", counts.size());
    const int answer = counts.empty() ? banners.add(words, color::warning, {"Dismiss"})
                                      : banners.add(words, color::warning, {"Dismiss", "Next"});
    if (answer == 0) return;
    Diagnostics unread;
    for (const Diagnostic& note : notes.all()) {
        if (answer == 2 && counts.contains(cause_of(note))) unread.add(note);
    }
    notes = std::move(unread);
}

void ask_about_the_file(Tab& tab, Prompts& prompts, Banners& banners) {
    Diagnostics diagnostics;
    if (const int answer =
            tab.recovered ? banners.add("Unsaved work was recovered.", color::accent, {"Keep", "Discard it"}) : 0) {
        tab.recovered = false;
        tab.conflicted &= answer == 1;
        if (answer == 2 && (tab.document.path().empty() || !tab.document.reload(diagnostics))) tab.abandoned = true;
    }
    if (const int answer = tab.conflicted ? banners.add("Another program has changed this file.", color::warning,
                                                        {"Reload", "Keep mine"})
                                          : 0) {
        tab.conflicted = false;
        if (answer == 2) tab.document.keep_own_version();
        if (answer == 1 && !tab.document.reload(diagnostics))
            prompts.say(describe(tab.document.title(), *diagnostics.first_error()), true);
    }
}

}  // namespace

void draw_banners(Documents& documents, Prompts& prompts, const Player::Frame* frame, glm::vec2 corner, float width) {
    constexpr std::size_t most_shown = 3;
    Banners banners(corner, width);
    Tab& tab = documents.tab();
    ask_about_the_file(tab, prompts, banners);
    if (!tab.painted) banners.add(tab.painted.error(), color::error);
    if (!tab.import_notes.all().empty()) tell_of_the_import(tab.import_notes, banners);
    Diagnostics problems = tab.problems;
    advise(tab.draft, frame != nullptr ? std::span(frame->dropped) : std::span<const std::uint64_t>(), problems);
    for (const Diagnostic& problem : std::span(problems.all()).first(std::min(problems.all().size(), most_shown))) {
        const std::optional<PartRef> part = part_at(tab.draft, problem.pointer);
        const std::string words =
            fmt::format("{}: {}", part ? name_of(tab.draft, *part) : problem.pointer, problem.message);
        const ImU32 shade = problem.severity == Severity::Error ? color::error : color::warning;
        // What is amiss within a nested preset is mended there.
        const bool is_within = part && part->kind == PartRef::Kind::Nested && part->index < tab.plan->nested.size() &&
                               tab.plan->nested[part->index].plan;
        const bool about_file = !is_within && file_role_at(record(tab.draft), problem.pointer).has_value();
        if ((about_file ? banners.add(words, shade, {"Locate…"}) : banners.add(words, shade)) == 0) continue;
        tab.select_part(part);
        documents.locate(problem.pointer);
    }
    if (problems.all().size() > most_shown)
        banners.add(fmt::format("and {} more", problems.all().size() - most_shown), color::warning);
}

}  // namespace mote
