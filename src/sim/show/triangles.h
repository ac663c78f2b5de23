#pragma once

#include "asset/frame_grid.h"
#include "draw/plain.h"
#include "sim/context.h"
#include "sim/show/view.h"

namespace mote {

struct PlainVertex {
    glm::vec3 position;
    glm::vec2 uv;
    glm::vec4 color;  ///< Premultiplied, with no alpha for light that only adds.
};

/// Makes world-space triangles of batches, for engines that cannot run Mote's shaders. It keeps its memory.
class Triangles {
public:
    explicit Triangles(const Allocator& allocator = {}) : vertices_(allocator) {}

    /// `grid` holds the batch's frames. The vertices last until the next call.
    std::span<const PlainVertex> fill(const Batch& batch, const View& view, const FrameGrid& grid);

private:
    template <class Value>
    void put(std::uint32_t first_column, const Value& value);
    void put_particle(std::size_t index);
    void put_values(std::size_t index);
    /// Ends a row. Rows wait until they fill a block, or until `run`.
    void add_row(const glm::vec2& uv);
    void run();

    void add_strip();
    void add_quad(const std::array<PlainVertex, 4>& corners, float taper);
    void add_sprite(std::size_t index, const glm::vec4& frame);
    void add_mesh(const glm::vec4& frame);

    const Batch* batch_ = nullptr;
    std::array<float, plain::position> row_{};
    std::size_t waiting_rows_ = 0;
    AlignedFloats columns_, registers_;
    std::array<glm::vec2, block_capacity> uvs_{};
    std::vector<PlainVertex> corners_;
    Buffer<PlainVertex> vertices_;
};

}  // namespace mote
