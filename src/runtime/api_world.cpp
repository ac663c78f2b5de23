// Worlds and effects.
#include "effect/variants.h"
#include "runtime/calls.h"

using namespace mote;

namespace {

/// Keeps a new effect only if `fill` gives it a plan.
template <class Fill>
mote_effect add_if(mote_world* world, LoadedEffect described, const Fill& fill) {
    LoadedEffect& effect = world->add_effect(std::move(described));
    try {
        if (fill(effect)) return effect.handle;
    } catch (...) {
        world->effects.remove(effect.handle);
        throw;
    }
    world->effects.remove(effect.handle);
    world->forget_unused_assets();
    return 0;
}

mote_effect load_new(mote_world* world, LoadedEffect described, const char* text, std::size_t size) {
    return add_if(world, std::move(described), [&](LoadedEffect& effect) { return world->load(effect, text, size); });
}

LoadedEffect& original_of(LoadedEffect& effect) {
    return effect.original != nullptr ? *effect.original : effect;
}

mote_effect variant_of(mote_world* world, LoadedEffect& original, const std::string& name) {
    mote_effect found = name.empty() ? original.handle : 0;
    world->effects.for_each([&](const LoadedEffect& other) {
        if (other.original == &original && other.variant == name) found = other.handle;
    });
    if (found != 0) return found;
    Diagnostics diagnostics;
    if (with_variant(*original.plan->source, name, diagnostics)) {
        found = add_if(world, {.original = &original, .variant = name}, [&](LoadedEffect& variant) {
            variant.plan = original.compile_variant(name, variant.handle, diagnostics);
            return !diagnostics.has_errors();
        });
    }
    world->tell(original.path.empty() ? "preset" : original.path, diagnostics);
    return found;
}

}  // namespace

const char* mote_version() {
    return MOTE_VERSION;
}

mote_world* mote_create_world(const mote_world_def* def) try {
    const mote_world_def given = def != nullptr ? *def : mote_world_def{};
    if ((given.allocate == nullptr) != (given.release == nullptr) || !within(given.thread_count, 0, 1024))
        return nullptr;
    return new mote_world(given);
} catch (const std::bad_alloc&) {
    return nullptr;
}

void mote_destroy_world(mote_world* world) {
    delete world;
}

const char* mote_last_message(const mote_world* world) {
    return world != nullptr ? world->message.c_str() : "the world is null";
}

mote_result mote_report(mote_world* world, mote_result result, const char* message) {
    return call(world, [&] { return world->fail(result, message != nullptr ? message : ""); });
}

mote_result mote_step(mote_world* world, double seconds) {
    return call(world, [&] {
        if (!within(seconds, 0, longest_time))
            return world->fail(MOTE_BAD_ARGUMENT, "a step must be from 0 to a million seconds");
        world->step(seconds);
        return MOTE_OK;
    });
}

mote_result mote_set_folder_lister(mote_world* world, mote_folder_lister lister) {
    return call(world, [&] { world->set_lister(lister); });
}

mote_result mote_shift_origin(mote_world* world, const mote_vec3* new_origin) {
    return call(world, [&] {
        if (!all_within(new_origin)) return world->fail(MOTE_BAD_ARGUMENT, "the origin is null, or not finite");
        world->shift_origin(to_glm(*new_origin));
        return MOTE_OK;
    });
}

mote_result mote_set_viewer(mote_world* world, const mote_camera* camera) {
    return call(world, [&] {
        if (camera != nullptr && !all_within(camera)) return world->fail(MOTE_BAD_ARGUMENT, "the camera is not finite");
        world->viewer = camera != nullptr ? std::optional(view_of(*camera)) : std::nullopt;
        return MOTE_OK;
    });
}

const mote_event* mote_get_events(mote_world* world, size_t* count) {
    if (count != nullptr) *count = world != nullptr ? world->events.size() : 0;
    return world != nullptr ? world->events.data() : nullptr;
}

mote_effect mote_load_effect(mote_world* world, const char* path) {
    mote_effect loaded = 0;
    call(world, [&] {
        if (path == nullptr) return world->fail(MOTE_BAD_ARGUMENT, "the path is null");
        loaded = load_new(world, {0, path, path_from(path).parent_path()}, nullptr, 0);
        return MOTE_OK;
    });
    return loaded;
}

mote_effect mote_load_effect_from_memory(mote_world* world, const char* text, size_t size, const char* folder) {
    mote_effect loaded = 0;
    call(world, [&] {
        if (text == nullptr) return world->fail(MOTE_BAD_ARGUMENT, "the text is null");
        loaded = load_new(world, {0, "", path_from(folder != nullptr ? folder : "")}, text, size);
        return MOTE_OK;
    });
    return loaded;
}

mote_result mote_reload_effect(mote_world* world, mote_effect effect, const char* text, size_t size) {
    return call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& given) {
        LoadedEffect& loaded = original_of(given);
        if (text == nullptr && loaded.path.empty())
            return world->fail(MOTE_BAD_ARGUMENT, "this effect came from memory, so it needs its new text");
        world->assets.distrust_files();
        world->disband_convoys();
        if (!world->load(loaded, text, size)) return MOTE_BAD_PRESET;
        world->forget_plans();
        world->for_each_actor([&](Actor& actor) {
            if (&original_of(*actor.effect) != &loaded) return;
            // What the game has set on it may take the new version past a limit.
            if (call(world, [&] { actor.effect->replan(actor.instance); }) != MOTE_OK)
                actor.instance.set_plan(actor.effect->plan);
        });
        world->forget_unused_assets();
        return MOTE_OK;
    });
}

mote_result mote_unload_effect(mote_world* world, mote_effect effect) {
    return call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& loaded) { world->unload(loaded); });
}

mote_effect mote_get_variant(mote_world* world, mote_effect effect, const char* name) {
    mote_effect found = 0;
    call_on(world, &mote_world::effects, effect, nullptr,
            [&](LoadedEffect& loaded) { found = variant_of(world, original_of(loaded), name != nullptr ? name : ""); });
    return found;
}

const char* mote_variant_name(mote_world* world, mote_effect effect, size_t index) {
    const char* name = nullptr;
    call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& loaded) {
        const Variants& all = original_of(loaded).plan->source->variants;
        if (index < all.size()) name = all[index].name.c_str();
    });
    return name;
}

mote_result mote_get_effect_info(mote_world* world, mote_effect effect, mote_effect_info* info) {
    const char* problem = unless(info != nullptr, "the place for the result is null");
    return call_on(world, &mote_world::effects, effect, problem, [&](LoadedEffect& loaded) {
        const Effect& preset = *loaded.plan->effect;
        const Bloom bloom = preset.bloom.value_or(Bloom{0});
        *info = {preset.duration,
                 preset.loop,
                 preset.color_space == ColorSpace::Linear,
                 preset.tone_mapping == ToneMapping::Filmic,
                 static_cast<float>(bloom.intensity),
                 static_cast<float>(bloom.threshold)};
    });
}

double mote_pixels_per_meter(mote_world* world, mote_effect effect) {
    double scale = 0;
    call_on(world, &mote_world::effects, effect, nullptr,
            [&](LoadedEffect& loaded) { scale = loaded.plan->effect->pixels_per_meter; });
    return scale;
}

mote_result mote_get_parameter(mote_world* world, mote_effect effect, size_t index, mote_parameter* parameter) {
    const char* problem = unless(parameter != nullptr, "the place for the result is null");
    return call_on(world, &mote_world::effects, effect, problem, [&](LoadedEffect& loaded) {
        const Parameters& all = loaded.plan->effect->parameters;
        if (index >= all.size()) return world->fail(MOTE_BAD_ARGUMENT, "the effect has no such parameter");
        const glm::vec4 value = all[index].value;
        *parameter = {all[index].name.c_str(),
                      components(all[index].quantity),
                      std::ranges::count(loaded.plan->place_parameters, index) > 0,
                      {value.x, value.y, value.z, value.w}};
        return MOTE_OK;
    });
}

mote_result mote_describe_parameter(mote_world* world, mote_effect effect, size_t index,
                                    mote_parameter_description* description) {
    const char* problem = unless(description != nullptr, "the place for the result is null");
    return call_on(world, &mote_world::effects, effect, problem, [&](LoadedEffect& loaded) {
        const Parameters& all = loaded.plan->effect->parameters;
        if (index >= all.size()) return world->fail(MOTE_BAD_ARGUMENT, "the effect has no such parameter");
        const Parameter& own = all[index];
        *description = {own.label.c_str(), own.tip.c_str(), static_cast<float>(own.min.value_or(-forever)),
                        static_cast<float>(own.max.value_or(forever)), loaded.plan->fixed_parameters[index] ? 1 : 0};
        return MOTE_OK;
    });
}

const char* mote_emitter_name(mote_world* world, mote_effect effect, size_t index) {
    const char* name = nullptr;
    call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& loaded) {
        if (index < loaded.plan->all_emitters.size()) name = loaded.plan->all_emitters[index]->emitter->name.c_str();
    });
    return name;
}
