#pragma once

// The panels that keep no state of their own.

#include "editor/commands.h"
#include "editor/widgets/number.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/playback.h"

namespace mote {

/// `after` is called with each command's name, once its item has been drawn.
void draw_menu_items(Commands& commands, std::string_view menu,
                     const std::function<void(std::string_view)>& after = {});
void draw_menu_bar(Commands& commands, Documents& documents, Settings& settings);
void draw_document_tabs(Documents& documents, Commands& commands);
/// Play, pause, step, speed and the time.
void draw_transport(Playhead& playhead, Commands& commands);
void draw_budget(const Tab& tab, const Playback& playback, bool& overdraw);
void draw_history(Document& document);
void draw_question(Prompts& prompts);
void draw_notice(const Notice& notice);

}  // namespace mote
