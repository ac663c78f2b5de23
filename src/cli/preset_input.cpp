#include "cli/preset_input.h"

#include "asset/asset_cache.h"
#include "asset/pack/pack.h"
#include "cli/messages.h"

namespace mote {

std::vector<Override> Changes::overrides() const {
    std::vector<Override> all;
    all.reserve(settings.size() + 1);
    for (const std::string& setting : settings)
        all.push_back({setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1)});
    if (seed) all.push_back({"/seed", std::to_string(*seed)});
    return all;
}

std::optional<Effect> load_effect(const std::string& file, const Changes& changes, std::string* text) {
    Diagnostics diagnostics;
    std::optional<Effect> effect = read_preset_file(path_from(file), diagnostics, changes.overrides(), text);
    report(file, diagnostics);
    return effect;
}

std::optional<Effect> load_effect(const std::string& file, const Changes& changes, AssetCache& assets) {
    if (!is_pack_file(path_from(file))) return load_effect(file, changes);
    Diagnostics diagnostics;
    std::optional<Effect> effect = read_pack_file(path_from(file), assets, diagnostics, changes.overrides());
    report(file, diagnostics);
    return effect;
}

std::optional<LoadedPreset> load_preset(const std::string& file, const Changes& changes, Severity faulty_texture) {
    AssetCache assets;
    std::optional<Effect> effect = load_effect(file, changes, assets);
    return effect ? plan_effect(file, *std::move(effect), std::move(assets), faulty_texture) : std::nullopt;
}

std::optional<LoadedPreset> plan_effect(const std::string& file, Effect effect, AssetCache cache,
                                        Severity faulty_texture) {
    const Path preset = path_from(file);
    Diagnostics diagnostics;
    const Assets assets = cache.load(effect, preset.parent_path(), diagnostics, faulty_texture);
    auto plan = compile_plan(std::make_shared<const Effect>(std::move(effect)), assets, diagnostics);
    if (!report(file, diagnostics)) return std::nullopt;
    return LoadedPreset{plan, SourceFiles::of(preset, *plan->effect, preset.parent_path(), cache), std::move(cache)};
}

}  // namespace mote
