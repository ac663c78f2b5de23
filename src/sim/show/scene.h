#pragma once

#include "sim/show/pieces.h"
#include "sim/show/sorter.h"

namespace mote {

/// The batches of one frame, in the order to draw them. It keeps its memory from frame to frame.
class Scene {
public:
    explicit Scene(const Allocator& allocator = {}) : allocator_(allocator), pieces_(allocator), composed_(allocator) {}
    Scene(Scene&&) noexcept = default;
    Scene& operator=(Scene&&) noexcept = default;

    /// Becomes what an instance shows now. It has a batch for each of its own draws, empty or not. `only`, unless it is
    /// empty, has a flag for each of the plan's `all_emitters`.
    void show(const Instance& instance, const std::vector<bool>& only = {});
    /// Puts in order the sprites whose blending needs it, and mitres strips' corners. `forward` is the camera's line of
    /// sight. Call it once, after `show` or the last `join`, while the instances' context lasts.
    void sort(const glm::vec3& forward) { compose(forward); }

    /// For many instances: starts again with their pieces, and no batches.
    const Pieces& begin(std::span<const Whereabouts> instances, const Pieces::Wishes& wishes);
    /// Starts a batch with an instance's piece for one entry of its `draw_order`. Returns the batch's number.
    std::size_t open(const Instance& instance, std::size_t place, std::size_t slot);
    /// Adds the piece at that place in `Pieces::all`, to be drawn after the batch's others.
    void join(std::size_t batch, std::size_t piece);
    /// Its pieces are to be sorted as one.
    void mingle(std::size_t batch) { drafts_[batch].mingles = true; }
    [[nodiscard]] const glm::mat3& turn_of(std::size_t batch) const { return batches_[batch].turn; }

    [[nodiscard]] std::span<const Batch> batches() const { return std::span(batches_).first(drafts_.size()); }
    /// Of the instance that `show` was given, if it takes light or gives any.
    [[nodiscard]] std::span<const Light> lights() const { return pieces_.lights_of(0); }
    /// Around all that can be seen.
    [[nodiscard]] Bounds bounds(Roll roll = Roll::Any) const;
    /// Of its streams.
    [[nodiscard]] std::size_t bytes() const { return pieces_.bytes() + composed_.bytes(); }

private:
    /// A batch's pieces, and where its items are or will be.
    struct Draft {
        std::uint32_t first_piece = 0, last_piece = 0;
        Streams* streams = nullptr;
        Stretch stretch{};
        std::size_t value_texels = 0;
        std::size_t alive = 0;
        float reach = 0;
        bool in_one_place = true;  ///< Its pieces lie end to end, and need no copying.
        bool mingles = false;
    };
    static constexpr std::uint32_t no_piece = UINT32_MAX;

    void compose(const std::optional<glm::vec3>& forward);
    void fill(std::size_t index, const std::optional<glm::vec3>& forward, Sorter& sorter);
    void prefetch_after(std::uint32_t place) const;
    /// Copies the pieces from `first` up to `end`, end to end.
    void concatenate(std::uint32_t first, std::uint32_t end, Items to) const;

    Allocator allocator_;
    Context* context_ = nullptr;
    std::vector<Whereabouts> family_;
    Pieces pieces_;
    Buffer<std::uint32_t> next_piece_;  ///< In its batch.
    std::vector<Draft> drafts_;
    std::vector<Batch> batches_;
    std::vector<Stretch> places_;  ///< Of the batches that are copied into `composed_`. Others' are empty.
    Streams composed_;
    std::vector<Sorter> sorters_;
};

inline void Scene::join(std::size_t batch, std::size_t piece) {
    const Piece& added = pieces_.all()[piece];
    Draft& draft = drafts_[batch];
    next_piece_[draft.last_piece] = static_cast<std::uint32_t>(piece);
    draft.last_piece = static_cast<std::uint32_t>(piece);
    next_piece_[piece] = no_piece;
    for (const Stretch& stretch : added.stretches) {
        if (stretch.count == 0) continue;
        if (draft.stretch.count == 0) {
            draft.stretch = stretch;
            continue;
        }
        draft.in_one_place &= added.streams == draft.streams && stretch.follows(draft.stretch, draft.value_texels);
        draft.stretch.count += stretch.count;
    }
    draft.alive += added.alive;
    draft.reach = std::max(draft.reach, added.reach);
}

}  // namespace mote
