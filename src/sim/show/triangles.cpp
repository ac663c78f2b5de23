#include "sim/show/triangles.h"

#include "effect/maths.h"
#include "sim/show/mitre.h"

namespace mote {
namespace {

using glm::mat3;
using glm::vec3;

vec3 unit_or(const vec3& v, const vec3& otherwise) {
    return glm::dot(v, v) > 1e-20F ? glm::normalize(v) : otherwise;
}

/// Axes whose y is `up`, with z as near to `front` as it can be.
mat3 upright(const vec3& up, const vec3& front) {
    const vec3 right = unit_or(glm::cross(up, front), unit_or(glm::cross(up, vec3(0, 1, 0)), vec3(1, 0, 0)));
    return {right, up, glm::cross(right, up)};
}

class Triangles {
public:
    Triangles(const Batch& batch, const View& view, const FrameGrid& grid, Buffer<PlainVertex>& vertices)
        : batch_(batch),
          emitter_(*batch.source().emitter),
          view_(view),
          camera_(glm::transpose(mat3(view.view))),
          grid_(grid),
          vertices_(vertices) {}

    void add_strip() {
        const auto corner = [this](const StripVertex& v) -> PlainVertex {
            const vec3 side = unit_or(glm::cross(v.along, toward_camera(v.position)), vec3(0));
            return {v.position + side * v.half_width, v.uv, shade(v.color, v.glow)};
        };
        const std::vector<StripVertex>& strip = batch_.vertices;
        for (std::size_t i = 0; i + 3 < strip.size(); ++i) {
            if (strip[i].uv.y != 0 || strip[i + 1].uv.y != 1 || strip[i + 2].uv.y != 0 || strip[i + 3].uv.y != 1)
                continue;
            const float from = own_width(strip[i]);
            const float to = own_width(strip[i + 2]);
            add_quad({corner(strip[i]), corner(strip[i + 1]), corner(strip[i + 2]), corner(strip[i + 3])},
                     std::abs(to - from) / std::max({from, to, 1e-12F}));
        }
    }

    /// A texture is spread evenly over each triangle, so it would zigzag over a quad that tapers. Such a quad is cut
    /// along its middle, and into as many rows as keep each nearly straight.
    void add_quad(const std::array<PlainVertex, 4>& corners, float taper) {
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

    void add_particle(const SpriteInstance& sprite, const SpriteExtra& extra) {
        if (sprite.size.x == 0 || sprite.size.y == 0) return;
        const Render& render = emitter_.render;
        const bool directed = render.facing != Facing::Camera && render.facing != Facing::Axis;
        const vec3 direction = directed ? extra.direction : vec3(0);
        const auto sink = static_cast<float>(emitter_.collision ? emitter_.collision->radius : 0);
        const float lift = render.facing == Facing::Surface ? 0.001F * std::abs(sprite.size.x) - sink : 0;
        const vec3 center = sprite.position + direction * lift;

        glm::vec2 size = sprite.size;
        const mat3 axes = facing(center, direction, size);
        const glm::vec2 turn = unit_circle(sprite.angle / 65535.0);
        const glm::mat2 spin(turn.x, turn.y, -turn.y, turn.x);
        const glm::vec4 color = shade(sprite.color, extra.glow);
        const glm::vec4 frame = grid_.rectangle(sprite.frame);
        const auto add = [&](const vec3& corner, const glm::vec2& uv) {
            vertices_.push_back(
                {center + axes * corner, glm::mix(glm::vec2(frame), glm::vec2(frame.z, frame.w), uv), color});
        };

        if (render.draw == Draw::Mesh) {
            const mat3 spun(turn.x, 0, -turn.y, 0, 1, 0, turn.y, 0, turn.x);
            const vec3 pivot(render.pivot, 0);
            const glm::vec4 eye =
                view_.is_perspective() ? glm::vec4(view_.eye() - center, 1) : glm::vec4(camera_[2], 0);
            const glm::vec4 eye_on_mesh(vec3(eye) * axes * spun / vec3(size, size.x) + pivot * eye.w, eye.w);
            const auto add_if = [&](const OrderedTriangle& triangle, bool faces_camera) {
                if ((glm::dot(triangle.plane, eye_on_mesh) > 0) != faces_camera) return;
                for (const MeshVertex& vertex :
                     std::span(batch_.source().assets.mesh->vertices).subspan(triangle.first_vertex, 3))
                    add(spun * ((vertex.position - pivot) * vec3(size, size.x)), vertex.uv);
            };
            const std::vector<OrderedTriangle>& order = *batch_.source().mesh_order;
            for (auto triangle = order.rbegin(); triangle != order.rend(); ++triangle) add_if(*triangle, false);
            for (const OrderedTriangle& triangle : order) add_if(triangle, true);
            return;
        }
        const glm::vec2 anchor = batch_.source().assets.sprites->frames[sprite.frame].pivot;
        for (const int corner : {0, 2, 1, 1, 2, 3}) {
            const glm::vec2 uv(corner & 1, corner >> 1);
            add(vec3(spin * (((uv - anchor) * glm::vec2(1, -1) - glm::vec2(render.pivot)) * size), 0), uv);
        }
    }

private:
    [[nodiscard]] vec3 toward_camera(const vec3& point) const {
        return view_.is_perspective() ? unit_or(view_.eye() - point, camera_[2]) : camera_[2];
    }

    [[nodiscard]] glm::vec4 shade(const glm::u16vec4& packed, float glow) const {
        const glm::vec4 color = glm::vec4(packed) / 65535.0F;
        const bool adds = adds_light(emitter_.render.blend);
        return glm::vec4(vec3(color) * static_cast<float>(emitter_.material.intensity),
                         adds ? 0 : 1 - glm::clamp(glow, 0.0F, 1.0F)) *
               color.a;
    }

    [[nodiscard]] mat3 facing(const vec3& center, const vec3& direction, glm::vec2& size) const {
        const Render& render = emitter_.render;
        if (render.facing == Facing::Fixed) return batch_.turn * mat3(rotation_matrix(direction));
        if (render.facing == Facing::Axis)
            return upright(glm::normalize(batch_.turn * vec3(render.axis)),
                           render.draw == Draw::Mesh ? batch_.turn[2] : toward_camera(center));
        if (render.draw == Draw::Mesh)
            return direction != vec3(0) ? upright(glm::normalize(direction), vec3(0, 0, 1))
                                        : upright(camera_[2], -camera_[1]);
        if (render.facing == Facing::Velocity) {
            const vec3 front = toward_camera(center);
            const vec3 motion = unit_or(direction, camera_[1]);
            const vec3 across = motion - front * glm::dot(motion, front);
            size.y = std::copysign(
                glm::mix(std::min(std::abs(size.x), std::abs(size.y)), std::abs(size.y), glm::length(across)), size.y);
            return upright(unit_or(across, camera_[1]), front);
        }
        if (direction == vec3(0)) return camera_;
        const vec3 normal = glm::normalize(direction);
        const vec3 right = unit_or(glm::cross(vec3(0, 1, 0), normal), vec3(1, 0, 0));
        return {right, glm::cross(normal, right), normal};
    }

    const Batch& batch_;
    const Emitter& emitter_;
    const View& view_;
    mat3 camera_;
    const FrameGrid& grid_;
    Buffer<PlainVertex>& vertices_;
};

}  // namespace

void fill_triangles(const Batch& batch, const View& view, const FrameGrid& grid, Buffer<PlainVertex>& vertices) {
    vertices.clear();
    Triangles triangles(batch, view, grid, vertices);
    if (batch.strip) return triangles.add_strip();
    // Distortion has no colour of its own, and drawn as a plain sprite would be a white blot.
    if (batch.source().emitter->material.distortion > 0) return;
    for (std::size_t i = 0; i < batch.instances.size(); ++i)
        triangles.add_particle(batch.instances[i], batch.extras.empty() ? SpriteExtra{} : batch.extras[i]);
}

}  // namespace mote
