// Loading, reloading and unloading a world's effects.

#include "asset/pack/pack.h"
#include "effect/json_pointer.h"
#include "effect/preset.h"
#include "effect/variants.h"
#include "runtime/world.h"

using namespace mote;

namespace {

std::optional<Effect> read_either(std::string_view bytes, std::string_view path, AssetCache& assets,
                                  Diagnostics& diagnostics) {
    if (is_pack(bytes) || path.ends_with(".motepack")) return read_pack(bytes, assets, diagnostics);
#if MOTE_PACKS_ONLY
    diagnostics.error("", "this build of Mote reads only packs; make one with mote export --to pack");
    return std::nullopt;
#else
    return read_preset(bytes, diagnostics);
#endif
}

LoadedEffect::KnownVariant load_variant(const Effect& effect, const std::string& name, const Path& folder,
                                        AssetCache& assets, Diagnostics& diagnostics) {
    auto variant = std::make_shared<const Effect>(with_variant(effect, name));
    Diagnostics found;
    Assets loaded = assets.load(*variant, folder, found);
    diagnostics.add_news_within("/variants" + pointer_step(name), found);
    return {std::move(variant), std::move(loaded)};
}

}  // namespace

bool mote_world::load(LoadedEffect& effect, const char* text, std::size_t size) {
    Diagnostics diagnostics;
    const Result<std::string> bytes = text != nullptr ? std::string(text, size) : files.read(path_from(effect.path));
    if (!bytes) diagnostics.error("", bytes.error());
    if (std::optional<Effect> read = bytes ? read_either(*bytes, effect.path, assets, diagnostics) : std::nullopt) {
        const auto source = std::make_shared<const Effect>(*std::move(read));
        LoadedEffect fresh;
        fresh.plan = compile_plan(source, assets.load(*source, effect.folder, diagnostics), diagnostics, {}, nullptr,
                                  {.owner = effect.handle});
        for (const EffectVariant& variant : source->variants)
            fresh.variants.push_back(load_variant(*source, variant.name, effect.folder, assets, diagnostics));
        std::vector<std::pair<LoadedEffect*, std::shared_ptr<const Plan>>> plans = {{&effect, fresh.plan}};
        effects.for_each([&](LoadedEffect& other) {
            if (other.original != &effect) return;
            Diagnostics found;
            plans.emplace_back(&other, fresh.compile_variant(other.variant, other.handle, found));
            diagnostics.add_news_within("/variants" + pointer_step(other.variant), found);
        });
        if (!diagnostics.has_errors()) {
            effect.variants = std::move(fresh.variants);
            for (auto& [loaded, plan] : plans) loaded->take_plan(std::move(plan));
        }
    }
    tell(!effect.path.empty() ? effect.path : bytes && is_pack(*bytes) ? "pack" : "preset", diagnostics);
    // A file that was missing or broken may be mended before the next try.
    if (!diagnostics.all().empty()) assets.distrust_files();
    return !diagnostics.has_errors();
}

void mote_world::tell(std::string_view file, const Diagnostics& diagnostics) {
    message.clear();
    for (const Diagnostic& diagnostic : diagnostics.all())
        message += (message.empty() ? "" : "\n") + describe(file, diagnostic);
}

LoadedEffect& mote_world::add_effect(LoadedEffect described) {
    auto effect = std::make_unique<LoadedEffect>(std::move(described));
    LoadedEffect& kept = *effect;
    kept.handle = effects.add(std::move(effect));
    return kept;
}

void mote_world::unload(LoadedEffect& effect) {
    const auto goes = [&effect](const LoadedEffect& loaded) {
        return &loaded == &effect || loaded.original == &effect;
    };
    for_each_actor([&](Actor& actor) {
        if (goes(*actor.effect)) kill(actor);
    });
    forget_plans();
    effects.for_each([&](const LoadedEffect& loaded) {
        if (loaded.original == &effect) effects.remove(loaded.handle);
    });
    effects.remove(effect.handle);
    forget_unused_assets();
    assets.distrust_files();
}

void mote_world::forget_unused_assets() {
    assets.forget_unused();
    std::vector<const DrawPlan*> draws;
    effects.for_each([&](const LoadedEffect& effect) {
        for (const EmitterPlan* emitter : effect.plan->all_emitters) {
            for (const auto& draw : {emitter->trail_draw, emitter->particle_draw}) {
                if (draw) draws.push_back(draw.get());
            }
        }
    });
    textures.keep_only(draws);
}
