#include "draw/geometry.h"

#include "draw/layer_stack.h"
#include "draw/streams.h"

namespace mote {
namespace {

Vec unit_or(const Vec& v, const Vec& otherwise) {
    return select(1e-10 < length(v), v * (1 / length(v)), otherwise);
}

Basis select(Num condition, const Basis& yes, const Basis& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}

/// Axes whose y is `up`, with z as near to `front` as it can be.
Basis upright(const Vec& up, const Vec& front) {
    const Vec right = unit_or(cross(up, front), unit_or(cross(up, Vec(0, 1, 0)), Vec(1, 0, 0)));
    return {right, up, cross(right, up)};
}

/// About x, then y, then z.
Basis tilted(const Vec& degrees) {
    const Vec turns = degrees * (1 / 360.0);
    const Vec c = label("cosines", Vec(cos_turns(turns.x), cos_turns(turns.y), cos_turns(turns.z)));
    const Vec s = label("sines", Vec(sin_turns(turns.x), sin_turns(turns.y), sin_turns(turns.z)));
    const Basis about_z{{c.z, s.z, 0}, {-s.z, c.z, 0}, {0, 0, 1}};
    const Basis about_y{{c.y, 0, -s.y}, {0, 1, 0}, {s.y, 0, c.y}};
    return {about_z * about_y.x, about_z * (about_y * Vec(0, c.x, s.x)), about_z * (about_y * Vec(0, -s.x, c.x))};
}

Rgba read_tint(DrawRecorder& draw, Num first, int texel) {
    const Nums whole = draw.halves(first, texel);
    return label("tint", Rgba{{whole[0] / 65535, whole[1] / 65535, whole[2] / 65535}, whole[3] / 65535});
}

const IndexRecipe& recipe_of(const std::shared_ptr<const Resource>& indices) {
    return std::get<IndexRecipe>(indices->recipe);
}

class ParticlePlacer {
public:
    explicit ParticlePlacer(DrawRecorder& draw) : draw_(draw), eye_(draw.eye), plan_(draw.plan) {
        const IndexRecipe& items = recipe_of(plan_.indices);
        const bool meshes = plan_.geometry == Geometry::Meshes;
        corners_ = meshes ? draw.uniform("corners", items.corners) : select(draw.has(option::outlined), 8, 4);
        const std::vector<Nums> layout = {{corners_}, {meshes ? draw.uniform("group", items.group) : items.group}};
        const Num item = label("item", draw.call("item", 1, layout, Rate::Particle)[0]);
        read_sprite(item, draw.call("is_spare", 1, layout, Rate::Particle, Type::Truth)[0]);
        if (plan_.has_extras) read_extras(item);
        draw.place_values(item, plan_.has_extras ? 4 : 2);
    }

    Surface place() {
        if (plan_.facing == Facing::Surface) {
            const auto& collision = draw_.emitter.collision;
            const Num sink = draw_.uniform("sink", collision ? collision->radius : 0);
            surface_.center = label("center", surface_.center + direction_ * (0.001 * abs(size_.x) - sink));
        }
        const Basis turn = face();
        axes_ = {label("axis_x", turn.x), label("axis_y", turn.y), label("axis_z", turn.z)};
        const Vec corner = label("corner", plan_.geometry == Geometry::Meshes ? mesh_corner() : sprite_corner());
        surface_.position = label("position", surface_.center + axes_ * corner);
        return surface_;
    }

private:
    [[nodiscard]] bool is_shaded() const { return plan_.is_lit || plan_.shows_normals || !draw_.layers().empty(); }

    void read_sprite(Num item, Num is_spare) {
        const Num sprite = draw_.stream(item, 0, 2);
        const Nums angle_and_frame = draw_.halves(sprite, 0);
        surface_.center = label("place", vec_of(draw_.floats(sprite, 0)));
        const Num angle = label("angle", angle_and_frame[2] / 65535);
        spin_ = label("spin", Vec2{cos_turns(angle), sin_turns(angle)});
        surface_.frame = label("frame_number", angle_and_frame[3]);
        size_ = label("size", select(is_spare, Vec2{}, vec2_of(draw_.floats(sprite, 1))));
        surface_.tint = read_tint(draw_, sprite, 1);
    }

    void read_extras(Num item) {
        const Num extra = draw_.stream(item, 2, 2);
        const Nums first = draw_.floats(extra, 0);
        const Nums second = draw_.floats(extra, 1);
        if (has_direction(plan_.facing)) direction_ = label("direction", vec_of(first));
        surface_.age = label("age", first[3]);
        if (draw_.emitter.render.glow.highest().x != 0) surface_.glow = label("glow", second[0]);
        surface_.erosion = label("erosion", second[1]);
        surface_.next_frame = second[2];
        surface_.next_share = label("next_share", second[3]);
    }

    Basis effect_turn() {
        const Num start = draw_.call("start", 1, {}, Rate::Instance, Type::Integer)[0];
        return {label("turn_x", vec_of(draw_.floats(start, 0))), label("turn_y", vec_of(draw_.floats(start, 1))),
                label("turn_z", vec_of(draw_.floats(start, 2)))};
    }

    /// A sprite lies in the xy plane of these axes. A mesh is aimed by their y.
    Basis face() {
        const bool meshes = plan_.geometry == Geometry::Meshes;
        const Num is_aimed = 0 < dot(direction_, direction_);
        if (plan_.facing == Facing::Fixed) {
            const Basis turn = effect_turn();
            const Basis tilt = tilted(direction_);
            return {turn * tilt.x, turn * tilt.y, turn * tilt.z};
        }
        if (plan_.facing == Facing::Axis) {
            const Basis turn = effect_turn();
            return upright(normalize(turn * draw_.uniform("axis", glm::dvec3(plan_.axis))),
                           meshes ? turn.z : eye_.seen_from(surface_.center));
        }
        if (meshes)
            return select(is_aimed, upright(normalize(direction_), Vec(0, 0, 1)),
                          upright(eye_.axes.z, Vec() - eye_.axes.y));
        if (plan_.facing == Facing::Velocity) return face_along_motion();
        if (plan_.facing == Facing::Camera) return eye_.axes;
        if (plan_.facing == Facing::Upright) {
            // From straight above, only the trace of the camera's own up is left.
            const Vec& front = eye_.axes.z;
            return upright(normalize(Vec(0, 1, 0) - front * front.y + eye_.axes.y * 1e-4), front);
        }
        const Vec normal = label("normal", normalize(direction_));
        const Vec right = unit_or(cross(Vec(0, 1, 0), normal), Vec(1, 0, 0));
        return select(is_aimed, Basis{right, cross(normal, right), normal}, eye_.axes);
    }

    Basis face_along_motion() {
        const Vec front = label("front", eye_.seen_from(surface_.center));
        const Vec motion = label("motion", unit_or(direction_, eye_.axes.y));
        const Vec across = label("across", motion - front * dot(motion, front));
        // Seen end on, a streak shrinks to a dot and not to a line.
        size_.y = label("height", sign(size_.y) * mix(min(abs(size_.x), abs(size_.y)), abs(size_.y), length(across)));
        return upright(unit_or(across, eye_.axes.y), front);
    }

    Vec2 outline_corner(const Sheet& sheet, Num corner) {
        Nums least = draw_.frame_texel(sheet, surface_.frame, 2);
        Nums most = draw_.frame_texel(sheet, surface_.frame, 3);
        const Nums rectangle = draw_.frame_texel(sheet, surface_.frame, 0);
        const Num pixels = min(abs(size_.x), abs(size_.y)) * abs(draw_.call("lens", 2)[1]) *
                           draw_.call("screen_height", 1)[0] /
                           (2 * abs(eye_.shrinking(eye_.distance_to(surface_.center))));
        // Filtering spreads a pixel by a texel, or by up to three of the screen's pixels where mipmaps are read.
        const Num margin = label("margin", 1 / min(rectangle[2], rectangle[3]) + 3 / max(pixels, 1));
        for (std::size_t i = 0; i < 4; ++i) {
            if (draw_.emitter.animation.blend) {
                least[i] = min(least[i], draw_.frame_texel(sheet, surface_.next_frame, 2)[i]);
                most[i] = max(most[i], draw_.frame_texel(sheet, surface_.next_frame, 3)[i]);
            }
            least[i] = least[i] - margin * (i < 2 ? 1 : 2);
            most[i] = most[i] + margin * (i < 2 ? 1 : 2);
        }
        return vec2_of(draw_.call("outline_corner", 2, {least, most, {corner}}));
    }

    Vec sprite_corner() {
        const Sheet sheet = draw_.own_sheet();
        const Num corner = draw_.call("corner", 1, {{corners_}}, Rate::Vertex)[0];
        const Num row = floor(corner * 0.5);
        Vec2 uv{corner - 2 * row, row};
        if (plan_.outline_indices) uv = select(draw_.has(option::outlined), outline_corner(sheet, corner), uv);
        uv = label("uv", uv);
        surface_.uv = per_pixel(uv);
        const Vec2 anchor = label("anchor", vec2_of(draw_.frame_texel(sheet, surface_.frame, 1)));
        const Vec2 pivot = draw_.uniform("pivot", glm::dvec2(plan_.pivot));
        const Vec2 corner_in_plane = turned((Vec2{uv.x - anchor.x, anchor.y - uv.y} - pivot) * size_, spin_);
        if (is_shaded()) {
            surface_.right = label("right", axes_ * Vec(spin_.x, spin_.y, 0) * sign(size_.x));
            surface_.up = label("up", axes_ * Vec(-spin_.y, spin_.x, 0) * sign(size_.y));
        }
        return {corner_in_plane.x, corner_in_plane.y, 0};
    }

    /// The row of the mesh's table, and for a mesh whose faces come twice, -1 or 1 for the inner copy or the outer.
    std::pair<Num, Num> find_triangle() {
        Num triangle = draw_.call("triangle", 1, {{corners_}}, Rate::Vertex)[0];
        const Num count = floor(corners_ / (plan_.orders_faces ? 6 : 3) + 0.5);
        const Num is_outer_copy = count <= triangle;
        if (plan_.orders_faces) triangle = select(is_outer_copy, triangle - count, count - 1 - triangle);
        if (const auto meshes = static_cast<std::uint32_t>(draw_.assets.meshes.size()); meshes > 1)
            triangle = triangle + count * draw_.value({DrawValue::Kind::Pick, "mesh", meshes});
        return {triangle, select(is_outer_copy, 1, -1)};
    }

    [[nodiscard]] Vec spun(const Vec& v) const {
        const Vec2 flat = turned({v.z, v.x}, spin_);
        return {flat.y, v.y, flat.x};
    }

    Vec mesh_corner() {
        const Render& render = draw_.emitter.render;
        const auto [triangle, side] = find_triangle();
        const Num mesh = draw_.texture("mesh", plan_.mesh);
        const Nums row =
            draw_.call("row", 1, {{triangle}, {1.0 * MeshRecipe::texels_in_a_row}}, Rate::Particle, Type::Integer);
        const Num vertex = 2 * draw_.call("corner", 1, {{3}}, Rate::Vertex)[0];
        const auto read = [&](std::string_view as, Num texel) {
            return rgba_of(draw_.call(as, 4, {{mesh}, row, {texel}}));
        };
        const Vec2 uv = label("uv", vec2_of(nums_of(read("floats", vertex + 1))));
        surface_.uv = per_pixel(uv);
        if (render.vertex_colors) surface_.vertex_color = label("vertex_color", read("bytes", vertex) * (1 / 255.0));
        const Rgba packed = read("halves", vertex + 1);
        const Vec normal = label("own_normal", packed.rgb * (1 / 32767.0) - Vec(1, 1, 1));
        const Rgba plane = read("floats", 6);
        const Rgba front = plane * (packed.a - 1);

        const Vec2 flat_pivot = draw_.uniform("pivot", glm::dvec2(plan_.pivot));
        const Vec pivot(flat_pivot.x, flat_pivot.y, 0);
        Vec scale(size_.x, size_.y, size_.x);
        if (render.scale != Render().scale) {
            // A mesh that is flattened still needs normals and sides.
            const Parts own = draw_.follow(render.scale, "mesh_scale");
            scale = label("scale", scale * Vec(max(own[0], 1e-4), max(own[1], 1e-4), max(own[2], 1e-4)));
        }
        const Vec point = label("point", read("floats", vertex).rgb) + normal * displacement(draw_, {uv.x, 1 - uv.y});
        if (plan_.orders_faces || plan_.culls)
            surface_.shown = sees(label("plane", plan_.culls ? front : plane * side), pivot, scale);
        if (is_shaded()) {
            const Vec leaning(normal.x / scale.x, normal.y / scale.y, normal.z / scale.z);
            const Num to_camera = plan_.culls ? 1 : select(sees(front, pivot, scale), 1, -1);
            surface_.normal = label("normal", axes_ * spun(normalize(leaning)) * to_camera);
        }
        return select(surface_.shown, spun((point - pivot) * scale), Vec());
    }

    /// Whether the camera is before a plane of the mesh.
    Num sees(const Rgba& plane, const Vec& pivot, const Vec& scale) {
        const Num is_near = eye_.is_perspective;
        const Vec eye = select(is_near, eye_.position - surface_.center, eye_.axes.z);
        const Vec2 unspun = turned({dot(eye, axes_.z), dot(eye, axes_.x)}, {spin_.x, -spin_.y});
        const Vec on_mesh = Vec(unspun.y / scale.x, dot(eye, axes_.y) / scale.y, unspun.x / scale.z) + pivot * is_near;
        return 0 < dot(plane.rgb, on_mesh) + plane.a * is_near;
    }

    DrawRecorder& draw_;
    const Eye& eye_;
    const DrawPlan& plan_;
    Surface surface_;
    Num corners_;
    Vec2 size_, spin_;
    Vec direction_;
    Basis axes_;
};

Surface place_strip_vertex(DrawRecorder& draw) {
    const Num item = draw.call("item", 1, {{1}, {1.0 * recipe_of(draw.plan.indices).group}}, Rate::Vertex)[0];
    const Num vertex = draw.stream(item, 0, sizeof(StripVertex) / texel_bytes);
    draw.place_values(item, sizeof(StripVertex) / texel_bytes);
    const Nums first = draw.floats(vertex, 0);
    const Nums second = draw.floats(vertex, 1);
    const Num half_width = label("half_width", first[3]);
    const Vec along = label("along", vec_of(second));

    Surface surface{.center = label("place", vec_of(first)), .tint = read_tint(draw, vertex, 2)};
    if (draw.emitter.render.glow.highest().x != 0) surface.glow = label("glow", second[3]);
    const Vec side = label("side", unit_or(cross(along, draw.eye.seen_from(surface.center)), Vec()));
    surface.position = label("position", surface.center + side * half_width);
    // The distance from its middle and its width change evenly as it tapers, which v does not. See sim/show/mitre.h.
    const Num width = label("width", length(along) * select(half_width, abs(half_width), 1));
    const Vec2 uv = vec2_of(draw.floats(vertex, 2));
    const Vec on_strip = per_pixel(label("on_strip", Vec(uv.x, (uv.y - 0.5) * width, width)));
    surface.uv = label("uv", Vec2{on_strip.x, saturate(0.5 + on_strip.y / max(on_strip.z, 1e-20))});
    return surface;
}

}  // namespace

Surface place_vertex(DrawRecorder& draw) {
    return draw.plan.geometry == Geometry::Strip ? place_strip_vertex(draw) : ParticlePlacer(draw).place();
}

}  // namespace mote
