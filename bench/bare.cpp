// The limit: the bytes that a step and a fill must touch, with next to no arithmetic, no births and no deaths.
#include "suite.h"

namespace mote {
namespace {

constexpr std::size_t columns = column::first_optional;
constexpr std::size_t moved_columns = column::life;
constexpr std::size_t instance_words = sizeof(SpriteInstance) / sizeof(float);
constexpr std::size_t rows = widest_vector;

#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void touch(float* __restrict pool, float* __restrict instances, std::size_t count) {
    for (std::size_t first = 0; first < count;
         first += rows, pool += columns * rows, instances += instance_words * rows) {
        for (std::size_t i = 0; i < moved_columns * rows; ++i) pool[i] += 1;
        for (std::size_t i = 0; i < instance_words * rows; ++i)
            instances[i] = pool[i] + pool[i + (columns - instance_words) * rows];
    }
}

}  // namespace

double bare_pass(std::size_t particles) {
    Buffer<float> pool(particles * columns, 0.0F);
    Buffer<float> instances(particles * instance_words, 0.0F);
    return median_time([&] { touch(pool.data(), instances.data(), particles); }) / static_cast<double>(particles);
}

}  // namespace mote
