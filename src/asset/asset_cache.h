#pragma once

#include <list>
#include <map>

#include "asset/assets.h"
#include "effect/effect.h"

namespace mote {

/// A preset that another nests, as it was read.
struct PresetFile {
    Effect effect;
    Diagnostics warnings{};
};

// Limits on an effect together with all that it nests, however deep.
inline constexpr std::size_t deepest_nested_effects = 8;
inline constexpr std::size_t most_nested_effects = 256;
inline constexpr std::size_t most_nested_emitters = 1024;

/// The folder from which a nested preset's own paths start.
Path folder_of_nested(const std::string& path, const Path& folder);

/// Loads the files that effects name, each only once.
class AssetCache {
public:
    explicit AssetCache(Files files = {}) : files_(std::move(files)) {}

    /// `folder` holds the preset. A texture that cannot be read becomes a placeholder, and a warning if it is
    /// missing; if it is there but faulty, that has the severity `unreadable`. A mesh that cannot be read is an error,
    /// and so is a nested preset that is there but faulty.
    Assets load(const Effect& effect, const Path& folder, Diagnostics& diagnostics,
                Severity unreadable = Severity::Warning);

    Result<std::shared_ptr<const Atlas>> atlas(const std::string& path, const Path& folder);
    Result<std::shared_ptr<const Mesh>> mesh(const std::string& path, const Path& folder);

    Result<std::shared_ptr<const PresetFile>> preset(const std::string& path, const Path& folder);
    /// Null unless it has been loaded.
    [[nodiscard]] const PresetFile* known_preset(const std::string& path, const Path& folder) const;

    /// For a pack's assets, which no file stands behind.
    [[nodiscard]] bool has_packed(const std::string& path) const;
    void add_packed(const std::string& path, Atlas atlas);
    void add_packed(const std::string& path, Mesh mesh);
    void add_packed(const std::string& path, PresetFile preset);
    void copy_packed(const AssetCache& other);

    /// Reads again what has changed on disk, and says whether anything had. While a changed file cannot be read,
    /// perhaps because it is half written, its old content stays.
    bool reload_changed();
    /// For files with no dates, such as a game's own: the next use of each reads it again, and decodes it if it
    /// differs.
    void distrust_files();
    /// Forgets the failures too, so that they are tried again.
    void forget_unused();

    /// Every file that was read, or looked for, to load a texture or a mesh. Empty if it has not been loaded.
    [[nodiscard]] std::vector<Path> sources(const std::string& path, const Path& folder) const;

private:
    class EffectLoader;
    class NestLoader;
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct Source {
        Path path;
        Stamp stamp;
        bool listed = false;  ///< As a folder, and not read.
        std::size_t digest = 0;
    };

    template <class Asset>
    struct Loaded {
        Result<std::shared_ptr<const Asset>> asset;
        std::vector<Source> sources;
        bool trusted = true;
    };

    template <class Asset>
    using Shared = std::vector<std::weak_ptr<const Asset>>;

    struct Cut {
        std::shared_ptr<const Atlas> atlas;
        Texture texture;
        bool multiplied = false;
        std::shared_ptr<const Flipbook> flipbook;
    };

    static Stamp stamp(const Path& path);
    /// All but its nested effects.
    Assets load_own(const Effect& effect, const Path& folder, Diagnostics& diagnostics, Severity unreadable);
    template <class Asset>
    Loaded<Asset> read(const std::string& key);
    /// One that is equal, if there is one: copies of a file, and several paths to it, then cost no more memory.
    template <class Asset>
    std::shared_ptr<const Asset> share(Asset asset);
    std::shared_ptr<const Atlas> share_atlas(Atlas atlas);
    std::shared_ptr<const Mesh> share_mesh(Mesh mesh);
    [[nodiscard]] bool is_unchanged(const Source& source) const;
    template <class Asset>
    Result<std::shared_ptr<const Asset>> find(std::map<std::string, Loaded<Asset>>& loaded, const std::string& path,
                                              const Path& folder);
    template <class Asset>
    bool reload_changed(std::map<std::string, Loaded<Asset>>& loaded);
    Result<std::shared_ptr<const Flipbook>> cut(const std::shared_ptr<const Atlas>& atlas, Texture texture,
                                                bool multiplied);

    Files files_;
    std::map<std::string, Loaded<Atlas>> atlases_;
    std::map<std::string, Loaded<Mesh>> meshes_;
    std::map<std::string, Loaded<PresetFile>> presets_;
    std::tuple<Shared<Atlas>, Shared<Mesh>> shared_;
    std::list<Cut> cuts_;  ///< The most recently used first.
};

}  // namespace mote
