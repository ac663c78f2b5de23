// Draws, their descriptions and their resources.
#include "runtime/calls.h"

using namespace mote;

static_assert(MOTE_DATA_WIDTH == data_width);

namespace {

struct OpenResource : mote_resource {
    ResourceContent content;
};

const char* check_target(const mote_target* target) {
    return unless(target != nullptr && within(target->language, MOTE_GLSL_330, MOTE_GODOT_CANVAS),
                  "the target is null, or its language is unknown");
}

}  // namespace

const mote_draw* mote_get_draws(mote_world* world, const mote_target* target, size_t* count) {
    std::span<mote_draw> draws;
    const mote_result result = call(world, [&] {
        if (const char* problem = check_target(target)) return world->fail(MOTE_BAD_ARGUMENT, problem);
        Showing& showing = world->showing;
        if (showing.batches.empty()) return MOTE_OK;
        draws = showing.draws.fill(showing.scene.batches(), showing.view, showing.culling_view.has_value(), *target,
                                   world->lights);
        if (showing.owners.empty()) return MOTE_OK;
        for (mote_draw& draw : draws) draw.instance = showing.handles[showing.owners[draw.batch]];
        return MOTE_OK;
    });
    if (count != nullptr) *count = draws.size();
    static constexpr mote_draw none{};
    return result != MOTE_OK ? nullptr : draws.empty() ? &none : draws.data();
}

const mote_draw_description* mote_get_description(mote_world* world, mote_effect effect, const mote_target* target,
                                                  size_t index) {
    const mote_draw_description* found = nullptr;
    call_on(world, &mote_world::effects, effect, check_target(target), [&](LoadedEffect& loaded) {
        for (const EmitterPlan* emitter : loaded.plan->all_emitters) {
            for (const auto& draw : {emitter->trail_draw, emitter->particle_draw}) {
                for (int outlined = 0; draw && outlined < (target->height > 0 ? 2 : 1); ++outlined) {
                    found = world->showing.draws.describe(draw, *target, outlined == 1);
                    if (found != nullptr && index-- == 0) return;
                }
            }
        }
        found = nullptr;
    });
    return found;
}

const mote_resource* mote_open_resource(uint64_t number, int32_t largest_side) try {
    const DefaultFloatMode mode;
    const std::shared_ptr<const Resource> resource = find_resource(number);
    if (!resource || largest_side < MOTE_DATA_WIDTH) return nullptr;
    auto open = std::make_unique<OpenResource>(OpenResource{{}, resource->content(largest_side)});
    const ResourceContent& content = open->content;
    const auto when = [](bool holds, std::uint32_t flag) { return holds ? flag : 0; };
    static_cast<mote_resource&>(*open) = {static_cast<mote_resource_kind>(content.kind),
                                          when(content.nearest, MOTE_SAMPLE_NEAREST) |
                                              when(content.repeats, MOTE_SAMPLE_REPEAT) |
                                              when(content.mipmaps, MOTE_SAMPLE_MIPMAPS),
                                          content.width, content.height, content.words.data()};
    return open.release();
} catch (const std::bad_alloc&) {
    return nullptr;
}

void mote_close_resource(const mote_resource* resource) {
    delete static_cast<const OpenResource*>(resource);
}

int32_t mote_resource_exists(uint64_t number) {
    return find_resource(number) ? 1 : 0;
}
