#include "asset/asset_cache.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/builtin.h"

namespace mote {
namespace {

template <Image (*draw)()>
const std::shared_ptr<const Atlas>& drawn() {
    static const auto atlas = std::make_shared<const Atlas>(plain_atlas("", draw()));
    return atlas;
}

}  // namespace

AssetCache::Stamp AssetCache::stamp(const Path& path) {
    std::error_code absent;
    const Path place = path.empty() ? "." : path;
    return {std::filesystem::last_write_time(place, absent), std::filesystem::file_size(place, absent)};
}

template <class Asset>
AssetCache::Loaded<Asset> AssetCache::read(const std::string& key) const {
    Loaded<Asset> loaded;
    const auto noting = [&loaded](const auto& access) {
        return [&](const Path& path) {
            loaded.sources.emplace_back(path, stamp(path));
            return access(path);
        };
    };
    const Files files{noting(files_.read), noting(files_.list)};
    const auto share = [](Asset asset) { return std::make_shared<const Asset>(std::move(asset)); };
    const bool builtin = key.starts_with(builtin_prefix);
    const std::string name = builtin ? key.substr(builtin_prefix.size()) : "";
    if constexpr (std::is_same_v<Asset, Atlas>) {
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
    const std::string key = path.starts_with(builtin_prefix) ? path : text_of(folder / path_from(path));
    if (!loaded.contains(key)) loaded.emplace(key, read<Asset>(key));
    return loaded.at(key).asset;
}

template <class Asset>
bool AssetCache::reload_changed(std::map<std::string, Loaded<Asset>>& loaded) {
    bool changed = false;
    for (auto& [key, old] : loaded) {
        if (std::ranges::all_of(old.sources, [](const auto& source) { return stamp(source.first) == source.second; }))
            continue;
        Loaded<Asset> fresh = read<Asset>(key);
        old.sources = std::move(fresh.sources);
        if (!fresh.asset && old.asset) continue;
        old.asset = std::move(fresh.asset);
        changed = true;
    }
    return changed;
}

bool AssetCache::reload_changed() {
    const bool atlases = reload_changed(atlases_);
    return reload_changed(meshes_) || atlases;
}

Result<std::shared_ptr<const Atlas>> AssetCache::atlas(const std::string& path, const Path& folder) {
    return find(atlases_, path, folder);
}

Result<std::shared_ptr<const Mesh>> AssetCache::mesh(const std::string& path, const Path& folder) {
    return find(meshes_, path, folder);
}

Result<std::shared_ptr<const Flipbook>> AssetCache::cut(const std::shared_ptr<const Atlas>& atlas, Texture texture,
                                                        bool multiplied) {
    texture.path.clear();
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

Assets AssetCache::load(const Effect& effect, const Path& folder, Diagnostics& diagnostics, Severity unreadable) {
    const auto load_mesh = [&](const std::string& path, const std::string& pointer) {
        const auto loaded = mesh(path, folder);
        if (!loaded) diagnostics.error(pointer, loaded.error());
        return loaded.value_or(nullptr);
    };
    // `layout` is the atlas whose frames are cut from the file's pixels, if that is not the file itself.
    const auto load_sprites = [&](const Texture& texture, const std::string& pointer, bool multiplied,
                                  const Atlas* layout = nullptr) {
        auto source = atlas(texture.path, folder);
        if (source && layout != nullptr && (*source)->plain && !layout->plain && layout->pages.size() == 1) {
            source = std::make_shared<const Atlas>(Atlas{(*source)->pages, layout->frames, layout->clips});
        }
        const auto flipbook = source.and_then([&](const auto& held) { return cut(held, texture, multiplied); });
        if (!flipbook) {
            const bool missing =
                !source && !texture.path.starts_with(builtin_prefix) && !files_.read(folder / path_from(texture.path));
            diagnostics.add({missing ? Severity::Warning : unreadable, pointer, flipbook.error()});
            // The grid is kept where it can be, so that frames still count as they would.
            auto checks = cut(drawn<placeholder_image>(), {}, false).value();
            const Integer count = std::min(texture.frames.value_or(most_frames), texture.columns * texture.rows);
            if (count == 1) return checks;
            return std::make_shared<const Flipbook>(Flipbook{
                std::vector(static_cast<std::size_t>(count), checks->frames[0]), static_cast<int>(texture.columns)});
        }
        for (const std::string& warning : (*source)->warnings) diagnostics.warn(pointer, warning);
        return *flipbook;
    };

    Assets assets;
    for (const Emitter& emitter : effect.emitters) {
        const std::string at = emitter_pointer(assets.emitters.size());
        EmitterAssets& own = assets.emitters.emplace_back();
        const Texture& texture = emitter.texture;
        if (!texture.path.empty()) {
            own.sprites = load_sprites(texture, at + "/texture/path", emitter.render.blend == Blend::Premultiplied);
        } else if (const Integer count = texture.columns * texture.rows; count > 1) {
            const Sprite disc = cut(drawn<soft_disc>(), {}, false).value()->frames[0];
            own.sprites = std::make_shared<const Flipbook>(
                Flipbook{std::vector(static_cast<std::size_t>(std::min(count, texture.frames.value_or(count))), disc),
                         static_cast<int>(texture.columns)});
        } else {
            own.sprites = cut(drawn<soft_disc>(), {}, false).value();
        }
        if (emitter.animation.blend && !emitter.animation.motion_vectors.empty()) {
            Texture vectors = texture;
            vectors.path = emitter.animation.motion_vectors;
            vectors.alpha_from_brightness = vectors.dark_edges = false;
            own.motion_vectors =
                load_sprites(vectors, at + "/animation/motion_vectors", true, own.sprites->atlas.get());
        }
        if (!emitter.material.mask.empty())
            own.mask = load_sprites({emitter.material.mask}, at + "/material/mask", false);
        if (emitter.trail) {
            own.trail = emitter.trail->texture.empty()
                            ? cut(drawn<soft_line>(), {}, false).value()
                            : load_sprites({emitter.trail->texture}, at + "/trail/texture", false);
        }
        if (const auto* shape = std::get_if<ImageShape>(&emitter.shape))
            own.shape_image = load_sprites({shape->path}, at + "/shape/path", false);
        if (const auto* shape = std::get_if<MeshShape>(&emitter.shape))
            own.shape_mesh = load_mesh(shape->path, at + "/shape/path");
        if (emitter.render.draw == Draw::Mesh) own.mesh = load_mesh(emitter.render.mesh, at + "/render/mesh");
    }
    for (const Collider& collider : effect.world.colliders) {
        const auto* shape = std::get_if<MeshCollider>(&collider);
        assets.colliders.push_back(
            shape != nullptr ? load_mesh(shape->path, fmt::format("/world/colliders/{}/path", assets.colliders.size()))
                             : nullptr);
    }
    return assets;
}

}  // namespace mote
