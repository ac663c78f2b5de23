#pragma once

// The panels that keep no state of their own.

#include "editor/widgets/number.h"
#include "editor/workbench.h"

namespace mote {

void draw_menu_items(Workbench& bench, std::string_view menu);
void draw_menu_bar(Workbench& bench);
void draw_emitter_list(Workbench& bench, glm::vec2 size);
void draw_document_tabs(Workbench& bench);
/// Play, pause, step, speed and the time.
void draw_transport(Workbench& bench);
void draw_budget(Workbench& bench);
void draw_history(Workbench& bench);
void draw_question(Workbench& bench);
void draw_notice(Workbench& bench);

}  // namespace mote
