#pragma once

#include "editor/commands.h"
#include "editor/panels/cards.h"
#include "editor/workbench/composer.h"

namespace mote {

/// The file of the preset that has just been dragged from the library and dropped on the last item.
std::optional<Path> dropped_preset();

/// Effects, emitters, textures and meshes: the project's own, and those that ship with Mote.
class LibraryPanel {
public:
    LibraryPanel(Documents& documents, Composer& composer, Commands& commands, Studio& studio)
        : documents_(documents), composer_(composer), commands_(commands), studio_(studio), cards_(studio) {}

    void draw();
    /// The emitters alone, in a menu.
    void offer_templates() { opens_templates_ = true; }
    void draw_templates();

private:
    struct Filter {
        ProjectFile::Kind kind = ProjectFile::Kind::Effect;
        std::string search, tag;
        std::optional<std::string> folder;  ///< Of the project, with those within it.
        bool only_builtin = false;
        int version = -1;  ///< Of the project's listing.

        bool operator==(const Filter&) const = default;
    };

    void apply_filter();
    void draw_filter();
    void draw_folder_choice();
    void draw_card(const CatalogItem& item, glm::vec2 size);
    void offer_parts(const CatalogItem& item);
    void take(const CatalogItem& item);

    Documents& documents_;
    Composer& composer_;
    Commands& commands_;
    Studio& studio_;
    Cards cards_;
    Filter filter_, applied_;
    std::vector<CatalogItem> shown_;
    std::vector<std::string> tags_;  ///< The commonest first.
    std::set<std::string> folders_;
    Result<Effect> offered_;  ///< Whose parts are in the open menu.
    bool opens_templates_ = false;
};

}  // namespace mote
