#include "asset/asset_cache.h"

#include <fmt/core.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <set>
#include <utility>

#include "asset/builtin.h"
#include "asset/builtin_mesh.h"
#include "asset/pack/format.h"
#include "effect/preset.h"

namespace mote {
namespace {

std::string key_of(const std::string& path, const Path& folder) {
    return path.starts_with(builtin_prefix) || is_packed(path) ? path : text_of(folder / path_from(path));
}

Result<std::shared_ptr<const PresetFile>> read_nested(const Path& path, const Files& files) {
    Diagnostics diagnostics;
    const Result<std::string> text = files.read(path);
    if (!text) return failure(text_of(path) + ": " + text.error());
    std::optional<Effect> effect = read_preset(*text, diagnostics);
    if (!effect) return failure(describe(text_of(path), *diagnostics.first_error()));
    return std::make_shared<const PresetFile>(PresetFile{*std::move(effect), std::move(diagnostics)});
}

std::size_t digest_of(const Result<std::string>& bytes) {
    return bytes ? std::hash<std::string>()(*bytes) : 0;
}

std::size_t digest_of(const std::vector<std::string>& names) {
    return digest_of(Result<std::string>(fmt::format("{}", fmt::join(names, "/"))));
}

}  // namespace

AssetCache::Stamp AssetCache::stamp(const Path& path) {
    if (!has_disk) return {};
    std::error_code absent;
    const Path place = path.empty() ? "." : path;
    return {std::filesystem::last_write_time(place, absent), std::filesystem::file_size(place, absent)};
}

bool AssetCache::is_unchanged(const Source& source) const {
    return source.digest == (source.listed ? digest_of(files_.list(source.path)) : digest_of(files_.read(source.path)));
}

template <class Asset>
std::shared_ptr<const Asset> AssetCache::share(Asset asset) {
    auto& known = std::get<Shared<Asset>>(shared_);
    std::erase_if(known, [](const auto& held) { return held.expired(); });
    for (const auto& held : known) {
        if (*held.lock() == asset) return held.lock();
    }
    auto shared = std::make_shared<const Asset>(std::move(asset));
    known.push_back(shared);
    return shared;
}

template <class Asset>
AssetCache::Loaded<Asset> AssetCache::read(const std::string& key) {
    Loaded<Asset> loaded;
    const auto noting = [&loaded](const auto& access, bool lists) {
        return [&, lists](const Path& path) {
            const Stamp before = stamp(path);
            auto content = access(path);
            loaded.sources.push_back({path, before, lists, digest_of(content)});
            return content;
        };
    };
    const Files files{noting(files_.read, false), noting(files_.list, true), files_.lists_all};
    [[maybe_unused]] const auto share = [this](auto asset) { return this->share(std::move(asset)); };
    const bool builtin = key.starts_with(builtin_prefix);
    const std::string name = builtin ? key.substr(builtin_prefix.size()) : "";
    if constexpr (std::is_same_v<Asset, PresetFile>) {
        loaded.asset = read_nested(path_from(key), files);
    } else if constexpr (std::is_same_v<Asset, Atlas>) {
        loaded.asset = (builtin ? builtin_texture(name) : load_atlas(path_from(key), files)).map(share);
    } else {
        loaded.asset = (builtin ? builtin_mesh(name) : load_mesh(path_from(key), files))
                           .map(share)
                           .map_error([&](const std::string& cause) { return key + ": " + cause; });
    }
    return loaded;
}

template <class Asset>
Result<std::shared_ptr<const Asset>> AssetCache::find(std::map<std::string, Loaded<Asset>>& loaded,
                                                      const std::string& path, const Path& folder) {
    if (path.empty()) return failure("no file is named");
    const std::string key = key_of(path, folder);
    auto found = loaded.find(key);
    if (found == loaded.end() && is_packed(path)) return failure(path + ": only its pack holds this");
    const auto unchanged = [this](const Source& source) { return is_unchanged(source); };
    if (found == loaded.end() ||
        !(std::exchange(found->second.trusted, true) || std::ranges::all_of(found->second.sources, unchanged)))
        found = loaded.insert_or_assign(key, read<Asset>(key)).first;
    return found->second.asset;
}

template <class Asset>
bool AssetCache::reload_changed(std::map<std::string, Loaded<Asset>>& loaded) {
    bool changed = false;
    for (auto& [key, old] : loaded) {
        if (std::ranges::all_of(old.sources, [](const auto& source) { return stamp(source.path) == source.stamp; }))
            continue;
        Loaded<Asset> fresh = read<Asset>(key);
        old.sources = std::move(fresh.sources);
        if (!fresh.asset && old.asset) continue;
        old.asset = std::move(fresh.asset);
        changed = true;
    }
    return changed;
}

bool AssetCache::has_packed(const std::string& path) const {
    return atlases_.contains(path) || meshes_.contains(path) || presets_.contains(path);
}

void AssetCache::add_packed(const std::string& path, Atlas atlas) {
    atlases_[path].asset = share(std::move(atlas));
}

void AssetCache::add_packed(const std::string& path, Mesh mesh) {
    meshes_[path].asset = share(std::move(mesh));
}

void AssetCache::add_packed(const std::string& path, PresetFile preset) {
    presets_[path].asset = std::make_shared<const PresetFile>(std::move(preset));
}

void AssetCache::copy_packed(const AssetCache& other) {
    const auto from_a_pack = [](const auto& entry) { return is_packed(entry.first); };
    std::ranges::copy_if(other.atlases_, std::inserter(atlases_, atlases_.end()), from_a_pack);
    std::ranges::copy_if(other.meshes_, std::inserter(meshes_, meshes_.end()), from_a_pack);
    std::ranges::copy_if(other.presets_, std::inserter(presets_, presets_.end()), from_a_pack);
}

bool AssetCache::reload_changed() {
    const bool atlases = reload_changed(atlases_);
    const bool presets = reload_changed(presets_);
    return reload_changed(meshes_) || atlases || presets;
}

void AssetCache::distrust_files() {
    for (auto& [key, loaded] : atlases_) loaded.trusted = false;
    for (auto& [key, loaded] : meshes_) loaded.trusted = false;
    for (auto& [key, loaded] : presets_) loaded.trusted = false;
}

void AssetCache::forget_unused() {
    cuts_.remove_if([](const Cut& cut) { return cut.flipbook.use_count() == 1; });
    const auto forget = [](auto& loaded) {
        std::map<const void*, long> own_holds;
        for (const auto& [key, entry] : loaded) ++own_holds[entry.asset.value_or(nullptr).get()];
        std::set<std::string> unused;
        for (const auto& [key, entry] : loaded) {
            if (!entry.asset || entry.asset->use_count() == own_holds[entry.asset->get()]) unused.insert(key);
        }
        for (const std::string& key : unused) loaded.erase(key);
    };
    forget(atlases_);
    forget(meshes_);
    presets_.clear();  // Their parents hold copies.
}

std::vector<Path> AssetCache::sources(const std::string& path, const Path& folder) const {
    std::vector<Path> files;
    const auto add = [&](const auto& loaded) {
        const auto found = loaded.find(key_of(path, folder));
        if (found == loaded.end()) return;
        for (const Source& source : found->second.sources) {
            if (!source.listed) files.push_back(source.path);
        }
    };
    add(atlases_);
    add(meshes_);
    return files;
}

Result<std::shared_ptr<const Atlas>> AssetCache::atlas(const std::string& path, const Path& folder) {
    return find(atlases_, path, folder);
}

Result<std::shared_ptr<const Mesh>> AssetCache::mesh(const std::string& path, const Path& folder) {
    return find(meshes_, path, folder);
}

Result<std::shared_ptr<const PresetFile>> AssetCache::preset(const std::string& path, const Path& folder) {
    return find(presets_, path, folder);
}

const PresetFile* AssetCache::known_preset(const std::string& path, const Path& folder) const {
    const auto found = presets_.find(key_of(path, folder));
    return found != presets_.end() ? found->second.asset.value_or(nullptr).get() : nullptr;
}

Result<std::shared_ptr<const Flipbook>> AssetCache::cut(const std::shared_ptr<const Atlas>& atlas, Texture texture,
                                                        bool multiplied) {
    // None of these changes the frames.
    texture.path.clear();
    texture.filter = {};
    texture.mipmaps = {};
    texture.unknown.clear();
    const auto found = std::ranges::find_if(cuts_, [&](const Cut& cut) {
        return cut.atlas == atlas && cut.texture == texture && cut.multiplied == multiplied;
    });
    if (found != cuts_.end()) {
        cuts_.splice(cuts_.begin(), cuts_, found);
        return cuts_.front().flipbook;
    }
    Result<Flipbook> flipbook = make_flipbook(atlas, texture, multiplied);
    if (!flipbook) return failure(flipbook.error());
    constexpr int idle_cuts_kept = 16;
    int idle = 0;
    cuts_.remove_if([&](const Cut& cut) { return cut.flipbook.use_count() == 1 && ++idle > idle_cuts_kept; });
    cuts_.push_front({atlas, std::move(texture), multiplied, std::make_shared<const Flipbook>(*std::move(flipbook))});
    return cuts_.front().flipbook;
}

std::shared_ptr<const Atlas> AssetCache::share_atlas(Atlas atlas) {
    return share(std::move(atlas));
}

std::shared_ptr<const Mesh> AssetCache::share_mesh(Mesh mesh) {
    return share(std::move(mesh));
}

}  // namespace mote
