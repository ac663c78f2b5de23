#include "sim/show/triangles.h"

#include <algorithm>
#include <cstring>

#include "sim/show/mitre.h"

namespace mote {
namespace {

glm::vec2 within_frame(const glm::vec4& frame, const glm::vec2& uv) {
    return glm::mix(glm::vec2(frame), glm::vec2(frame.z, frame.w), uv);
}

}  // namespace

template <class Value>
void Triangles::put(std::uint32_t first_column, const Value& value) {
    std::memcpy(&row_[first_column], &value, sizeof value);
}

void Triangles::put_particle(std::size_t index) {
    const SpriteInstance& sprite = batch_->instances[index];
    const SpriteExtra extra = batch_->extras.empty() ? SpriteExtra{} : batch_->extras[index];
    put(plain::place, sprite.position);
    put(plain::tint, glm::vec4(sprite.color) / 65535.0F);
    put(plain::angle, static_cast<float>(sprite.angle) / 65535.0F);
    put(plain::size, sprite.size);
    put(plain::direction, extra.direction);
    put(plain::glow, extra.glow);
    put_values(index);
}

void Triangles::put_values(std::size_t index) {
    const std::size_t texels = batch_->draw()->value_texels();
    for (std::uint32_t i = 0; i < texels; ++i) put(plain::values + 4 * i, batch_->values[index * texels + i]);
}

void Triangles::add_row(const glm::vec2& uv) {
    const Columns columns{columns_.data(), register_stride};
    const std::size_t end_of_values = plain::values + 4 * batch_->draw()->value_texels();
    for (std::size_t column = 0; column < end_of_values; ++column) columns[column][waiting_rows_] = row_[column];
    for (std::size_t column = plain::half_width; column < row_.size(); ++column)
        columns[column][waiting_rows_] = row_[column];
    uvs_[waiting_rows_++] = uv;
    if (waiting_rows_ == block_capacity) run();
}

void Triangles::run() {
    const Program& program = batch_->draw()->plain;
    Memory memory;
    memory.banks = {const_cast<float*>(program.constants.data()), nullptr, registers_.data(), columns_.data()};
    available_kernels().front()->run(program.body, program, memory, waiting_rows_);
    const Columns columns{columns_.data(), register_stride};
    for (std::size_t row = 0; row < waiting_rows_; ++row) {
        if (columns[plain::shown][row] == 0) continue;
        corners_.push_back({columns.from(plain::position).vector(row),
                            uvs_[row],
                            {columns.from(plain::color).vector(row), columns[plain::color + 3][row]}});
    }
    waiting_rows_ = 0;
    if (batch_->strip) return;
    const bool quads = batch_->draw()->geometry == Geometry::Sprites;
    for (std::size_t first = 0; quads && first < corners_.size(); first += 4) {
        for (const std::size_t corner : {0U, 2U, 1U, 1U, 2U, 3U}) vertices_.push_back(corners_[first + corner]);
    }
    if (!quads) vertices_.insert(vertices_.end(), corners_.begin(), corners_.end());
    corners_.clear();
}

void Triangles::add_strip() {
    const std::span<const StripVertex> strip = batch_->vertices;
    for (const StripVertex& vertex : strip) {
        put(plain::place, vertex.position);
        put(plain::half_width, vertex.half_width);
        put(plain::along, vertex.along);
        put(plain::glow, vertex.glow);
        put(plain::tint, glm::vec4(vertex.color) / 65535.0F);
        put_values(static_cast<std::size_t>(&vertex - strip.data()));
        add_row(vertex.uv);
    }
    run();
    for (std::size_t i = 0; i + 3 < strip.size(); ++i) {
        if (!is_edge_pair(strip, i) || !is_edge_pair(strip, i + 2)) continue;
        const float from = own_width(strip[i]);
        const float to = own_width(strip[i + 2]);
        add_quad({corners_[i], corners_[i + 1], corners_[i + 2], corners_[i + 3]},
                 std::abs(to - from) / std::max({from, to, 1e-12F}));
    }
}

// A texture is spread evenly over each triangle, so it would zigzag over a quad that tapers. Such a quad is cut along
// its middle, and into as many rows as keep each nearly straight.
void Triangles::add_quad(const std::array<PlainVertex, 4>& corners, float taper) {
    const auto mix = [](const PlainVertex& a, const PlainVertex& b, float share) {
        return PlainVertex{glm::mix(a.position, b.position, share), glm::mix(a.uv, b.uv, share),
                           glm::mix(a.color, b.color, share)};
    };
    const int columns = taper > 0.02F ? 2 : 1;
    const int rows = 1 + static_cast<int>(std::min(taper, 1.0F) * 4);
    const auto at = [&](int column, int row) {
        const float across = static_cast<float>(column) / static_cast<float>(columns);
        return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across),
                   static_cast<float>(row) / static_cast<float>(rows));
    };
    for (int cell = 0; cell < columns * rows; ++cell) {
        const int x = cell % columns;
        const int y = cell / columns;
        for (const auto& three : {std::array{at(x, y), at(x + 1, y), at(x, y + 1)},
                                  std::array{at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)}}) {
            if (three[0].position != three[1].position && three[1].position != three[2].position)
                vertices_.insert(vertices_.end(), three.begin(), three.end());
        }
    }
}

void Triangles::add_sprite(std::size_t index, const glm::vec4& frame) {
    put(plain::anchor, glm::vec2(batch_->draw()->flipbook->frames[batch_->instances[index].frame].pivot));
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 uv(corner & 1, corner >> 1);
        put(plain::uv, uv);
        add_row(within_frame(frame, uv));
    }
}

void Triangles::add_mesh(const glm::vec4& frame) {
    const DrawPlan& draw = *batch_->draw();
    const auto& recipe = std::get<MeshRecipe>(draw.mesh->recipe);
    const auto pick = std::ranges::find(draw.values, DrawValue::Kind::Pick, &DrawValue::kind);
    const auto which = static_cast<std::size_t>(
        pick == draw.values.end() ? 0 : row_[plain::values + static_cast<std::size_t>(pick - draw.values.begin())]);
    const std::vector<OrderedTriangle>& order = *recipe.orders[which];
    const auto add = [&](const OrderedTriangle& triangle, float side) {
        put(plain::plane, triangle.plane * side);
        for (const MeshVertex& vertex : std::span(recipe.meshes[which]->vertices).subspan(triangle.first_vertex, 3)) {
            put(plain::point, vertex.position);
            put(plain::vertex_color, glm::vec4(vertex.color) / 255.0F);
            add_row(within_frame(frame, vertex.uv));
        }
    };
    if (draw.orders_faces) std::for_each(order.rbegin(), order.rend(), [&](const auto& inner) { add(inner, -1); });
    for (const OrderedTriangle& outer : order) add(outer, draw.culls ? outer.winding : 1);
}

std::span<const PlainVertex> Triangles::fill(const Batch& batch, const View& view, const FrameGrid& grid) {
    vertices_.clear();
    corners_.clear();
    waiting_rows_ = 0;
    const DrawPlan& draw = *batch.draw();
    // Distortion has no colour of its own, and drawn as a plain sprite would be a white blot.
    if (!draw.indices || draw.distorts) return {};
    batch_ = &batch;
    columns_.reserve(plain::column_count * register_stride);
    registers_.reserve(draw.plain.registers * register_stride);
    put(plain::camera_axes, glm::transpose(glm::mat3(view.view)));
    put(plain::eye, view.eye());
    put(plain::is_perspective, view.is_perspective() ? 1.0F : 0.0F);
    put(plain::turn, batch.turn);

    if (batch.strip) add_strip();
    for (std::size_t i = 0; i < batch.instances.size(); ++i) {
        const SpriteInstance& sprite = batch.instances[i];
        if (sprite.size.x == 0 || sprite.size.y == 0) continue;
        put_particle(i);
        draw.mesh ? add_mesh(grid.rectangle(sprite.frame)) : add_sprite(i, grid.rectangle(sprite.frame));
    }
    run();
    return vertices_;
}

}  // namespace mote
