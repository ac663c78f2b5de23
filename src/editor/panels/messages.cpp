#include "editor/panels/panels.h"

namespace mote {

void draw_question(Prompts& prompts) {
    if (prompts.questions.empty() || !begin_dialog(prompts.questions.front().title.c_str(), {460, 0})) return;
    const Question question = prompts.questions.front();
    paragraph(question.text, color::text);
    probe("question/" + question.title);
    ImGui::Dummy({0, px(6)});
    const auto answered = [](ImGuiKey key) { return !ImGui::IsWindowAppearing() && pressed(key, false); };
    const std::function<void()>* chosen = answered(ImGuiKey_Enter)    ? &question.answers.front().second
                                          : answered(ImGuiKey_Escape) ? &question.answers.back().second
                                                                      : nullptr;
    for (const auto& [label, action] : question.answers) {
        if (button(label, label == question.answers.front().first,
                   std::max(ImGui::CalcTextSize(label.c_str()).x + px(20), px(84))))
            chosen = &action;
        ImGui::SameLine();
    }
    if (chosen != nullptr) {
        ImGui::CloseCurrentPopup();
        prompts.questions.pop_front();
        if (*chosen) (*chosen)();
    }
    ImGui::EndPopup();
}

void draw_notice(const Notice& notice) {
    if (ImGui::GetTime() > notice.until) return;
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, ImGui::GetIO().DisplaySize.y - px(20)}, ImGuiCond_Always,
                            {0.5F, 1});
    ImGui::Begin("notice", nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(px(640));
    text(notice.words, notice.is_problem ? color::error : color::text);
    ImGui::PopTextWrapPos();
    probe("notice/" + notice.words);
    ImGui::End();
}

}  // namespace mote
