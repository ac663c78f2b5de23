// A texture or a mesh as files for a bundle. They hold only what was decoded and is drawn, since a preset may come
// from anyone and name any file.
#pragma once

#include "asset/asset_cache.h"

namespace mote {

struct BundledFile {
    std::string name;  ///< Relative to the others.
    std::string bytes;

    bool operator==(const BundledFile&) const = default;
};

/// The preset names the first.
using BundledAsset = std::vector<BundledFile>;

class AssetBundler {
public:
    /// `folder` holds the preset. `loaded`, if there is one, has a pack's assets.
    AssetBundler(Path folder, const AssetCache* loaded);
    AssetBundler(const AssetBundler&) = delete;
    AssetBundler& operator=(const AssetBundler&) = delete;

    Result<std::shared_ptr<const PresetFile>> preset(const std::string& path) { return assets_.preset(path, folder_); }
    Result<BundledAsset> mesh(const std::string& path);
    /// `layout` is the texture whose frames divide this one, if it is motion vectors. What a game's runtime
    /// does not read is converted, to 16 bits a channel if it `keeps_range`.
    Result<BundledAsset> texture(const std::string& path, const std::string& clip = {}, const std::string& layout = {},
                                 bool keeps_range = false);

private:
    [[nodiscard]] std::optional<BundledAsset> copies(const Path& file, const Atlas& atlas,
                                                     std::span<const std::size_t> frames, bool keeps_range) const;
    [[nodiscard]] bool is_copied(const std::string& path, const std::string& clip, bool keeps_range);

    Path folder_;
    std::map<Path, std::string> read_;
    AssetCache assets_;
};

}  // namespace mote
