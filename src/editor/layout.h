#pragma once

#include "editor/inspector/inspector.h"
#include "editor/panels/atlas_panel.h"
#include "editor/panels/dialogs.h"
#include "editor/panels/export_dialog.h"
#include "editor/panels/file_dialog.h"
#include "editor/panels/library_panel.h"
#include "editor/panels/timeline.h"
#include "editor/panels/variations.h"
#include "editor/viewport/viewport.h"

namespace mote {

/// Where each panel goes in the window.
class PanelLayout {
public:
    void draw(Workbench& bench);

private:
    void draw_stage(Workbench& bench, glm::vec2 size);
    void draw_bottom(Workbench& bench, glm::vec2 size);

    Viewport viewport_;
    Variations variations_;
    Inspector inspector_;
    Timeline timeline_;
    LibraryPanel library_;
    AtlasPanel atlas_;
    FileDialog file_dialog_;
    Dialogs dialogs_;
    ExportDialog export_;
};

}  // namespace mote
