#include "convert/exporters/shipped_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/builtin.h"
#include "asset/preset_file.h"
#include "effect/text.h"
#include "effect/variant_edits.h"

namespace mote {
namespace {

bool is_own_file(const std::string& path) {
    return !path.empty() && !path.starts_with(builtin_prefix);
}

/// Clears the rows whose files would never be drawn.
void drop_undrawn_files(Emitter& emitter) {
    const bool draws = emitter.enabled && emitter.render.draw != Draw::None;
    // A frame's proportions also reach trails and events' children, through the size.
    const bool measures = emitter.enabled && emitter.size_mode != SizeMode::Stretch;
    if (!draws && !measures && is_own_file(emitter.texture.path)) {
        emitter.texture = {};
        emitter.animation = {};
    }
    if (!draws || !emitter.animation.blend) emitter.animation.motion_vectors.clear();
    if (!draws) emitter.material.mask.clear();
    if ((!draws || emitter.render.draw != Draw::Mesh) && is_own_file(emitter.render.mesh))
        emitter.render.mesh = Render().mesh;
    if (!draws || emitter.render.draw != Draw::Mesh) emitter.render.other_meshes.clear();
    const bool is_seen = draws || (emitter.enabled && emitter.trail);
    const auto drop_unless = [](bool used, const Field& field) {
        if (!used && names_file(field)) std::get<std::string*>(field.value)->clear();
    };
    for (Layer& layer : emitter.material.layers)
        for_each_field(record(layer), "", [&](const Field& field, const std::string&) {
            drop_unless(is_seen && is_enabled(layer), field);
        });
    if (std::optional<Lighting>& lighting = emitter.material.lighting) {
        for (const Field& field : fields(*lighting)) drop_unless(is_seen && field.relevant, field);
    }
    if (emitter.enabled) return;
    if (emitter.trail) emitter.trail->texture.clear();
    if (std::holds_alternative<MeshShape>(emitter.shape) || std::holds_alternative<ImageShape>(emitter.shape))
        emitter.shape = {};
}

class Shipper {
public:
    /// `above` is how many presets nest this one. `count` is of those shipped so far.
    Shipper(const Path& folder, const AssetCache* loaded, Shipment& shipment, std::size_t above, std::size_t& count)
        : folder_(folder),
          loaded_(loaded),
          assets_(folder, loaded),
          shipment_(shipment),
          above_(above),
          count_(count) {}

    /// An error starts with its JSON pointer.
    Result<void> ship(Effect& effect) {
        Result<void> result;
        change_with_variants(effect, [&](Effect& version) {
            std::ranges::for_each(version.emitters, drop_undrawn_files);
            const Effect original = version;
            for_each_field(record(version), "", [&](const Field& field, const std::string& pointer) {
                if (!names_file(field) || !result) return;
                std::string& path = *std::get<std::string*>(field.value);
                const Result<std::string> placed = place(field.role, path, original, pointer);
                if (!placed) result = failure(pointer + ": " + placed.error());
                path = placed.value_or(path);
            });
        });
        return result;
    }

private:
    Result<std::string> place(Role role, const std::string& path, const Effect& effect, const std::string& pointer) {
        const bool is_mesh = role == Role::MeshFile;
        if (path.empty() || (is_mesh && !is_own_file(path))) return path;
        if (role == Role::PresetFile) {
            if (!presets_.contains(path)) presets_.emplace(path, place_preset(path));
            return presets_.at(path);
        }
        const Texture& sprites = is_mesh ? Texture() : effect.emitters[emitter_of(effect, pointer).value_or(0)].texture;
        const Result<BundledAsset> asset =
            is_mesh                      ? assets_.mesh(path)
            : role == Role::TextureFile  ? assets_.texture(path, sprites.clip, {}, sprites.hdr)
            : role == Role::FrameMapFile ? assets_.texture(path, sprites.clip, sprites.path, sprites.hdr)
                                         : assets_.texture(path);
        return asset.and_then([&](const BundledAsset& files) { return shipment_.add(files, is_mesh); });
    }

    Result<std::string> place_preset(const std::string& path) {
        // Loading has checked what plays, but not what only a nested preset's other variants would.
        if (above_ == deepest_nested_effects || ++count_ > most_nested_effects)
            return failure(path + ": with all their variants, the nested presets form a cycle or are past the limits");
        const auto file = assets_.preset(path);
        if (!file) return failure(file.error());
        return shipment_.add_preset(safe_name(preset_stem(path_from(path))), [&](Shipment& inner) {
            Effect nested = (*file)->effect;
            return Shipper(folder_of_nested(path, folder_), loaded_, inner, above_ + 1, count_)
                .ship(nested)
                .map([&] { return nested; })
                .map_error([&](const std::string& cause) { return path + ": " + cause; });
        });
    }

    Path folder_;
    const AssetCache* loaded_;
    AssetBundler assets_;
    Shipment& shipment_;
    std::size_t above_;
    std::size_t& count_;
    std::map<std::string, Result<std::string>> presets_;
};

}  // namespace

Result<void> ship_files(Effect& effect, const ExportRequest& request, Shipment& shipment) {
    std::size_t count = 0;
    return Shipper(request.from, request.loaded, shipment, 0, count)
        .ship(effect)
        .map_error([&](const std::string& cause) { return fmt::format("{}.mote.json: {}", request.name, cause); });
}

Diagnostics find_unshipped_files(Effect effect, std::string_view target) {
    Diagnostics losses;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        Emitter& emitter = effect.emitters[i];
        std::map<std::string, std::string> dropped;
        const auto for_each_file = [&](const auto& visit) {
            for_each_field(record(emitter), emitter_pointer(i), [&](const Field& field, const std::string& pointer) {
                if (names_file(field) && is_own_file(*std::get<std::string*>(field.value)))
                    visit(pointer, *std::get<std::string*>(field.value));
            });
        };
        for_each_file([&](const std::string& pointer, const std::string& path) { dropped[pointer] = path; });
        drop_undrawn_files(emitter);
        for_each_file([&](const std::string& pointer, const std::string& /*path*/) { dropped.erase(pointer); });
        for (const auto& [pointer, path] : dropped)
            losses.warn(pointer, fmt::format("the {} leaves out {}, which is never drawn", target, path));
    }
    return losses;
}

}  // namespace mote
