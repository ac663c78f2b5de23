#pragma once

#include "sim/show/scene.h"
#include "sim/show/stacking.h"
#include "sim/show/view.h"

namespace mote {

/// Fills a scene from many instances, far to near. Instances of one effect share batches wherever no pixel could
/// tell: when all between them only adds light, or covers other parts of the screen.
class Crowd {
public:
    /// At equal depth, later instances go on top. With no view they are seen along -z, with no perspective.
    void fill(Scene& scene, std::span<const Whereabouts> instances, const std::optional<View>& view);
    /// Gives each instance batches of its own, in the order given. `owners` gets the number of each batch's family.
    static void fill_apart(Scene& scene, std::span<const Whereabouts> instances, const glm::vec3& forward,
                           std::vector<std::size_t>& owners);

private:
    /// One draw of one effect.
    struct Kind {
        bool opaque = false;
        bool only_adds = false;
        bool bends = false;    ///< It reads what has been drawn before it.
        bool turns = false;    ///< Its sprites are fixed to the instance, so a batch holds one turn only.
        bool alone = false;    ///< It is lit by lights that go with the instance.
        bool mingles = false;  ///< It is all that its effect draws, so instances can be sorted as one.
        std::vector<std::size_t> batches{};
    };

    /// The kinds for the plan's `draw_order`.
    std::span<Kind> kinds_of(const Plan& plan);
    void add_kinds(const Plan& plan);
    void put_far_to_near(const glm::dvec3& forward);
    /// Places the opaque pieces, or else the others. With a frustum, their order matters.
    void place_pieces(Scene& scene, const Pieces& pieces, bool opaque, const std::optional<Frustum>& frustum);
    /// Into a batch numbered `earliest` or more. Returns which.
    std::size_t place(Scene& scene, const Pieces& pieces, std::size_t instance, std::size_t slot, Kind& kind,
                      std::size_t earliest);

    std::span<const Whereabouts> instances_;
    bool culls_ = false;
    std::vector<std::pair<double, std::size_t>> depths_;
    std::vector<std::size_t> order_;                                ///< Of the families' heads.
    std::vector<std::pair<const void*, std::size_t>> first_kinds_;  ///< In order of address.
    std::vector<Kind> kinds_;
    std::size_t kinds_used_ = 0;
    Stacking stacking_;
};

}  // namespace mote
