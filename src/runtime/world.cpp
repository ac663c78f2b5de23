#include "runtime/world.h"

#include "asset/pack/pack.h"
#include "effect/preset.h"
#include "effect/text.h"
#include "runtime/calls.h"

using namespace mote;

namespace {

Threads threads_of(const mote_world_def& def) {
    if (def.parallel_for == nullptr) return {};
    return {def.thread_count, [def](int count, const std::function<void(int)>& job) {
                // An exception must not cross the game's own code.
                struct Work {
                    const std::function<void(int)>& job;
                    std::atomic<bool> failed = false;
                } work{job};
                const auto run = [](void* data, std::int32_t index) {
                    Work& own = *static_cast<Work*>(data);
                    try {
                        own.job(index);
                    } catch (const std::bad_alloc&) {
                        own.failed = true;
                    }
                };
                def.parallel_for(def.user, count, run, &work);
                if (work.failed) throw std::bad_alloc();
            }};
}

Files files_of(const mote_world_def& def, mote_folder_lister lister) {
    Files files;
    const auto spelt = [](const Path& path) { return text_of(path.lexically_normal()); };
    if (def.read_file != nullptr) {
        files.read = [=](const Path& path) -> Result<std::string> {
            std::size_t size = 0;
            const void* bytes = def.read_file(def.user, spelt(path).c_str(), &size);
            if (bytes == nullptr) return failure("the game has no such file");
            if (size > largest_file_bytes) return failure("larger than the limit for a file");
            return std::string(static_cast<const char*>(bytes), size);
        };
    }
    files.lists_all = def.read_file == nullptr || lister != nullptr;
    if (lister == nullptr) return files;
    files.list = [=](const Path& path) {
        constexpr std::size_t most_names = 1 << 20;
        std::string folder = spelt(path / "");
        if (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
        if (folder == ".") folder.clear();
        std::vector<std::string> names;
        for (const char* name = nullptr;
             names.size() < most_names && (name = lister(def.user, folder.c_str(), names.size())) != nullptr;)
            names.emplace_back(name);
        std::ranges::sort(names, natural_less);
        return names;
    };
    return files;
}

/// Threads take turns at the game's callbacks, which then need no lock of their own.
Allocator allocator_of(const mote_world_def& def, mote_world* world) {
    if (def.allocate == nullptr) return {};
    return {[](void* user, std::size_t bytes, std::size_t alignment) {
                auto& own = *static_cast<mote_world*>(user);
                const std::lock_guard lock(own.allocator_mutex);
                return own.callbacks.allocate(own.callbacks.user, bytes, alignment);
            },
            [](void* user, void* memory, std::size_t bytes) {
                auto& own = *static_cast<mote_world*>(user);
                const std::lock_guard lock(own.allocator_mutex);
                own.callbacks.release(own.callbacks.user, memory, bytes);
            },
            world};
}

}  // namespace

mote_world::mote_world(const mote_world_def& def)
    : callbacks(def),
      allocator(allocator_of(def, this)),
      context(threads_of(def), *available_kernels().front(), allocator),
      files(files_of(def, nullptr)),
      assets(files),
      showing(allocator),
      measured(allocator) {
    if (def.trace == nullptr) return;
    static_assert(sizeof(Ray) == sizeof(mote_ray) && sizeof(RayHit) == sizeof(mote_hit));
    context.trace = [def](std::optional<void*> tracer, std::span<const Ray> rays, std::span<RayHit> hits) {
        def.trace(tracer.value_or(def.user), reinterpret_cast<const mote_ray*>(rays.data()),
                  reinterpret_cast<mote_hit*>(hits.data()), rays.size());
    };
}

void mote_world::set_lister(mote_folder_lister lister) {
    files = files_of(callbacks, lister);
    assets = AssetCache(files);
}

void mote_world::shift_origin(const glm::dvec3& new_origin) {
    for_each_actor([&](Actor& actor) { actor.instance.shift_origin(new_origin); });
    for (Light& light : lights ? std::span(*lights) : std::span<Light>()) {
        if (light.kind == Light::Kind::Point) light.vector = glm::dvec3(light.vector) - new_origin;
    }
    if (viewer) viewer->view[3] = glm::dmat4(viewer->view) * glm::dvec4(new_origin, 1);
}

void mote_world::disband_convoys() {
    glance_at_actors([this](Actor& actor) { roster.wake(actor); });
    effects.for_each([](LoadedEffect& effect) { effect.fleet = {}; });
}

void mote_world::forget_plans() {
    events.clear();
    showing.batches.clear();
    showing.scene = Scene(allocator);
    measured = Scene(allocator);
}

Actor& mote_world::spawn(LoadedEffect& effect, const mote_spawn_def& def) {
    if (effect.spare.empty()) effect.spare.push_back(std::make_unique<Actor>(Actor{{}, {context, effect.plan}}));
    Actor& actor = *effect.spare.back();
    roster.make_room();
    std::unique_ptr<Actor> taken = std::move(effect.spare.back());
    effect.spare.pop_back();
    static_cast<Direction&>(actor) = {.handle = actors.add(std::move(taken)), .def = def, .effect = &effect};
    roster.add(actor);

    Instance& instance = actor.instance;
    instance.keep_events(true);
    instance.teleport(pose_of(def.pose));
    Inputs& inputs = instance.inputs();
    if ((def.flags & MOTE_OWN_SEED) != 0) inputs.seed = def.seed;
    inputs.mirror = mirror_of(def.flags);
    inputs.scale = def.scale;
    inputs.gravity = gravity.value_or(inputs.gravity);
    inputs.wind = wind;
    inputs.quality = budget.quality;
    return actor;
}

void mote_world::kill(Actor& actor) {
    roster.remove(actor);
    std::unique_ptr<Actor> gone = actors.remove(actor.handle);
    if (actor.instance.state().plan != actor.effect->plan) return;
    actor.instance.renew();
    actor.effect->spare.push_back(std::move(gone));
}

std::size_t mote_world::bytes() const {
    const auto of = [](const Actor& actor) {
        return sizeof actor + actor.instance.state().emitters.size() * sizeof(EmitterState);
    };
    std::size_t sum = context.store.bytes() + showing.scene.bytes() + showing.draws.bytes() + measured.bytes();
    glance_at_actors([&](const Actor& actor) { sum += of(actor); });
    effects.for_each([&](const LoadedEffect& effect) {
        sum += effect.fleet.bytes();
        for (const std::unique_ptr<Actor>& actor : effect.spare) sum += of(*actor);
    });
    return sum;
}

void mote_world::trim() {
    disband_convoys();
    effects.for_each([](LoadedEffect& effect) {
        effect.spare = std::vector<std::unique_ptr<Actor>>();
        effect.other_plans.clear();
    });
    glance_at_actors([](Actor& actor) { actor.instance.trim(); });
    showing.trim(allocator);
    measured = Scene(allocator);
    troops = {};
    context.trim();
    forget_unused_assets();
}
