#include "editor/workbench/prompts.h"

#include <imgui.h>

namespace mote {

void Prompts::say(std::string words, bool is_problem) {
    notice = {std::move(words), is_problem, ImGui::GetTime() + (is_problem ? 6 : 2.5)};
}

}  // namespace mote
