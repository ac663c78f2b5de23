#include "sim/show/scene.h"

#include "sim/show/family.h"
#include "sim/show/mitre.h"

namespace mote {
namespace {

constexpr std::size_t batches_in_a_task = 4;

/// `Sort::NewestOnTop` is the order that they have already.
Sort order_for(const Batch& batch, const std::optional<glm::vec3>& forward) {
    const Render& render = batch.source().emitter->render;
    return forward && !batch.strip && covers(render.blend) ? render.sort : Sort::NewestOnTop;
}

void point_at(Batch& batch, const Items& items, std::size_t count) {
    const auto some = [](const auto* first, std::size_t size) { return std::span(first, first != nullptr ? size : 0); };
    batch.instances = some(items.instances, count);
    batch.extras = some(items.extras, count);
    batch.vertices = some(items.vertices, count);
    batch.values = some(items.values, count * items.value_texels);
}

}  // namespace

void Scene::show(const Instance& instance, const std::vector<bool>& only) {
    family_.clear();
    add_family({&instance}, family_);
    begin(family_, {.all_lights = true});
    const std::vector<const EmitterPlan*>& all = instance.plan().all_emitters;
    for (const bool opaque : {true, false}) {
        for_each_drawn_run(family_, 0, [&](std::size_t place, std::size_t first, std::size_t end) {
            const Instance& member = *family_[place].instance;
            for (std::size_t slot = first; slot < end; ++slot) {
                const EmitterPlan& emitter = member.plan().emitters[member.plan().draw_order[slot].emitter];
                if ((emitter.emitter->render.blend == Blend::Opaque) != opaque ||
                    (place > 0 && pieces_.of(place)[slot].count() == 0))
                    continue;
                if (only.empty() || only[static_cast<std::size_t>(std::ranges::find(all, &emitter) - all.begin())])
                    open(member, place, slot);
            }
        });
    }
    compose(std::nullopt);
}

const Pieces& Scene::begin(std::span<const Whereabouts> instances, const Pieces::Wishes& wishes) {
    const DefaultFloatMode mode;
    drafts_.clear();
    context_ = instances.empty() ? nullptr : &instances[0].instance->context();
    pieces_.make(instances, wishes);
    make_room(next_piece_, pieces_.all().size());
    next_piece_.resize(pieces_.all().size());
    return pieces_;
}

std::size_t Scene::open(const Instance& instance, std::size_t place, std::size_t slot) {
    const std::size_t index = drafts_.size();
    const auto piece = static_cast<std::uint32_t>(pieces_.first_of(place) + slot);
    if (index == batches_.size()) batches_.emplace_back();
    drafts_.push_back({piece, piece, pieces_.all()[piece].streams});
    Batch& batch = batches_[index];
    batch.plan = instance.state().plan;
    batch.emitter = instance.plan().draw_order[slot].emitter;
    batch.strip = instance.plan().draw_order[slot].strip;
    batch.turn = pieces_.turn(piece, batch.source());
    drafts_.back().value_texels = batch.draw()->value_texels();
    batch.lights = batch.draw()->is_lit ? pieces_.lights_of(place) : std::span<const Light>();
    batch.sample = pieces_.of(place);
    join(index, piece);
    return index;
}

void Scene::compose(const std::optional<glm::vec3>& forward) {
    if (drafts_.empty()) return;
    composed_.clear();
    places_.assign(drafts_.size(), {});
    std::size_t copied = 0;
    for (std::size_t i = 0; i < drafts_.size(); ++i) {
        const std::uint32_t count = drafts_[i].stretch.count;
        if (drafts_[i].in_one_place && (count < 2 || order_for(batches_[i], forward) == Sort::NewestOnTop)) continue;
        places_[i] = composed_.end_for(*batches_[i].draw());
        places_[i].count = count;
        composed_.end_with(*batches_[i].draw(), places_[i]);
        copied += count;
    }
    while (sorters_.size() < context_->workspaces().size()) sorters_.emplace_back(allocator_);
    const std::size_t each = copied > blocks_in_a_task * block_capacity ? batches_in_a_task : drafts_.size();
    context_->spread(context_->workspace(), (drafts_.size() + each - 1) / each,
                     [&](std::size_t task, Workspace& workspace) {
                         for (std::size_t i = task * each; i < std::min((task + 1) * each, drafts_.size()); ++i)
                             fill(i, forward, sorters_[workspace.index]);
                     });
}

// A batch's pieces lie far apart.
void Scene::prefetch_after(std::uint32_t place) const {
    const std::uint32_t next = next_piece_[place];
    if (next == no_piece) return;
    if (const std::uint32_t later = next_piece_[next]; later != no_piece) prefetch_line(&pieces_.all()[later]);
    const Piece& piece = pieces_.all()[next];
    const Items items = piece.items_from(0);
    const std::size_t count = std::min<std::size_t>(piece.count(), 32);
    prefetch_items(items.instances, count);
    prefetch_items(items.extras, count);
}

void Scene::concatenate(std::uint32_t first, std::uint32_t end, Items to) const {
    const DrawPlan& draw = *pieces_.all()[first].draw;
    Streams* streams = nullptr;
    Stretch run;
    const auto copy_run = [&] {
        if (run.count > 0) streams->items(draw, run).copy_to(to, run.count);
        to = to.after(run.count);
    };
    for (std::uint32_t place = first; place != end; place = next_piece_[place]) {
        const Piece& piece = pieces_.all()[place];
        for (const Stretch& stretch : piece.stretches) {
            if (stretch.count == 0) continue;
            if (piece.streams == streams && stretch.follows(run, to.value_texels)) {
                run.count += stretch.count;
                continue;
            }
            prefetch_after(place);
            copy_run();
            streams = piece.streams;
            run = stretch;
        }
    }
    copy_run();
}

void Scene::fill(std::size_t index, const std::optional<glm::vec3>& forward, Sorter& sorter) {
    Batch& batch = batches_[index];
    const Draft& draft = drafts_[index];
    const DrawPlan& draw = *batch.draw();
    batch.alive = draft.alive;
    batch.reach = draft.reach;
    const bool copies = places_[index].count > 0;
    Items to = copies ? composed_.items(draw, places_[index]) : draft.streams->items(draw, draft.stretch);
    point_at(batch, to, draft.stretch.count);
    const Sort order = order_for(batch, forward);
    if (copies && order == Sort::NewestOnTop) concatenate(draft.first_piece, no_piece, to);
    if (batch.strip && forward) mitre_corners({to.vertices, draft.stretch.count}, *forward);
    if (!copies || !forward || order == Sort::NewestOnTop) return;

    for (std::uint32_t place = draft.first_piece; place != no_piece;) {
        const Piece& piece = pieces_.all()[place];
        const std::uint32_t end = draft.mingles ? no_piece : next_piece_[place];
        const std::size_t count = draft.mingles ? draft.stretch.count : piece.count();
        prefetch_after(place);
        Items from = piece.items_from(0);
        if (!draft.in_one_place && (draft.mingles || (piece.stretches[0].count > 0 && piece.stretches[1].count > 0))) {
            const Stretch joined{.count = static_cast<std::uint32_t>(count)};
            sorter.joined.end_with(draw, joined);
            concatenate(place, end, from = sorter.joined.items(draw, joined));
        }
        order == Sort::OldestOnTop ? Sorter::reverse(from, count, to)
                                   : sorter.far_to_near(context_->kernels, *forward, from, count, to);
        to = to.after(count);
        place = end;
    }
}

Bounds Scene::bounds(Roll roll) const {
    Bounds bounds;
    for (const Batch& batch : batches()) add_bounds(batch, bounds, roll);
    return bounds;
}

}  // namespace mote
