#pragma once

// All that the library offers: what ships with Mote, and the project's own.

#include "asset/asset_cache.h"
#include "editor/model/project.h"

namespace mote {

struct CatalogItem {
    ProjectFile::Kind kind = ProjectFile::Kind::Effect;
    std::string name{};
    std::string tags{};
    std::string folder{};
    Path file{};                     ///< Empty for what ships with Mote.
    const Effect* effect = nullptr;  ///< Of a built-in effect or template.
    std::filesystem::file_time_type changed{};

    /// As a preset in that folder names a texture or a mesh.
    [[nodiscard]] std::string path_from(const Path& folder_of_preset) const;
    /// No other item has it.
    [[nodiscard]] std::string id() const;
};

/// The project's come first.
std::vector<CatalogItem> catalog_of(ProjectFile::Kind kind, const ProjectListing& project);

/// The effect itself, or for a texture or a mesh one that shows it a metre across. Its paths start from `folder`.
Result<Effect> effect_of_item(const CatalogItem& item, const Path& folder, AssetCache& assets);

}  // namespace mote
