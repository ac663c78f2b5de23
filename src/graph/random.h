#pragma once

// Counter-based random numbers: each is a hash of what it is for, so no order of work can change it.
// The vector kernels compute the same.

#include <cstdint>
#include <string_view>

namespace mote {

inline constexpr std::uint32_t golden_ratio_bits = 0x9e3779b1U;
inline constexpr std::uint32_t first_multiplier = 0x21f0aaadU;
inline constexpr std::uint32_t second_multiplier = 0x735a2d97U;

constexpr std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ x >> 16) * first_multiplier;
    x = (x ^ x >> 15) * second_multiplier;
    return x ^ x >> 15;
}

constexpr std::uint32_t hash_pair(std::uint32_t a, std::uint32_t b) {
    return scramble(a * golden_ratio_bits ^ b);
}

/// The two halves of `hash_seed`. The first is the same for every seed.
constexpr std::uint32_t key_for_seeds(std::uint32_t key) {
    return scramble(key + 1);
}
constexpr std::uint32_t mix_seed(std::int64_t seed, std::uint32_t seed_key) {
    return hash_pair(static_cast<std::uint32_t>(seed), hash_pair(static_cast<std::uint32_t>(seed >> 32), seed_key));
}

constexpr std::uint32_t hash_seed(std::int64_t seed, std::uint32_t key) {
    return mix_seed(seed, key_for_seeds(key));
}

constexpr std::uint32_t hash_name(std::string_view name) {
    std::uint32_t hash = 1;
    for (const char letter : name) hash = hash_pair(hash, static_cast<unsigned char>(letter));
    return hash;
}

/// From 0 up to, and not including, 1.
constexpr float unit_random(std::uint32_t a, std::uint32_t b) {
    return static_cast<float>(scramble(a ^ b) >> 8) * 0x1p-24F;
}

}  // namespace mote
