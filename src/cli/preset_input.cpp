#include "cli/preset_input.h"

#include "asset/asset_cache.h"
#include "asset/pack/pack.h"
#include "cli/messages.h"
#include "effect/json_reader.h"
#include "effect/variants.h"

namespace mote {

std::optional<Effect> Changes::make(const std::function<std::optional<Effect>(std::span<const Override>)>& read,
                                    Diagnostics& diagnostics) const {
    std::vector<Override> overrides;
    overrides.reserve(settings.size());
    for (const std::string& setting : settings)
        overrides.push_back({setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1)});
    std::optional<Effect> effect = read(variant.empty() ? overrides : std::vector<Override>());
    if (effect && !variant.empty()) effect = with_variant(*effect, variant, diagnostics);
    if (effect && !variant.empty()) {
        effect->variants.clear();
        diagnostics = {};  // Reading it again gives its warnings again.
        effect = read_preset(write_preset(*effect), diagnostics, overrides);
    }
    if (!effect || !seed) return effect;
    effect->saved_seed = effect->seed;
    assign(effect->seed, JsonReader(*seed, "/seed", diagnostics).integer(any_seed));
    return diagnostics.has_errors() ? std::nullopt : effect;
}

std::optional<Effect> load_effect(const std::string& file, const Changes& changes, std::string* text) {
    Diagnostics diagnostics;
    std::optional<Effect> effect = changes.make(
        [&](std::span<const Override> overrides) {
            return read_preset_file(path_from(file), diagnostics, overrides, text);
        },
        diagnostics);
    report(file, diagnostics);
    return effect;
}

std::optional<Effect> load_effect(const std::string& file, const Changes& changes, AssetCache& assets) {
    if (!is_pack_file(path_from(file))) return load_effect(file, changes);
    Diagnostics diagnostics;
    std::optional<Effect> effect = changes.make(
        [&](std::span<const Override> overrides) {
            return read_pack_file(path_from(file), assets, diagnostics, overrides);
        },
        diagnostics);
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
    return LoadedPreset{plan, SourceFiles::of(preset, *plan->source, preset.parent_path(), cache), std::move(cache)};
}

bool load_variants(const std::string& file, LoadedPreset& loaded, Severity faulty_texture) {
    const Path preset = path_from(file);
    const Effect& effect = *loaded.plan->source;
    const auto problems_of = [&](const Effect& version) {
        Diagnostics found;
        compile_plan(std::make_shared<const Effect>(version),
                     loaded.assets.load(version, preset.parent_path(), found, faulty_texture), found, {},
                     loaded.plan.get());
        return found;
    };
    if (effect.variants.empty()) return true;
    Diagnostics all = problems_of(effect);
    const std::size_t told = all.all().size();
    for (const EffectVariant& variant : effect.variants)
        all.add_news_within("/variants" + pointer_step(variant.name), problems_of(with_variant(effect, variant.name)));
    Diagnostics news;
    for (const Diagnostic& diagnostic : std::span(all.all()).subspan(told)) news.add(diagnostic);
    loaded.sources = SourceFiles::of(preset, effect, preset.parent_path(), loaded.assets);
    return report(file, news);
}

}  // namespace mote
