// Worlds and effects.
#include "runtime/calls.h"

using namespace mote;

namespace {

mote_effect load_new(mote_world* world, LoadedEffect described, const char* text, std::size_t size) {
    auto effect = std::make_unique<LoadedEffect>(std::move(described));
    if (!world->load(*effect, text, size)) {
        world->forget_unused_assets();
        return 0;
    }
    LoadedEffect& kept = *effect;
    return kept.handle = world->effects.add(std::move(effect));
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
    return call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& loaded) {
        if (text == nullptr && loaded.path.empty())
            return world->fail(MOTE_BAD_ARGUMENT, "this effect came from memory, so it needs its new text");
        world->assets.distrust_files();
        world->disband_convoys();
        if (!world->load(loaded, text, size)) return MOTE_BAD_PRESET;
        world->forget_plans();
        world->for_each_actor([&](Actor& actor) {
            if (actor.effect == &loaded)
                actor.instance.set_plan(loaded.plan_for(actor.instance.plan().options.given_looks));
        });
        world->forget_unused_assets();
        return MOTE_OK;
    });
}

mote_result mote_unload_effect(mote_world* world, mote_effect effect) {
    return call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& loaded) {
        world->for_each_actor([&](Actor& actor) {
            if (actor.effect == &loaded) world->kill(actor);
        });
        world->forget_plans();
        world->effects.remove(effect);
        world->forget_unused_assets();
        world->assets.distrust_files();
    });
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

const char* mote_emitter_name(mote_world* world, mote_effect effect, size_t index) {
    const char* name = nullptr;
    call_on(world, &mote_world::effects, effect, nullptr, [&](LoadedEffect& loaded) {
        if (index < loaded.plan->emitters.size()) name = loaded.plan->emitters[index].emitter->name.c_str();
    });
    return name;
}
