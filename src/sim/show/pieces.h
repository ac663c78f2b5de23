#pragma once

#include "sim/show/strip_writer.h"
#include "sim/troops.h"

namespace mote {

/// What some instances show now: a piece for each entry of each one's `draw_order`. It keeps its memory.
class Pieces {
public:
    explicit Pieces(const Allocator& allocator) : allocator_(allocator) {}

    struct Wishes {
        bool bounds = false;
        bool all_lights = false;  ///< Otherwise they are only found for instances that take light.
    };
    /// The instances must have one context, and do not change. See family.h for those that nest others.
    void make(std::span<const Whereabouts> instances, const Wishes& wishes);

    [[nodiscard]] std::size_t first_of(std::size_t instance) const { return firsts_[instance]; }
    [[nodiscard]] std::span<const Piece> of(std::size_t instance) const {
        return all().subspan(firsts_[instance], firsts_[instance + 1] - firsts_[instance]);
    }
    [[nodiscard]] std::span<const Piece> all() const { return pieces_; }
    /// By the pieces' places, if they were wished for.
    [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }
    /// Of the effect, for facings that are fixed to it.
    [[nodiscard]] glm::mat3 turn(std::size_t piece, const EmitterPlan& plan) const {
        return plan.needs_place ? turns_[piece] : glm::mat3(1);
    }
    [[nodiscard]] std::span<const Light> lights_of(std::size_t instance) const;
    [[nodiscard]] std::size_t bytes() const;

private:
    struct alignas(64) Worker {
        Streams streams;
        StripMemory strip_memory{};
        std::vector<Stretch> shares{};
    };

    void make_for(const Troop& troop, Workspace& workspace);
    void measure(const Troop& troop, std::size_t slot, const Kernels& kernels);
    void even_out_room();
    void find_lights();

    Allocator allocator_;
    std::span<const Whereabouts> instances_;
    Context* context_ = nullptr;
    Wishes wishes_;
    Troops troops_;
    std::vector<Worker> workers_;
    std::vector<std::uint32_t> firsts_;
    Buffer<Piece> pieces_;
    Buffer<Bounds> bounds_;
    Buffer<glm::mat3> turns_;
    Lights lights_;
    /// For each family that has any.
    struct LitFamily {
        std::size_t first, last;  ///< Its places.
        std::size_t lights_end;
    };
    std::vector<LitFamily> lit_;
};

}  // namespace mote
