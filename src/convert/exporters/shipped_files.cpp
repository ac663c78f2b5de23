#include "convert/exporters/shipped_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/builtin.h"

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

}  // namespace

Result<void> ship_files(Effect& effect, const ExportRequest& request,
                        const std::function<Result<std::string>(const BundledAsset&, bool is_mesh)>& place) {
    std::ranges::for_each(effect.emitters, drop_undrawn_files);
    const Effect original = effect;
    AssetBundler assets(request.from, request.loaded);
    Result<void> result;
    for_each_field(record(effect), "", [&](const Field& field, const std::string& pointer) {
        if (!names_file(field) || !result) return;
        std::string& path = *std::get<std::string*>(field.value);
        const bool is_mesh = field.role == Role::MeshFile;
        if (path.empty() || (is_mesh && !is_own_file(path))) return;
        const Texture& sprites =
            is_mesh ? Texture() : original.emitters[emitter_of(original, pointer).value_or(0)].texture;
        const Result<BundledAsset> asset = is_mesh                           ? assets.mesh(path)
                                           : field.role == Role::TextureFile ? assets.texture(path, sprites.clip)
                                           : field.role == Role::FrameMapFile
                                               ? assets.texture(path, sprites.clip, sprites.path)
                                               : assets.texture(path);
        const Result<std::string> placed =
            asset.and_then([&](const BundledAsset& files) { return place(files, is_mesh); });
        if (placed) {
            path = *placed;
        } else {
            result = failure(fmt::format("{}.mote.json: {}: {}", request.name, pointer, placed.error()));
        }
    });
    return result;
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
