#pragma once

#include <set>
#include "editor/inspector/layer_thumbnails.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/modes.h"
#include "editor/workbench/studio.h"

namespace mote {

/// What rows need besides their own values.
class RowContext {
public:
    RowContext(Documents& open, Studio& shared, Prompts& asking, const Settings& settings, Modes& shown)
        : documents(open), studio(shared), prompts(asking), modes(shown), thumbnails(shared), settings_(settings) {}

    [[nodiscard]] Tab& tab() const { return documents.tab(); }
    /// What the chosen export target does instead of the row at `pointer`, or of any below it if `deep`. Or null.
    const Diagnostic* loss_at(std::string_view pointer, bool deep = false);

    /// The preset of the selected nested effect, if it could be read.
    [[nodiscard]] const Effect* selected_nested() const;

    Documents& documents;
    Studio& studio;
    Prompts& prompts;
    Modes& modes;
    LayerThumbnails thumbnails;
    std::set<std::string> differing;  ///< The rows in which the selected emitters differ.

private:
    const Settings& settings_;
    std::pair<std::shared_ptr<const Effect>, ExportStyle> losses_of_;
    Diagnostics losses_;
};

}  // namespace mote
