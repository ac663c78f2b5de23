#pragma once

#include "editor/model/arranging.h"
#include "editor/model/catalog.h"
#include "editor/workbench/documents.h"

namespace mote {

/// Nesting, unpacking and splitting the present effect: those changes to its tree that involve other files.
class Composer {
public:
    Composer(Documents& documents, AssetCache& assets, Prompts& prompts)
        : documents_(documents), assets_(assets), prompts_(prompts) {}

    /// Each selects what it has added, and returns it. A library preset is copied beside the effect once that has a
    /// file.
    std::optional<PartRef> nest(const Path& file);
    void ask_to_nest();
    /// A template, or an emitter that was saved in the project. It joins the selection's group.
    void add_from(const CatalogItem& item);
    /// The selected emitter, with all that it needs.
    void save_emitter(Project& project);

    // These three work on the selection.
    void open_nested();
    void unpack();
    void save_as_effect();

private:
    std::optional<PartRef> nest_file(const Path& file);
    void write_selection(const Path& path);

    Documents& documents_;
    AssetCache& assets_;
    Prompts& prompts_;
};

}  // namespace mote
