#include "sim/show/scene.h"

#include "sim/show/lights.h"
#include "sim/show/mitre.h"
#include "sim/show/strips.h"
#include "sim/show/viewer.h"

namespace mote {
namespace {

template <class Item>
void grow(Buffer<Item>& buffer, std::size_t size) {
    // Doubling would cost a million-particle effect tens of megabytes that it never uses.
    if (size > buffer.capacity()) buffer.reserve(size + size / 64 + 4 * block_capacity);
    buffer.resize(size);
}

/// `shares` gets each task's first instance, and how many it wrote.
void fill_sprites(Viewer& viewer, Batch& batch, std::vector<std::pair<std::size_t, std::size_t>>& shares) {
    Context& context = viewer.scope().context;
    const bool has_extras = batch.draw()->has_extras;
    const std::size_t value_texels = batch.draw()->value_texels();
    const auto resize = [&](std::size_t size) {
        grow(batch.instances, size);
        if (has_extras) grow(batch.extras, size);
        if (value_texels > 0) grow(batch.values, size * value_texels);
    };
    const auto write = [&](Columns scratch_columns, std::size_t count, std::size_t at) {
        context.kernels.interleave(scratch_columns.from(scratch::packed), count, batch.instances.data() + at);
        if (has_extras)
            context.kernels.interleave(scratch_columns.from(scratch::packed + 8), count, batch.extras.data() + at);
        for (std::size_t row = 0; value_texels > 0 && row < count; ++row)
            copy_values(scratch_columns, row, std::span(batch.values).subspan((at + row) * value_texels, value_texels));
    };

    std::size_t end = batch.instances.size();
    viewer.for_each_run([&](std::span<const Block> blocks) {
        shares.resize(task_count(blocks.size()));
        std::size_t room = end;
        for (std::size_t task = 0; task < shares.size(); ++task) {
            shares[task] = {room, 0};
            for (const Block& block : blocks_of_task(blocks, task)) room += block.count;
        }
        resize(room);
        context.spread(shares.size(), [&](std::size_t task, Workspace& workspace) {
            auto [first, count] = shares[task];
            for (const Block& stored : blocks_of_task(blocks, task)) {
                const std::size_t shown = viewer.show(workspace, stored).count;
                write(workspace.scratch(), shown, first + count);
                count += shown;
            }
            shares[task].second = count;
        });
        for (const auto& [first, count] : shares) {
            for (std::size_t gap = end; gap < first; ++gap) {
                batch.instances[gap] = {};
                if (has_extras) batch.extras[gap] = {};
                std::ranges::fill(std::span(batch.values).subspan(gap * value_texels, value_texels), glm::vec4(0));
            }
            end = first + count;
            batch.alive += count;
        }
    });
    viewer.show_newborns([&](const Block& block, Columns scratch_columns) {
        resize(end + block.count);
        write(scratch_columns, block.count, end);
        end += block.count;
        batch.alive += block.count;
    });
    resize(end);
}

}  // namespace

Batch& Scene::next_batch(const Instance& instance, std::size_t emitter, bool strip) {
    if (used_ == batches_.size()) batches_.emplace_back(allocator_);
    Batch& batch = batches_[used_++];
    batch.plan = instance.state().plan;
    batch.emitter = emitter;
    batch.strip = strip;
    batch.alive = 0;
    batch.reach = 0;
    batch.instances.clear();
    batch.extras.clear();
    batch.vertices.clear();
    batch.values.clear();
    batch.lights.clear();
    if (batch.draw()->is_lit) batch.lights = lights_;
    return batch;
}

void Scene::fill(const Instance& instance, const Span& span, Batch& batch) {
    const EmitterPlan& plan = instance.plan().emitters[batch.emitter];
    Viewer viewer(instance, batch.emitter, span, batch.strip ? plan.look : plan.pack);
    batch.turn = viewer.scope().placement.at_end().turn;
    batch.reach =
        std::max(batch.reach, plan.reach_with(instance.plan().effect->parameters, instance.state().inputs.parameters));
    batch.strip ? fill_strips(viewer, batch) : fill_sprites(viewer, batch, task_shares_);
}

void Scene::add(const Instance& instance, std::optional<std::size_t> only) {
    const DefaultFloatMode mode;
    lights_.clear();
    if (instance.plan().takes_light || (keeps_lights && instance.plan().gives_light)) {
        add_preset_lights(instance, lights_);
        add_particle_lights(instance, lights_);
    }
    const Span span = span_ahead(instance);
    for (const std::size_t index : instance.plan().draw_order) {
        const Emitter& emitter = *instance.plan().emitters[index].emitter;
        if (only.value_or(index) != index) continue;
        if (emitter.trail) fill(instance, span, next_batch(instance, index, true));
        if (emitter.render.draw != Draw::None) fill(instance, span, next_batch(instance, index, false));
    }
}

void Scene::add_to(std::size_t first, const Instance& instance) {
    const DefaultFloatMode mode;
    const Span span = span_ahead(instance);
    for (const Emitter& emitter : instance.plan().effect->emitters) {
        if (emitter.trail) fill(instance, span, batches_[first++]);
        if (emitter.render.draw != Draw::None) fill(instance, span, batches_[first++]);
    }
}

void Scene::merge(std::size_t from, std::size_t first) {
    const auto append = [](auto& to, const auto& more) { to.insert(to.end(), more.begin(), more.end()); };
    for (const Batch& batch : batches().subspan(from)) {
        Batch& into = batches_[first++];
        into.alive += batch.alive;
        append(into.instances, batch.instances);
        append(into.extras, batch.extras);
        append(into.vertices, batch.vertices);
        append(into.values, batch.values);
        into.reach = std::max(into.reach, batch.reach);
    }
    used_ = from;
}

void Scene::put_opaque_first() {
    const auto is_opaque = [](const Batch& batch) { return batch.draw()->blend == Blend::Opaque; };
    if (std::ranges::is_partitioned(batches(), is_opaque)) return;
    // By hand, since std::stable_partition allocates.
    auto next = batches_.begin();
    for (Batch& batch : std::span(batches_).first(used_)) {
        if (!is_opaque(batch)) {
            set_aside_.push_back(std::move(batch));
        } else if (&*next++ != &batch) {
            next[-1] = std::move(batch);
        }
    }
    std::ranges::move(set_aside_, next);
    set_aside_.clear();
}

void add_bounds(const Batch& batch, Bounds& bounds, Scene::Roll roll) {
    const Emitter& emitter = *batch.source().emitter;
    const Render& render = emitter.render;
    const auto sink =
        static_cast<float>(emitter.collision && render.facing == Facing::Surface ? emitter.collision->radius : 0);
    for (const SpriteInstance& sprite : batch.instances) {
        const bool by_longest_side = render.draw == Draw::Mesh || (roll == Scene::Roll::None && sprite.angle == 0 &&
                                                                   render.facing == Facing::Camera);
        const float side =
            by_longest_side ? std::max(std::abs(sprite.size.x), std::abs(sprite.size.y)) : glm::length(sprite.size);
        if (sprite.color.a > 0 && side > 0) bounds.add(sprite.position, side * batch.reach + sink);
    }
    for (const StripVertex& vertex : batch.vertices) bounds.add(vertex.position, widest_reach(vertex));
}

Bounds Scene::bounds(std::size_t first, Roll roll) const {
    Bounds bounds;
    for (const Batch& batch : batches().subspan(first)) add_bounds(batch, bounds, roll);
    return bounds;
}

}  // namespace mote
