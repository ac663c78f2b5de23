// Pieces are taken in the order that drawing each instance alone would have. Each goes into the earliest batch of its
// kind that is not before any batch which already draws where it does, or else into a new one at the end.
#include "sim/show/crowd.h"
#include "effect/sorting.h"
#include "sim/show/family.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <numeric>

namespace mote {
namespace {

/// A view along -z that just holds all the boxes.
View view_around(std::span<const Bounds> boxes) {
    Bounds all;
    for (const Bounds& box : boxes) {
        if (box.empty()) continue;
        all.add(box.low);
        all.add(box.high);
    }
    const glm::vec3 size = glm::max(all.high - all.low, 1e-3F);
    const glm::vec3 middle = (all.low + all.high) / 2.0F;
    return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -middle.x, -middle.y, 0, 1},
            glm::ortho(-size.x / 2, size.x / 2, -size.y / 2, size.y / 2)};
}

bool carries_light(const Plan& plan) {
    return plan.gives_light || plan.is_nested ||
           std::ranges::any_of(plan.effect->world.lights,
                               [](const PresetLight& light) { return std::holds_alternative<PointLight>(light); });
}

}  // namespace

void Crowd::add_kinds(const Plan& plan) {
    for (const DrawnPart& part : plan.draw_order) {
        const DrawPlan& draw = plan.draw_of(part);
        const Render& render = plan.emitters[part.emitter].emitter->render;
        if (kinds_used_ == kinds_.size()) kinds_.emplace_back();
        Kind& kind = kinds_[kinds_used_++];
        kind.opaque = render.blend == Blend::Opaque;
        kind.bends = draw.distorts || draw.refracts;
        kind.only_adds = render.blend == Blend::Additive && !kind.bends;
        kind.turns = render.facing == Facing::Fixed || render.facing == Facing::Axis;
        kind.alone = draw.is_lit && carries_light(plan);
        kind.mingles = plan.draw_order.size() == 1 && !plan.is_nested && plan.nested.empty() &&
                       render.sort != Sort::OldestOnTop && !kind.bends && !kind.alone;
        kind.batches.clear();
    }
}

std::span<Crowd::Kind> Crowd::kinds_of(const Plan& plan) {
    // Plans of one effect have the same draws, unless one is graded.
    const std::pair<const void*, std::size_t> wanted(
        plan.options.graded ? static_cast<const void*>(&plan) : plan.effect.get(), 0);
    auto found = std::ranges::lower_bound(first_kinds_, wanted);
    if (found == first_kinds_.end() || found->first != wanted.first) {
        found = first_kinds_.emplace(found, wanted.first, kinds_used_);
        add_kinds(plan);
    }
    return std::span(kinds_).subspan(found->second, plan.draw_order.size());
}

void Crowd::put_far_to_near(const glm::dvec3& forward) {
    depths_.clear();
    for (const std::size_t head : order_)
        depths_.emplace_back(-glm::dot(instances_[head].instance->state().pose.at_frame.position, forward), head);
    sort_in_any_way(depths_);
    for (std::size_t i = 0; i < depths_.size(); ++i) order_[i] = depths_[i].second;
}

std::size_t Crowd::place(Scene& scene, const Pieces& pieces, std::size_t instance, std::size_t slot, Kind& kind,
                         std::size_t earliest) {
    const std::size_t piece = pieces.first_of(instance) + slot;
    auto found = kind.alone ? kind.batches.end() : std::ranges::lower_bound(kind.batches, earliest);
    if (kind.turns) {
        constexpr std::ptrdiff_t most_tried = 32;
        const Plan& plan = instances_[instance].plan();
        const glm::mat3 turn = pieces.turn(piece, plan.emitters[plan.draw_order[slot].emitter]);
        found = std::find_if(kind.batches.end() - std::min(kind.batches.end() - found, most_tried), kind.batches.end(),
                             [&](std::size_t batch) { return scene.turn_of(batch) == turn; });
    }
    if (found != kind.batches.end()) {
        scene.join(*found, piece);
        return *found;
    }
    const std::size_t batch = kind.batches.emplace_back(scene.open(*instances_[instance].instance, instance, slot));
    if (kind.mingles) scene.mingle(batch);
    return batch;
}

void Crowd::place_pieces(Scene& scene, const Pieces& pieces, bool opaque, const std::optional<Frustum>& frustum) {
    const Plan* last_plan = nullptr;
    std::span<Kind> kinds;
    const auto place_run = [&](std::size_t instance, std::size_t first, std::size_t end) {
        const Plan& plan = instances_[instance].plan();
        if (std::exchange(last_plan, &plan) != &plan) kinds = kinds_of(plan);
        for (std::size_t slot = first, piece = pieces.first_of(instance) + first; slot < end; ++slot, ++piece) {
            Kind& kind = kinds[slot];
            if (kind.opaque != opaque || pieces.all()[piece].count() == 0) continue;
            if (!frustum && !kind.turns && !kind.alone && !kind.batches.empty()) {
                scene.join(kind.batches[0], piece);
                continue;
            }
            const std::size_t batch_count = scene.batches().size();
            if (!frustum || batch_count >= Stacking::most_batches) {
                place(scene, pieces, instance, slot, kind, frustum ? batch_count : 0);
                continue;
            }
            const std::optional<glm::vec4> part = frustum->cover(pieces.bounds()[piece]);
            if (!part && culls_) continue;
            stacking_.select(part.value_or(glm::vec4(-1, -1, 1, 1)));
            const std::size_t height = stacking_.height(kind.only_adds);
            const std::size_t earliest = kind.bends ? height : std::max<std::size_t>(height, 1) - 1;
            stacking_.raise(place(scene, pieces, instance, slot, kind, earliest) + 1, kind.only_adds);
        }
    };
    for (std::size_t turn = 0; turn < order_.size(); ++turn) {
        if (const std::size_t ahead = turn + 4; frustum && ahead < order_.size()) {
            const std::span<const Piece> later = pieces.of(order_[ahead]);
            prefetch_items(later.data(), later.size());
            prefetch_items(pieces.bounds().data() + pieces.first_of(order_[ahead]), later.size() + 1);
            prefetch_line(&instances_[order_[ahead]].instance->state().plan);
        }
        for_each_drawn_run(instances_, order_[turn], place_run);
    }
}

void Crowd::fill(Scene& scene, std::span<const Whereabouts> instances, const std::optional<View>& view) {
    const glm::vec3 forward = view.value_or(View()).forward();
    instances_ = instances;
    culls_ = view.has_value();
    first_kinds_.clear();
    kinds_used_ = 0;
    for (const Plan* last = nullptr; const Whereabouts& where : instances) {
        if (const Plan& plan = where.plan(); std::exchange(last, &plan) != &plan) kinds_of(plan);
    }
    const std::span<const Kind> kinds = std::span(kinds_).first(kinds_used_);
    const bool only_adds = std::ranges::all_of(kinds, &Kind::only_adds);
    order_.clear();
    for (std::size_t head = 0; head < instances.size(); head += 1 + instances[head].descendants) order_.push_back(head);
    if (!only_adds) put_far_to_near(forward);

    const bool one_batch = kinds.size() == 1 && kinds[0].mingles && !kinds[0].turns;
    const bool stacks = !only_adds && !one_batch && (view || instances.size() > 1);
    const Pieces& pieces = scene.begin(instances, {.bounds = stacks});
    std::optional<Frustum> frustum;
    if (stacks) {
        stacking_.clear();
        frustum.emplace(view ? *view : view_around(pieces.bounds()));
    }
    if (std::ranges::any_of(kinds, &Kind::opaque)) place_pieces(scene, pieces, true, frustum);
    place_pieces(scene, pieces, false, frustum);
    scene.sort(forward);
}

void Crowd::fill_apart(Scene& scene, std::span<const Whereabouts> instances, const glm::vec3& forward,
                       std::vector<std::size_t>& owners) {
    const Pieces& pieces = scene.begin(instances, {});
    for (std::size_t head = 0, family = 0; head < instances.size(); head += 1 + instances[head].descendants, ++family) {
        for (const bool opaque : {true, false}) {
            for_each_drawn_run(instances, head, [&](std::size_t place, std::size_t first, std::size_t end) {
                for (std::size_t slot = first; slot < end; ++slot) {
                    const Piece& piece = pieces.of(place)[slot];
                    if (piece.count() == 0 || (piece.draw->blend == Blend::Opaque) != opaque) continue;
                    scene.open(*instances[place].instance, place, slot);
                    owners.push_back(family);
                }
            });
        }
    }
    scene.sort(forward);
}

}  // namespace mote
