#pragma once

#include "sim/instance.h"
#include "sim/show/batch.h"
#include "sim/step/placement.h"

namespace mote {

/// The batches of one frame, in the order to draw them. It keeps its memory from frame to frame.
class Scene {
public:
    explicit Scene(const Allocator& allocator = {})
        : allocator_(allocator), sorted_instances_(allocator), sorted_extras_(allocator), sorted_values_(allocator) {}

    void clear() {
        used_ = 0;
        lights_.clear();
    }
    /// Adds what an instance shows now, or just one of its emitters. The instance does not change.
    void add(const Instance& instance, std::optional<std::size_t> only = std::nullopt);
    /// Adds an instance to the batches from `first` on, which another instance of its effect began.
    void add_to(std::size_t first, const Instance& instance);
    /// Moves what the batches from `from` to the end hold into those from `first` on, and removes them.
    void merge(std::size_t from, std::size_t first);
    void drop(std::size_t from) { used_ = from; }
    /// For several instances. One alone already has them so.
    void put_opaque_first();
    /// Puts in order the sprites whose blending needs it, and mitres strips' corners. `forward` is the camera's line of
    /// sight. Call it once, after the last `add`.
    void sort(const glm::vec3& forward);

    [[nodiscard]] std::span<const Batch> batches() const { return std::span(batches_).first(used_); }
    /// Of the instance that was last added, if it takes light or gives any.
    [[nodiscard]] std::span<const Light> lights() const { return lights_; }

    bool keeps_lights = true;  ///< Off, lights are only found for instances that take light.

    enum class Roll { Any, None };
    /// Around all that can be seen. With a camera that never rolls, upright sprites need less room.
    [[nodiscard]] Bounds bounds(std::size_t first = 0, Roll roll = Roll::Any) const;

private:
    Batch& next_batch(const Instance& instance, std::size_t emitter, bool strip);
    void fill(const Instance& instance, const Span& span, Batch& batch);

    Allocator allocator_;
    std::vector<Batch> batches_, set_aside_;
    Lights lights_;
    std::size_t used_ = 0;
    std::vector<std::pair<std::size_t, std::size_t>> task_shares_;
    std::array<Buffer<std::uint64_t>, 2> sort_keys_;
    Buffer<SpriteInstance> sorted_instances_;
    Buffer<SpriteExtra> sorted_extras_;
    Buffer<glm::vec4> sorted_values_;
};

void add_bounds(const Batch& batch, Bounds& bounds, Scene::Roll roll = Scene::Roll::Any);

}  // namespace mote
