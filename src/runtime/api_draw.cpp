// Batches, their textures and plain vertices.
#include <algorithm>
#include "runtime/calls.h"

using namespace mote;

static_assert(sizeof(mote_sprite) == sizeof(SpriteInstance) && sizeof(mote_sprite_extra) == sizeof(SpriteExtra));
static_assert(sizeof(mote_strip_vertex) == sizeof(StripVertex) && sizeof(mote_vertex) == sizeof(PlainVertex));

namespace {

mote_batch describe_batch(const Batch& batch, mote_effect effect, std::uint64_t texture) {
    constexpr std::array blends = {MOTE_BLEND_ALPHA, MOTE_BLEND_ADDITIVE, MOTE_BLEND_ALPHA, MOTE_BLEND_MULTIPLY,
                                   MOTE_BLEND_SCREEN};
    const Emitter& emitter = *batch.source().emitter;
    const Render& render = emitter.render;
    mote_batch described{
        .kind = batch.strip                 ? MOTE_STRIP
                : render.draw == Draw::Mesh ? MOTE_MESHES
                                            : MOTE_SPRITES,
        .blend = blends[static_cast<std::size_t>(render.blend)],
        .facing = static_cast<mote_facing>(render.facing),
        .nearest = !batch.strip && emitter.texture.filter == Filter::Nearest,
        .effect = effect,
        .emitter = emitter.name.c_str(),
        .texture = texture,
        .count = batch.strip ? batch.vertices.size() : batch.instances.size(),
        .sprites = batch.strip ? nullptr : reinterpret_cast<const mote_sprite*>(batch.instances.data()),
        .extras = batch.extras.empty() ? nullptr : reinterpret_cast<const mote_sprite_extra*>(batch.extras.data()),
        .strip = batch.strip ? reinterpret_cast<const mote_strip_vertex*>(batch.vertices.data()) : nullptr,
        .turn = {},
        .axis = to_c(glm::normalize(render.axis)),
        .pivot = {static_cast<float>(render.pivot.x), static_cast<float>(render.pivot.y)},
        .intensity = static_cast<float>(emitter.material.intensity)};
    std::memcpy(described.turn, &batch.turn[0].x, sizeof described.turn);
    return described;
}

void fill_batches(mote_world& world, const std::optional<View>& view) {
    world.shown.clear();
    world.shown_effects.clear();
    world.for_each_actor([&world](const Actor& actor) {
        if (actor.culled) return;
        world.shown.push_back(&actor.instance);
        const std::pair owner(actor.instance.plan().effect.get(), actor.effect->handle);
        if (std::ranges::find(world.shown_effects, owner) == world.shown_effects.end())
            world.shown_effects.push_back(owner);
    });
    world.view = view.value_or(View{});
    world.crowd.fill(world.scene, world.shown, view);
    for (const Batch& batch : world.scene.batches()) {
        if (batch.instances.empty() && batch.vertices.empty()) continue;
        const auto owner = std::ranges::find(world.shown_effects, batch.plan->effect.get(),
                                             &std::pair<const Effect*, mote_effect>::first);
        world.batch_sources.push_back(&batch);
        world.batches.push_back(describe_batch(batch, owner->second, world.textures.number(batch)));
    }
}

template <class Body>
mote_result on_batch(mote_world* world, std::size_t index, const void* result, const Body& body) {
    return call(world, [&] {
        if (result == nullptr) return world->fail(MOTE_BAD_ARGUMENT, "the place for the result is null");
        if (index >= world->batches.size()) return world->fail(MOTE_BAD_ARGUMENT, "there is no such batch");
        return body(*world->batch_sources[index]), MOTE_OK;
    });
}

}  // namespace

const mote_batch* mote_fill_batches(mote_world* world, const mote_camera* camera, size_t* count) {
    const mote_result result = call(world, [&] {
        world->batches.clear();
        world->batch_sources.clear();
        if (camera != nullptr && !all_within(camera)) return world->fail(MOTE_BAD_ARGUMENT, "the camera is not finite");
        return fill_batches(*world, camera != nullptr ? std::optional(view_of(*camera)) : std::nullopt), MOTE_OK;
    });
    if (count != nullptr) *count = result == MOTE_OK ? world->batches.size() : 0;
    return result == MOTE_OK ? world->batches.data() : nullptr;
}

mote_result mote_get_texture(mote_world* world, size_t batch, mote_texture* texture) {
    return on_batch(world, batch, texture, [&](const Batch& source) {
        const TextureBook::Page& page = world->textures.page(source);
        const Image& image = page.grid.image;
        *texture = {image.width,      image.height,       &image.pixels[0].r,
                    source.repeats(), page.frames.size(), page.frames.data()};
    });
}

const mote_vertex* mote_get_vertices(mote_world* world, size_t batch, size_t* count) {
    const mote_result result = on_batch(world, batch, count, [&](const Batch& source) {
        fill_triangles(source, world->view, world->textures.page(source).grid, world->vertices);
    });
    if (count != nullptr) *count = result == MOTE_OK ? world->vertices.size() : 0;
    return result == MOTE_OK ? reinterpret_cast<const mote_vertex*>(world->vertices.data()) : nullptr;
}
