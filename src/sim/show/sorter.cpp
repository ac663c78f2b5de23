#include "sim/show/sorter.h"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <utility>

namespace mote {
namespace {

using Keys = Buffer<std::uint64_t>;

/// Past this, a radix sort is quicker than comparing each with all.
constexpr std::size_t most_ranked = 208;

/// A float's bits, arranged so that they order as the number does.
std::int32_t ordered_bits(float number) {
    const auto bits = std::bit_cast<std::int32_t>(number + 0.0F);
    return bits ^ ((bits >> 31) & 0x7fffffff);
}

/// Sorts by the top 32 bits, and keeps equals in order.
template <std::size_t digit_bits>
void radix_sort(Keys& keys, Keys& spare) {
    constexpr std::size_t passes = (32 + digit_bits - 1) / digit_bits;
    const auto digit = [](std::uint64_t key, std::size_t pass) {
        return static_cast<std::size_t>(key >> (32 + pass * digit_bits) & ((1U << digit_bits) - 1));
    };
    std::array<std::array<std::uint32_t, 1U << digit_bits>, passes> places{};
    for (const std::uint64_t key : keys) {
        for (std::size_t pass = 0; pass < passes; ++pass) ++places[pass][digit(key, pass)];
    }
    spare.resize(keys.size());
    for (std::size_t pass = 0; pass < passes; ++pass) {
        if (places[pass][digit(keys[0], pass)] == keys.size()) continue;
        std::uint32_t before = 0;
        for (std::uint32_t& place : places[pass]) before += std::exchange(place, before);
        for (const std::uint64_t key : keys) spare[places[pass][digit(key, pass)]++] = key;
        keys.swap(spare);
    }
}

/// Returns what copies one sprite from its old place to its new one.
auto mover(const Items& from, const Items& to) {
    return [from, to](std::size_t old_place, std::size_t new_place) {
        to.instances[new_place] = from.instances[old_place];
        if (from.extras != nullptr) to.extras[new_place] = from.extras[old_place];
        if (from.values == nullptr) return;
        const std::size_t texels = from.value_texels;
        std::copy_n(from.values + old_place * texels, texels, to.values + new_place * texels);
    };
}

}  // namespace

void Sorter::far_to_near(const Kernels& kernels, const glm::vec3& forward, const Items& from, std::size_t count,
                         const Items& to) {
    const auto move = mover(from, to);
    const auto key = [sprites = from.instances, forward](std::size_t i) {
        return ordered_bits(-glm::dot(sprites[i].position, forward));
    };
    if (count <= most_ranked) {
        std::array<std::int32_t, most_ranked + widest_vector> keys;
        std::array<std::int32_t, most_ranked + widest_vector> ranks;
        std::array<std::uint16_t, most_ranked> equals;
        // These will be read or written in no order that the processor could foresee.
        prefetch_items(from.extras, count);
        prefetch_items(to.instances, count);
        for (std::size_t i = 0; i < count; ++i) keys[i] = key(i);
        prefetch_items(to.extras, count);
        std::fill_n(keys.begin() + static_cast<std::ptrdiff_t>(count), widest_vector, 0);
        kernels.rank(keys.data(), count, ranks.data());
        std::fill_n(equals.begin(), count, 0);
        for (std::size_t i = 0; i < count; ++i) {
            const auto rank = static_cast<std::size_t>(ranks[i]);
            move(i, rank + equals[rank]++);
        }
        return;
    }
    make_room(keys_, count);
    make_room(spare_keys_, count);
    keys_.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        keys_[i] = std::uint64_t{static_cast<std::uint32_t>(key(i)) ^ 0x80000000U} << 32 | i;
    if (std::ranges::is_sorted(keys_)) return from.copy_to(to, count);
    count < 4096 ? radix_sort<8>(keys_, spare_keys_) : radix_sort<11>(keys_, spare_keys_);
    for (std::size_t i = 0; i < count; ++i) move(static_cast<std::size_t>(keys_[i] & 0xffffffff), i);
}

void Sorter::reverse(const Items& from, std::size_t count, const Items& to) {
    const auto move = mover(from, to);
    for (std::size_t i = 0; i < count; ++i) move(i, count - 1 - i);
}

}  // namespace mote
