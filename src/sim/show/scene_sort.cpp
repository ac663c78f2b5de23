#include <bit>

#include <algorithm>

#include "sim/show/mitre.h"
#include "sim/show/scene.h"

namespace mote {
namespace {

using Keys = Buffer<std::uint64_t>;

/// A float's bits, arranged so that they order as the number does.
std::uint32_t ordered_bits(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number + 0.0F);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

/// Sorts by the top 32 bits, and keeps equals in order.
void radix_sort(Keys& keys, Keys& spare) {
    if (keys.size() < 512) {
        std::ranges::sort(keys);
        return;
    }
    constexpr std::array<int, 3> shifts = {32, 43, 54};
    constexpr std::uint64_t digit = 2047;
    std::array<std::array<std::uint32_t, digit + 1>, 3> places{};
    for (const std::uint64_t key : keys) {
        for (std::size_t pass = 0; pass < 3; ++pass) ++places[pass][key >> shifts[pass] & digit];
    }
    spare.resize(keys.size());
    for (std::size_t pass = 0; pass < 3; ++pass) {
        if (places[pass][keys[0] >> shifts[pass] & digit] == keys.size()) continue;
        std::uint32_t before = 0;
        for (std::uint32_t& place : places[pass]) before += std::exchange(place, before);
        for (const std::uint64_t key : keys) spare[places[pass][key >> shifts[pass] & digit]++] = key;
        keys.swap(spare);
    }
}

template <class Item>
void reorder(Buffer<Item>& items, const Keys& keys, Buffer<Item>& spare) {
    spare.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) spare[i] = items[static_cast<std::uint32_t>(keys[i])];
    items.swap(spare);
}

}  // namespace

void Scene::sort(const glm::vec3& forward) {
    for (Batch& batch : std::span(batches_).first(used_)) {
        mitre_corners(batch.vertices, forward);
        const Render& render = batch.source().emitter->render;
        if (batch.strip || !covers(render.blend) || render.sort == Sort::NewestOnTop) continue;
        const std::size_t value_texels = batch.draw()->value_texels();
        if (render.sort == Sort::OldestOnTop) {
            std::ranges::reverse(batch.values);
            for (std::size_t first = 0; first < batch.values.size(); first += value_texels)
                std::ranges::reverse(std::span(batch.values).subspan(first, value_texels));
            std::ranges::reverse(batch.instances);
            std::ranges::reverse(batch.extras);
            continue;
        }
        Keys& keys = sort_keys_[0];
        keys.resize(batch.instances.size());
        for (std::size_t i = 0; i < keys.size(); ++i)
            keys[i] = std::uint64_t{ordered_bits(-glm::dot(batch.instances[i].position, forward))} << 32 | i;
        if (std::ranges::is_sorted(keys)) continue;
        radix_sort(keys, sort_keys_[1]);
        reorder(batch.instances, keys, sorted_instances_);
        reorder(batch.extras, keys, sorted_extras_);
        if (value_texels == 0) continue;
        sorted_values_.resize(batch.values.size());
        for (std::size_t i = 0; i < keys.size(); ++i)
            std::copy_n(&batch.values[static_cast<std::uint32_t>(keys[i]) * value_texels], value_texels,
                        &sorted_values_[i * value_texels]);
        batch.values.swap(sorted_values_);
    }
}

}  // namespace mote
