#pragma once

#include "bake/job.h"
#include "editor/panels/bake_preview.h"

namespace mote {

/// The ways out of the editor: baked frames, or a preset for an engine.
class ExportDialog {
public:
    void draw(Workbench& bench);

private:
    void draw_baking(Workbench& bench, glm::vec2 size);
    void draw_engines(Workbench& bench, glm::vec2 size);
    void draw_job(Workbench& bench);
    void ask_where(Workbench& bench);
    void start_bake(Workbench& bench, const Path& output, bool force = false);
    void write_export(Workbench& bench, const Path& folder, bool force = false);

    int tab_ = 0;  ///< That the settings were suggested for.
    bool baking_ = true;
    BakeSettings settings_;
    BakeFormat format_ = BakeFormat::Sheet;
    ExportStyle style_;
    std::optional<BakePreview> preview_;
    std::optional<BakeJob> job_;
    Path output_;
};

}  // namespace mote
