#include "cli/preset_input.h"

#include <fmt/core.h>

#include "asset/asset_cache.h"
#include "cli/commands.h"
#include "platform/threads.h"

namespace mote {

std::vector<Override> Changes::overrides() const {
    std::vector<Override> all;
    all.reserve(settings.size() + 1);
    for (const std::string& setting : settings)
        all.push_back({setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1)});
    if (seed) all.push_back({"/seed", std::to_string(*seed)});
    return all;
}

std::unique_ptr<Context> Engine::make_context() const {
    return std::make_unique<Context>(make_threads(threads),
                                     simd.empty() ? *available_kernels().front() : *find_kernels(simd));
}

bool report(std::string_view file, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.all()) fmt::print(stderr, "{}\n", describe(file, diagnostic));
    return !diagnostics.has_errors();
}

int complain(std::string_view subject, std::string_view cause) {
    fmt::print(stderr, "{}: {}\n", subject, cause);
    return exit_bad_input;
}

void Progress::show(double share) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::seconds(1)) return;
    last_ = now;
    fmt::print(stderr, "{}: {:.0f}%\n", subject_, share * 100);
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
