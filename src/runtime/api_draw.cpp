// Batches, their textures and plain vertices.
#include <algorithm>

#include "runtime/calls.h"
#include "sim/show/family.h"

using namespace mote;

static_assert(sizeof(mote_sprite) == sizeof(SpriteInstance) && sizeof(mote_sprite_extra) == sizeof(SpriteExtra));
static_assert(sizeof(mote_strip_vertex) == sizeof(StripVertex) && sizeof(mote_vertex) == sizeof(PlainVertex));

namespace {

mote_batch describe_batch(const Batch& batch, std::uint64_t texture) {
    constexpr std::array blends = {MOTE_BLEND_ALPHA,    MOTE_BLEND_ADDITIVE, MOTE_BLEND_ALPHA,
                                   MOTE_BLEND_MULTIPLY, MOTE_BLEND_SCREEN,   MOTE_BLEND_ALPHA};
    const DrawPlan& draw = *batch.draw();
    mote_batch described{
        .kind = static_cast<mote_batch_kind>(draw.geometry),
        .blend = blends[static_cast<std::size_t>(draw.blend)],
        .facing = static_cast<mote_facing>(draw.facing),
        .nearest = draw.nearest,
        .effect = batch.plan->options.owner,
        .emitter = batch.source().emitter->name.c_str(),
        .texture = texture,
        .count = batch.count(),
        .sprites = batch.strip ? nullptr : reinterpret_cast<const mote_sprite*>(batch.instances.data()),
        .extras = batch.extras.empty() ? nullptr : reinterpret_cast<const mote_sprite_extra*>(batch.extras.data()),
        .strip = batch.strip ? reinterpret_cast<const mote_strip_vertex*>(batch.vertices.data()) : nullptr,
        .turn = {},
        .axis = to_c(draw.axis),
        .pivot = {draw.pivot.x, draw.pivot.y},
        .intensity = draw.intensity};
    std::memcpy(described.turn, &batch.turn[0].x, sizeof described.turn);
    return described;
}

/// Fills the batches of the instances that `choose` lists.
template <class Choose>
const mote_batch* fill_chosen(mote_world* world, const mote_camera* camera, bool apart, size_t* count,
                              const Choose& choose) {
    const mote_result result = call(world, [&] {
        Showing& showing = world->showing;
        showing.batches.clear();
        showing.handles.clear();
        showing.instances.clear();

        showing.owners.clear();
        if (camera != nullptr && !all_within(camera)) return world->fail(MOTE_BAD_ARGUMENT, "the camera is not finite");
        showing.view = camera != nullptr ? view_of(*camera) : View{};
        showing.culling_view = camera != nullptr && !apart ? std::optional(showing.view) : std::nullopt;
        choose(showing);
        apart ? Crowd::fill_apart(showing.scene, showing.instances, showing.view.forward(), showing.owners)
              : showing.crowd.fill(showing.scene, showing.instances, showing.culling_view);
        for (const Batch& batch : showing.scene.batches())
            showing.batches.push_back(describe_batch(batch, world->textures.number(*batch.draw())));
        return MOTE_OK;
    });
    if (count != nullptr) *count = result == MOTE_OK ? world->showing.batches.size() : 0;
    static constexpr mote_batch none{};
    return result != MOTE_OK ? nullptr : world->showing.batches.empty() ? &none : world->showing.batches.data();
}

template <class Body>
mote_result on_batch(mote_world* world, std::size_t index, const void* result, const Body& body) {
    return call(world, [&] {
        if (result == nullptr) return world->fail(MOTE_BAD_ARGUMENT, "the place for the result is null");
        if (index >= world->showing.batches.size()) return world->fail(MOTE_BAD_ARGUMENT, "there is no such batch");
        body(world->showing.scene.batches()[index]);
        return MOTE_OK;
    });
}

}  // namespace

const mote_batch* mote_fill_batches(mote_world* world, const mote_camera* camera, size_t* count) {
    return fill_chosen(world, camera, false, count, [world](Showing& showing) {
        for (const Roster::Entry& entry : world->roster.all()) {
            if (entry.actor != nullptr && !(entry.may_be_culled && entry.actor->culled))
                add_family(entry.whereabouts(), showing.instances);
        }
    });
}

const mote_batch* mote_fill_batches_of(mote_world* world, const mote_camera* camera, const mote_instance* instances,
                                       size_t instance_count, uint32_t flags, size_t* count) {
    return fill_chosen(world, camera, (flags & MOTE_APART) != 0, count, [&](Showing& showing) {
        for (const mote_instance handle : std::span(instances, instances != nullptr ? instance_count : 0)) {
            const Actor* actor = world->actors.find(handle);
            if (actor == nullptr || actor->culled) continue;
            add_family({&actor->instance, actor->convoy, actor->seat}, showing.instances);
            showing.handles.push_back(handle);
        }
    });
}

mote_result mote_get_batch_bounds(mote_world* world, size_t batch, mote_vec3* low, mote_vec3* high) {
    return on_batch(world, batch, high != nullptr ? low : nullptr, [&](const Batch& source) {
        Bounds bounds;
        add_bounds(source, bounds);
        *low = to_c(bounds.low);
        *high = to_c(bounds.high);
    });
}

mote_result mote_get_texture(mote_world* world, size_t batch, mote_texture* texture) {
    return on_batch(world, batch, texture, [&](const Batch& source) {
        const TextureBook::Page& page = world->textures.page(*source.draw());
        const Image& image = page.grid.image;
        *texture = {image.width,        image.height,      &image.pixels[0].r, source.draw()->repeats,
                    page.frames.size(), page.frames.data()};
    });
}

int32_t mote_texture_exists(mote_world* world, uint64_t texture) {
    return world != nullptr && world->textures.has(texture) ? 1 : 0;
}

const mote_vertex* mote_get_vertices(mote_world* world, size_t batch, size_t* count) {
    std::span<const PlainVertex> vertices;
    on_batch(world, batch, count, [&](const Batch& source) {
        Showing& showing = world->showing;
        vertices = showing.triangles.fill(source, showing.view, world->textures.page(*source.draw()).grid);
    });
    if (count != nullptr) *count = vertices.size();
    return reinterpret_cast<const mote_vertex*>(vertices.data());
}
