#include "cli/preset_input.h"

#include "asset/asset_cache.h"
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

std::optional<Effect> load_effect(const std::string& file, const Changes& changes) {
    Diagnostics diagnostics;
    std::optional<Effect> effect = read_preset_file(path_from(file), diagnostics, changes.overrides());
    report(file, diagnostics);
    return effect;
}

std::shared_ptr<const Plan> load_plan(const std::string& file, const Changes& changes, Severity faulty_texture) {
    std::optional<Effect> effect = load_effect(file, changes);
    return effect ? plan_effect(file, *std::move(effect), faulty_texture) : nullptr;
}

std::shared_ptr<const Plan> plan_effect(const std::string& file, Effect effect, Severity faulty_texture) {
    Diagnostics diagnostics;
    const Assets assets = AssetCache().load(effect, path_from(file).parent_path(), diagnostics, faulty_texture);
    auto plan = compile_plan(std::make_shared<const Effect>(std::move(effect)), assets, diagnostics);
    return report(file, diagnostics) ? plan : nullptr;
}

}  // namespace mote
