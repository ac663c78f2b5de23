#pragma once

#include "editor/commands.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/atlas_panel.h"
#include "editor/panels/curves_panel.h"
#include "editor/panels/dialogs.h"
#include "editor/panels/export_dialog.h"
#include "editor/panels/file_dialog.h"
#include "editor/panels/library_panel.h"
#include "editor/panels/manual.h"
#include "editor/panels/outline.h"
#include "editor/panels/timeline.h"
#include "editor/panels/variant_menu.h"
#include "editor/panels/variant_sheet.h"
#include "editor/panels/variations.h"
#include "editor/viewport/viewport.h"
#include "editor/workbench/composer.h"

namespace mote {

/// Owns the editor's parts, and gives each panel those that it needs. Only the main loop, the layout and the commands
/// see all of it.
struct Workbench {
    Workbench();
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    [[nodiscard]] Tab& tab() { return documents.tab(); }

    void open_project(const Path& folder);

    Settings settings;
    Modes modes;
    Prompts prompts;
    Studio studio;
    Playback playback;
    Documents documents{settings, studio.assets, prompts};
    Composer composer{documents, studio.assets, prompts};
    Commands commands{*this};
    bool finished = false;

    struct Panels {
        explicit Panels(Workbench& bench);

        RowContext rows;
        Inspector inspector{rows};
        AtlasPanel atlas{rows};
        CurvesPanel curves{rows};
        Outline outline;
        Timeline timeline;
        Variations variations;
        VariantMenu variant_menu;
        VariantSheet variant_sheet;
        Viewport viewport;
        LibraryPanel library;
        FileDialog file_dialog;
        Dialogs dialogs;
        ExportDialog export_dialog;
        Manual manual;
    } panels{*this};
};

}  // namespace mote
