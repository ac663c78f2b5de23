// Which files an effect uses, and how each is read.

#include <fmt/core.h>

#include "asset/asset_cache.h"
#include "asset/builtin.h"
#include "asset/builtin_mesh.h"

namespace mote {
namespace {

template <Image (*draw)()>
const std::shared_ptr<const Atlas>& drawn() {
    static const auto atlas = std::make_shared<const Atlas>(plain_atlas("", draw()));
    return atlas;
}

/// For a stand-in. The grid is kept, so that frames still count as they would.
std::shared_ptr<const Flipbook> in_every_cell(std::shared_ptr<const Flipbook> single, const Texture& texture) {
    const Integer count = std::min(texture.frames.value_or(most_frames), texture.columns * texture.rows);
    if (count == 1) return single;
    return std::make_shared<const Flipbook>(
        Flipbook{std::vector(static_cast<std::size_t>(count), single->frames[0]), static_cast<int>(texture.columns)});
}

}  // namespace

class AssetCache::EffectLoader {
public:
    EffectLoader(AssetCache& cache, const Path& folder, Diagnostics& diagnostics, Severity unreadable)
        : cache_(cache), folder_(folder), diagnostics_(diagnostics), unreadable_(unreadable) {}

    std::shared_ptr<const Mesh> mesh(const std::string& path, const std::string& pointer) {
        return or_report(cache_.mesh(path, folder_), pointer);
    }

    EmitterAssets emitter(const Emitter& emitter, const std::string& at) {
        EmitterAssets own;
        const Texture& texture = emitter.texture;
        const std::optional<Lighting>& lighting = emitter.material.lighting;
        if (!texture.path.empty()) {
            own.sprites = sprites(texture, at + "/texture/path", emitter.render.blend == Blend::Premultiplied);
        } else {
            const bool solid = emitter.render.draw == Draw::Mesh;
            own.sprites = in_every_cell(stand_in(solid ? drawn<plain_white>() : drawn<soft_disc>()), texture);
        }
        const auto frame_map = [&](const std::string& path, const char* key) {
            Texture map = texture;
            map.path = path;
            map.alpha_from_brightness = map.dark_edges = map.hdr = false;
            return path.empty() ? nullptr : sprites(map, at + key, true, own.sprites->atlas.get());
        };
        if (emitter.animation.blend)
            own.motion_vectors = frame_map(emitter.animation.motion_vectors, "/animation/motion_vectors");
        if (lighting && lighting->model == Lighting::Model::Diffuse)
            own.normal_map = frame_map(lighting->normal_map, "/material/lighting/normal_map");
        if (lighting && lighting->model == Lighting::Model::SixWay) {
            own.positive = frame_map(lighting->positive, "/material/lighting/positive");
            own.negative = frame_map(lighting->negative, "/material/lighting/negative");
        }
        if (!emitter.material.mask.empty()) own.mask = sprites({emitter.material.mask}, at + "/material/mask", false);
        for (std::size_t i = 0; i < emitter.material.layers.size(); ++i)
            add_layer(emitter.material.layers[i], fmt::format("{}/material/layers/{}", at, i), own);
        if (emitter.trail) {
            own.trail = emitter.trail->texture.empty()
                            ? stand_in(drawn<soft_line>())
                            : sprites({emitter.trail->texture}, at + "/trail/texture", false);
        }
        if (const auto* shape = std::get_if<ImageShape>(&emitter.shape))
            own.shape_image = sprites({shape->path}, at + "/shape/path", false);
        if (const auto* shape = std::get_if<MeshShape>(&emitter.shape))
            own.shape_mesh = mesh(shape->path, at + "/shape/path");
        if (emitter.render.draw == Draw::Mesh) add_meshes(emitter.render, at + "/render", own);
        return own;
    }

private:
    std::shared_ptr<const Mesh> or_report(const Result<std::shared_ptr<const Mesh>>& loaded,
                                          const std::string& pointer) {
        if (!loaded) diagnostics_.error(pointer, loaded.error());
        return loaded.value_or(nullptr);
    }

    std::shared_ptr<const Flipbook> stand_in(const std::shared_ptr<const Atlas>& atlas) {
        return cache_.cut(atlas, {}, false).value();
    }

    /// `layout` is the atlas whose frames are cut from the file's pixels, if that is not the file itself.
    std::shared_ptr<const Flipbook> sprites(const Texture& texture, const std::string& pointer, bool multiplied,
                                            const Atlas* layout = nullptr) {
        auto source = cache_.atlas(texture.path, folder_);
        if (source && layout != nullptr && (*source)->plain && !layout->plain && layout->pages.size() == 1)
            source = cache_.share_atlas(Atlas{(*source)->pages, layout->frames, layout->clips});
        const auto flipbook = source.and_then([&](const auto& held) { return cache_.cut(held, texture, multiplied); });
        if (!flipbook) {
            const bool missing = !source && !texture.path.starts_with(builtin_prefix) &&
                                 !cache_.files_.read(folder_ / path_from(texture.path));
            diagnostics_.add({missing ? Severity::Warning : unreadable_, pointer, flipbook.error()});
            return in_every_cell(stand_in(drawn<placeholder_image>()), texture);
        }
        for (const std::string& warning : (*source)->warnings) diagnostics_.warn(pointer, warning);
        return *flipbook;
    }

    void add_layer(Layer layer, const std::string& at, EmitterAssets& own) {
        if (!is_enabled(layer)) return;
        const bool is_data =
            std::holds_alternative<ExpressionLayer>(layer) || std::holds_alternative<RefractionLayer>(layer);
        for_each_field(record(layer), at, [&](const Field& field, const std::string& pointer) {
            if (!names_file(field)) return;
            if (const std::string& path = *std::get<std::string*>(field.value); !path.empty())
                own.layer_images[{path, is_data}] = sprites({path}, pointer, is_data);
        });
    }

    void add_meshes(const Render& render, const std::string& at, EmitterAssets& own) {
        const MeshSettings& settings = render.mesh_settings;
        const auto add = [&](const std::string& path, const std::string& pointer) {
            if (!path.starts_with(builtin_prefix)) return own.meshes.push_back(mesh(path, pointer));
            // They are quick to make, and a cache would keep one for each setting that a drag passes.
            for (Integer number = 0; number < (has_variety(path) ? settings.variety : 1); ++number) {
                own.meshes.push_back(or_report(
                    builtin_mesh(path.substr(builtin_prefix.size()), settings, number)
                        .map([&](Mesh made) { return cache_.share_mesh(std::move(made)); })
                        .map_error([&](const std::string& cause) { return fmt::format("{}: {}", path, cause); }),
                    pointer));
            }
        };
        add(render.mesh, at + "/mesh");
        for (std::size_t i = 0; i < render.other_meshes.size(); ++i)
            add(render.other_meshes[i].path, fmt::format("{}/other_meshes/{}/path", at, i));
        std::erase(own.meshes, nullptr);
        if (own.meshes.size() * own.most_triangles() <= most_triangles) return;
        diagnostics_.error(
            at + "/other_meshes",
            fmt::format("their number times the largest is more than the limit of {} triangles", most_triangles));
        own.meshes.resize(1);
    }

    AssetCache& cache_;
    const Path& folder_;
    Diagnostics& diagnostics_;
    Severity unreadable_;
};

Assets AssetCache::load_own(const Effect& effect, const Path& folder, Diagnostics& diagnostics, Severity unreadable) {
    EffectLoader loader(*this, folder, diagnostics, unreadable);
    Assets assets;
    for (const Emitter& emitter : effect.emitters)
        assets.emitters.push_back(loader.emitter(emitter, emitter_pointer(assets.emitters.size())));
    for (const Collider& collider : effect.world.colliders) {
        const auto* shape = std::get_if<MeshCollider>(&collider);
        const std::string pointer = fmt::format("/world/colliders/{}/path", assets.colliders.size());
        assets.colliders.push_back(shape != nullptr ? loader.mesh(shape->path, pointer) : nullptr);
    }
    return assets;
}

}  // namespace mote
