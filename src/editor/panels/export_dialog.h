#pragma once

#include "bake/job.h"
#include "editor/panels/bake_preview.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/modes.h"

namespace mote {

/// The targets that the dialog offers. Shader text is for programmers, who have the command line.
inline constexpr std::array<std::string_view, 6> target_labels = {
    "Bundle: a preset and its files", "Pack: one file for a game", "Godot 4 project, for the add-on", "Godot 3 scene",
    "Godot 4 scene, with no add-on",  "cocos, Particle Designer"};

/// The ways out of the editor: baked frames, or a preset for an engine.
class ExportDialog {
public:
    ExportDialog(Documents& documents, Studio& studio, Prompts& prompts, Settings& settings, Dialog& dialog)
        : documents_(documents), studio_(studio), prompts_(prompts), settings_(settings), dialog_(dialog) {}

    void draw();
    /// As the present effect was last exported. If it never was, this opens the dialog.
    void export_again();

private:
    void take_settings();
    void draw_baking(glm::vec2 size);
    void draw_engines(glm::vec2 size);
    void draw_job();
    /// The names of the variants to write. The effect as it is has an empty one.
    [[nodiscard]] std::vector<std::string> versions() const;
    [[nodiscard]] bool may_take_all_variants() const;
    void start_next_bake();
    void ask_where();
    void start_bake(const Path& output, bool force = false);
    void write_export(const Path& folder, bool force = false);

    Documents& documents_;
    Studio& studio_;
    Prompts& prompts_;
    Settings& settings_;
    Dialog& dialog_;
    int tab_ = 0;  ///< That the settings were suggested for.
    bool baking_ = true;
    BakeSettings bake_;
    BakeFormat format_ = BakeFormat::Sheet;
    ExportStyle style_;
    std::optional<BakePreview> preview_;
    std::optional<BakeJob> job_;
    Path output_;
    bool all_variants_ = false;
    std::deque<std::pair<std::string, Path>> waiting_bakes_;  ///< Each variant, and where it goes.
    bool forced_ = false;
    std::optional<std::string> repeated_variant_;  ///< Set while it exports again.
};

}  // namespace mote
