#pragma once

#include "graph/interpreter/kernels.h"
#include "sim/show/piece.h"

namespace mote {

/// Copies sprites in another order. It keeps its memory, and is for one thread.
class alignas(64) Sorter {
public:
    explicit Sorter(const Allocator& allocator) : joined(allocator) {}

    /// `forward` is the camera's line of sight. Sprites at equal depth keep their order.
    void far_to_near(const Kernels& kernels, const glm::vec3& forward, const Items& from, std::size_t count,
                     const Items& to);
    static void reverse(const Items& from, std::size_t count, const Items& to);

    Streams joined;  ///< For the caller, if what is to be sorted lies in several places.

private:
    Buffer<std::uint64_t> keys_, spare_keys_;
};

}  // namespace mote
