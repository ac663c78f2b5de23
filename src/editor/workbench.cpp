#include "editor/workbench.h"
#include "asset/preset_file.h"

namespace mote {

Workbench::Panels::Panels(Workbench& bench)
    : rows(bench.documents, bench.studio, bench.prompts, bench.settings, bench.modes),
      outline(bench.composer, bench.commands),
      viewport(bench.studio, bench.playback, bench.settings, bench.modes),
      library(bench.documents, bench.composer, bench.commands, bench.studio),
      file_dialog(bench.documents, bench.studio, bench.prompts, bench.settings),
      dialogs(bench.documents, bench.commands, bench.modes.dialog),
      export_dialog(bench.documents, bench.studio, bench.prompts, bench.settings, bench.modes.dialog),
      manual(bench.studio.pictures) {}

void Workbench::open_project(const Path& folder) {
    settings.project = text_of(real_path(folder));
    studio.project.follow(path_from(settings.project));
    modes.bottom = BottomPanel::Library;
}

Workbench::Workbench() {
    documents.on_new_tab = [this] { modes.varying = modes.comparing = false; };
    documents.on_own_texture = [this](const Atlas& atlas) {
        modes.bottom = BottomPanel::Atlas;
        if (atlas.plain) panels.atlas.guess(atlas);
    };
}

}  // namespace mote
