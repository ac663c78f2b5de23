#include "editor/model/catalog.h"

#include <fmt/format.h>

#include "asset/builtin.h"
#include "asset/builtin_mesh.h"
#include "asset/embedded.h"
#include "asset/preset_file.h"
#include "editor/model/edits.h"
#include "editor/model/library.h"
#include "effect/preset.h"

namespace mote {

EmbeddedFiles embedded_templates();

namespace {

/// Each has one emitter.
const std::vector<Effect>& emitter_templates() {
    static const std::vector<Effect> templates = [] {
        Diagnostics checked_by_tests;
        const Effect all = read_preset(embedded_templates()[0].bytes, checked_by_tests).value_or(Effect{});
        std::vector<Effect> each;
        for (const Emitter& emitter : all.emitters) {
            Effect& own = each.emplace_back(Effect{.name = in_words(emitter.name), .emitters = {emitter}});
            own.duration = all.duration;
            if (emitter.collision) own.world = all.world;
        }
        each.emplace_back(blank_effect()).name = "Plain";
        return each;
    }();
    return templates;
}

Effect effect_with(Emitter emitter) {
    emitter.emission.bursts = {{.count = 1}};
    emitter.life = Value::number(2);
    Effect effect{.emitters = {std::move(emitter)}};
    effect.duration = 2;
    return effect;
}

Effect texture_on_show(const std::string& path, const Atlas& atlas) {
    Emitter emitter;
    adopt_texture(emitter, path, atlas);
    const glm::dvec2 size = atlas.frames[0].source_size;
    emitter.size_mode = SizeMode::Aspect;
    emitter.size = Track::single(Value::size(std::min(size.x / size.y, 1.0)));
    if (size.x < 48) emitter.texture.filter = Filter::Nearest;
    Effect effect = effect_with(std::move(emitter));
    effect.tags = "2d";
    return effect;
}

Effect mesh_on_show(const std::string& path, double radius) {
    Emitter emitter;
    emitter.size = Track::single(Value::size(0.5 / radius));
    emitter.color = Track::single(Value::color({0.7, 0.75, 0.82, 1}));
    emitter.render = {.draw = Draw::Mesh, .mesh = path, .blend = Blend::Opaque, .facing = Facing::Fixed};
    emitter.render.tilt = Value::vector({25, 0, 0});
    emitter.spin = Track::single(Value::number(180));
    emitter.render.glow = Track::single(Value::number(0.25));
    emitter.material.lighting = Lighting{};
    return effect_with(std::move(emitter));
}

}  // namespace

std::string CatalogItem::path_from(const Path& folder_of_preset) const {
    return file.empty() ? std::string(builtin_prefix) + name : path_in_preset(file, folder_of_preset);
}

std::string CatalogItem::id() const {
    return fmt::format("{} {} {}", static_cast<int>(kind), name, text_of(file));
}

std::vector<CatalogItem> catalog_of(ProjectFile::Kind kind, const ProjectListing& project) {
    using Kind = ProjectFile::Kind;
    std::vector<CatalogItem> items;
    for (const ProjectFile& file : project.files) {
        if (file.kind == kind)
            items.push_back({kind, file.name, file.tags, file.folder, file.path, nullptr, file.changed});
    }
    if (kind == Kind::Texture) {
        for (const std::string& path : builtin_texture_paths())
            items.push_back({kind, path.substr(builtin_prefix.size())});
    } else if (kind == Kind::Mesh) {
        for (const std::string_view name : builtin_mesh_names) items.push_back({kind, std::string(name)});
    } else {
        for (const Effect& effect : kind == Kind::Effect ? library_presets() : emitter_templates())
            items.push_back({.kind = kind, .name = effect.name, .tags = effect.tags, .effect = &effect});
    }
    return items;
}

Result<Effect> effect_of_item(const CatalogItem& item, const Path& folder, AssetCache& assets) {
    if (item.effect != nullptr) return library_copy(*item.effect, folder);
    const std::string path = item.path_from(folder);
    if (item.kind == ProjectFile::Kind::Texture)
        return assets.atlas(path, folder).map([&](const auto& atlas) { return texture_on_show(path, *atlas); });
    if (item.kind == ProjectFile::Kind::Mesh) {
        if (item.file.empty()) return mesh_on_show(path, 0.6);
        return assets.mesh(path, folder).map([&](const auto& mesh) {
            float radius = 1e-6F;
            for (const MeshVertex& vertex : mesh->vertices) radius = std::max(radius, glm::length(vertex.position));
            return mesh_on_show(path, radius);
        });
    }
    Diagnostics diagnostics;
    std::optional<Effect> effect = read_preset_file(item.file, diagnostics);
    if (!effect) return failure(describe(text_of(item.file), *diagnostics.first_error()));
    relocate(*effect, item.file.parent_path(), folder);
    return *std::move(effect);
}

}  // namespace mote
