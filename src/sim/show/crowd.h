#pragma once

#include <bitset>

#include "sim/show/scene.h"
#include "sim/show/view.h"

namespace mote {

/// Fills a scene from many instances, far to near. Instances of one effect share batches wherever no pixel could
/// tell: when all between them only adds light, or covers other parts of the screen.
class Crowd {
public:
    /// At equal depth, later instances go on top. With no view they are seen along -z, and taken to overlap.
    void fill(Scene& scene, std::span<const Instance* const> instances, const std::optional<View>& view);

private:
    static constexpr std::size_t cells = 32;
    using Cover = std::bitset<cells * cells>;

    /// How an effect's instances may be drawn together.
    struct Sharing {
        bool only_adds = true;
        bool interleaves = true;  ///< Its instances may share batches even where they overlap.
        bool turns = false;       ///< Its sprites are fixed to the instance, so a batch holds one turn only.
        bool alone = false;       ///< It is lit by lights that go with the instance.
    };

    struct Group {
        const Effect* effect;
        Sharing sharing;
        std::size_t first_batch;
        Cover cover;
    };

    static Sharing sharing_of(const Effect& effect);
    static Cover cover_of(const Bounds& bounds, const std::optional<View>& view);
    void add(Scene& scene, const Instance& instance, const std::optional<View>& view, bool order_matters);

    std::vector<std::pair<double, std::size_t>> order_;
    std::vector<Group> groups_;
};

}  // namespace mote
