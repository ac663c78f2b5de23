#include "sim/show/crowd.h"

#include <algorithm>

namespace mote {

Crowd::Sharing Crowd::sharing_of(const Effect& effect) {
    Sharing sharing;
    int batches = 0;
    bool takes_light = false;
    bool carries_light = std::ranges::any_of(
        effect.world.lights, [](const PresetLight& light) { return std::holds_alternative<PointLight>(light); });
    const auto is_refraction = [](const Layer& layer) { return std::holds_alternative<RefractionLayer>(layer); };
    for (const Emitter& emitter : effect.emitters) {
        carries_light |= emitter.light.has_value();
        const Render& render = emitter.render;
        const int own = (emitter.trail ? 1 : 0) + (render.draw != Draw::None ? 1 : 0);
        if (own == 0) continue;
        batches += own;
        const bool bends =
            emitter.material.distortion != 0 || std::ranges::any_of(emitter.material.layers, is_refraction);
        takes_light |= emitter.material.lighting.has_value();
        sharing.only_adds &= render.blend == Blend::Additive && !bends;
        sharing.interleaves &= render.sort != Sort::OldestOnTop && !bends;
        sharing.turns |= render.facing == Facing::Fixed || render.facing == Facing::Axis;
    }
    sharing.alone = takes_light && carries_light;
    sharing.interleaves = sharing.only_adds || (sharing.interleaves && batches == 1 && !sharing.alone);
    return sharing;
}

Crowd::Cover Crowd::cover_of(const Bounds& bounds, const std::optional<View>& view) {
    if (!view) return Cover().set();
    const std::optional<glm::vec4> part = view->cover(bounds);
    if (!part) return {};
    const glm::vec<4, std::size_t> box = glm::min((*part + 1.0F) * (cells / 2.0F), cells - 1.0F);
    const Cover row((2ULL << box.z) - (1ULL << box.x));
    Cover cover;
    for (std::size_t y = box.y; y <= box.w; ++y) cover |= row << (y * cells);
    return cover;
}

void Crowd::add(Scene& scene, const Instance& instance, const std::optional<View>& view, bool order_matters) {
    const Effect* effect = instance.plan().effect.get();
    if (!order_matters) {
        const auto group = std::ranges::find(groups_, effect, &Group::effect);
        if (group != groups_.end() && !group->sharing.turns && !group->sharing.alone)
            return scene.add_to(group->first_batch, instance);
    }

    Group own{effect, sharing_of(*effect), scene.batches().size(), {}};
    scene.add(instance);
    if (order_matters) own.cover = cover_of(scene.bounds(own.first_batch), view);
    if (order_matters && own.cover.none()) return scene.drop(own.first_batch);

    constexpr std::size_t furthest_back = 32;
    for (std::size_t back = 1; back <= std::min(groups_.size(), furthest_back); ++back) {
        Group& group = groups_[groups_.size() - back];
        const bool apart = (group.cover & own.cover).none();
        const auto batches = scene.batches();
        if (group.effect == effect && !own.sharing.alone && (apart || own.sharing.interleaves) &&
            (!own.sharing.turns ||
             std::ranges::equal(batches.subspan(own.first_batch),
                                batches.subspan(group.first_batch, batches.size() - own.first_batch), {}, &Batch::turn,
                                &Batch::turn))) {
            group.cover |= own.cover;
            return scene.merge(own.first_batch, group.first_batch);
        }
        if (!apart && !(own.sharing.only_adds && group.sharing.only_adds)) break;
    }
    groups_.push_back(own);
}

void Crowd::fill(Scene& scene, std::span<const Instance* const> instances, const std::optional<View>& view) {
    const glm::dvec3 forward = view ? view->forward() : glm::vec3(0, 0, -1);
    bool only_adds = true;
    bool one_effect = true;
    const Effect* last = nullptr;
    order_.clear();
    for (const Instance* instance : instances) {
        order_.emplace_back(-glm::dot(instance->state().pose.at_frame.position, forward), order_.size());
        const Effect* effect = instance->plan().effect.get();
        if (effect == last) continue;
        only_adds &= sharing_of(*effect).only_adds;
        one_effect &= std::exchange(last, effect) == nullptr;
    }
    if (!only_adds && !std::ranges::is_sorted(order_)) std::ranges::sort(order_);

    const bool order_matters = !only_adds && !(one_effect && sharing_of(*last).interleaves && !sharing_of(*last).turns);
    scene.clear();
    groups_.clear();
    const auto at = [&](std::size_t place) -> const Instance& { return *instances[order_[place].second]; };
    for (std::size_t i = 0; i < order_.size(); ++i) {
        prefetch_ahead(i, order_.size(), at);
        add(scene, at(i), view, order_matters);
    }
    scene.put_opaque_first();
    scene.sort(forward);
}

}  // namespace mote
