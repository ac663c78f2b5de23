#include <bit>

#include "asset/pack/byte_reader.h"
#include "convert/importers/godot/particles.h"
#include "effect/maths.h"

namespace mote {
namespace {

/// As Godot 4 numbers them.
enum class GodotShape { Point, Ball, Shell, Box, Points, DirectedPoints, Ring };

/// Godot's spread is a square of two angles. This is the cone that goes as far forward on average.
double cone_like(double spread, double flatness) {
    if (spread <= 0 || spread >= 180) return std::clamp(spread, 0.0, 180.0);
    constexpr int steps = 64;
    double forward = 0;
    for (int i = 0; i < steps; ++i) {
        const double pitch = glm::radians(spread * (1 - flatness)) * (i + 0.5) / steps;
        const double depth = std::copysign(std::sqrt(std::abs(std::cos(pitch))), std::cos(pitch));
        forward += depth / std::hypot(depth, std::sin(pitch)) / steps;
    }
    forward *= std::sin(glm::radians(spread)) / glm::radians(spread);
    return rounded(glm::degrees(std::acos(std::clamp(2 * forward - 1, -1.0, 1.0))), 3);
}

class BirthReader {
public:
    BirthReader(const GodotParticles& from, Emitter& emitter) : from_(from), rules_(from.rules), e_(emitter) {}

    void read_launch() {
        glm::dvec3 direction = rules_["direction"].vector({1, 0, 0});
        if (from_.is_flat) direction.z = 0;
        direction = glm::length(direction) > 0 ? glm::normalize(from_.aligned(direction))
                    : from_.is_flat            ? glm::dvec3(1, 0, 0)
                                               : glm::dvec3(0, 0, 1);
        const double spread = std::clamp(rules_["spread"].number(45), 0.0, 180.0);
        const double flatness = from_.is_flat ? 0 : std::clamp(rules_["flatness"].number(), 0.0, 1.0);
        const glm::dvec3 scaled = direction * from_.stance.scale;
        const double factor = spread < 45 ? glm::length(scaled) : from_.stance.mean_scale();
        const Curve speed = from_.amount("initial_velocity") * (from_.unit * factor * from_.pace);
        e_.inherit_velocity = std::clamp(rules_["inherit_velocity_ratio"].number(), -100.0, 100.0);
        launch_ = {glm::length(scaled) > 0 ? glm::round(glm::normalize(scaled) * 1e4) / 1e4 + 0.0 : direction,
                   from_.is_flat ? spread : cone_like(spread, 0), from_.is_flat};
        if (speed.is(0)) return;
        e_.speed = speed.value();
        e_.launch = launch_;
        if (flatness == 0) return;
        const glm::dvec3 side = glm::cross(glm::dvec3(0, 1, 0), direction);
        const glm::dvec3 thin =
            from_.stance.turn *
            glm::normalize(glm::cross(glm::length(side) > 1e-4 ? side : glm::dvec3(0, 0, 1), direction));
        add_code(e_.initializers,
                 fmt::format("velocity = normalize(velocity - {0} * dot(velocity, {0}) * {1}) * length(velocity)",
                             code_of(thin), code_of(flatness)));
    }

    void read_shape() {
        const int number = rules_["emission_shape"].whole();
        const double radius = std::abs(rules_["emission_sphere_radius"].number(1)) * from_.unit;
        switch (static_cast<GodotShape>(from_.is_old && number > 0 ? number + 1 : number)) {
            case GodotShape::Point: break;
            case GodotShape::Ball:
                from_.is_cpu&& from_.is_2d ? e_.shape = CircleShape{.radius = radius, .inner_radius = radius}
                                           : e_.shape = SphereShape{radius, radius};
                add_code(e_.initializers, "position = mix(origin, position, random())  // Denser toward the middle.");
                break;
            case GodotShape::Shell: e_.shape = SphereShape{radius, radius}; break;
            case GodotShape::Box: read_box(); break;
            case GodotShape::Points: read_points(false); break;
            case GodotShape::DirectedPoints: read_points(true); break;
            case GodotShape::Ring: read_ring(); break;
            default: from_.note("emission_shape", "this shape is unknown, so a point stands in");
        }
        scale_shape(e_, rules_["emission_shape_scale"].vector(glm::dvec3(1)) * from_.stance.scale);
        e_.position += from_.stance.turn *
                       (from_.aligned(rules_["emission_shape_offset"].vector()) * from_.stance.scale * from_.unit);
        if (from_.is_flat && has_depth()) add_code(e_.initializers, "position.z = origin.z");
    }

private:
    [[nodiscard]] bool has_depth() const { return is_deep_ring_ || std::holds_alternative<SphereShape>(e_.shape); }

    void read_box() {
        const glm::dvec3 half =
            rules_[from_.is_cpu && from_.is_2d ? "emission_rect_extents" : "emission_box_extents"].vector(
                glm::dvec3(1));
        e_.shape = BoxShape{glm::abs(half) * glm::dvec3(2, 2, from_.is_flat ? 0 : 2) * from_.unit};
    }

    void read_ring() {
        const bool is_plain = from_.is_cpu && from_.is_2d;
        const double outer = std::abs(rules_["emission_ring_radius"].number(1)) * from_.unit;
        const double inner = std::abs(rules_["emission_ring_inner_radius"].number(is_plain ? 0.8 : 0)) * from_.unit;
        const double height = is_plain ? 0 : rules_["emission_ring_height"].number(1) * from_.unit;
        glm::dvec3 axis = from_.aligned(rules_["emission_ring_axis"].vector({0, 0, 1}));
        axis = glm::length(axis) > 0 ? glm::normalize(axis) : glm::dvec3(0, 0, 1);
        const glm::dvec3 reach = glm::abs(axis);
        const double most = std::max({reach.x, reach.y, reach.z});
        const Plane plane = reach.z == most ? Plane::XY : reach.y == most ? Plane::XZ : Plane::YZ;
        if (most < 0.999)
            from_.note("emission_ring_axis", "the ring lies in the nearest of the emitter's three planes");
        if (rules_["emission_ring_cone_angle"].number(90) < 89 && height > 0)
            from_.note("emission_ring_cone_angle", "the ring is as wide at its top as at its foot");
        e_.shape = CircleShape{plane, std::max(outer, inner), std::min(outer, inner)};
        is_deep_ring_ = plane != Plane::XY;
        if (height != 0 && (is_deep_ring_ || !from_.is_2d))
            add_code(e_.initializers, fmt::format("position += {} * random(-0.5, 0.5)",
                                                  code_of(from_.stance.turn * (axis * from_.stance.scale) * height)));
    }

    /// A CPU node lists them. A GPU node has them as the pixels of an image.
    [[nodiscard]] std::vector<glm::dvec3> vectors(const char* list, const char* texture) const {
        std::vector<double> numbers = rules_[list].numbers;
        std::size_t width = from_.is_2d ? 2 : 3;
        const GodotObject image = from_.resource(rules_, texture).object("image");
        if (const std::string& format = image["data"]["format"].text; format.ends_with("Float")) {
            width = format.size() - std::string_view("Float").size();
            const std::string bytes = godot_bytes(image["data"]["data"]);
            for (ByteReader in(bytes); numbers.size() < bytes.size() / 4;) {
                const auto number = std::bit_cast<float>(in.u32());
                numbers.push_back(std::abs(number) < 1e6F ? number : 0);
            }
            numbers.resize(std::min(numbers.size(), width * static_cast<std::size_t>(
                                                                std::max(rules_["emission_point_count"].whole(1), 0))));
        }
        std::vector<glm::dvec3> points;
        for (std::size_t i = 0; width >= 2 && i + width <= numbers.size(); i += width)
            points.push_back(from_.aligned({numbers[i], numbers[i + 1], width > 2 ? numbers[i + 2] : 0}));
        return points;
    }

    /// One of the launch's directions about a point's normal, evenly spread as `index` counts.
    [[nodiscard]] glm::dvec3 direction_from(const glm::dvec3& normal, std::size_t index) const {
        const glm::dvec2 share = glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(index) + 0.5);
        if (from_.is_flat || from_.is_2d) {
            const glm::dvec3 own = rotation_matrix({0, 0, (2 * share.x - 1) * launch_.spread}) * launch_.direction;
            return normal * own.x + glm::dvec3(normal.y, -normal.x, 0) * own.y;
        }
        const double height = 1 - share.x * (1 - unit_circle(launch_.spread / 360).x);
        const glm::dvec2 across = unit_circle(share.y) * std::sqrt(1 - height * height);
        const glm::dvec3 own = basis_around(glm::normalize(launch_.direction)) * glm::dvec3(across.x, height, across.y);
        const glm::dvec3 tangent =
            glm::normalize(glm::cross(std::abs(normal.z) < 0.999 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0), normal));
        return glm::dmat3(tangent, glm::cross(tangent, normal), normal) * own;
    }

    /// Each point becomes a speck of a triangle, which faces the way that its particles go.
    void read_points(bool is_directed) {
        constexpr std::size_t most_points = 16384;
        constexpr std::size_t fewest_directions = 512;
        const std::vector<glm::dvec3> points = vectors("emission_points", "emission_point_texture");
        const std::vector<glm::dvec3> normals = vectors("emission_normals", "emission_normal_texture");
        if (points.empty())
            return from_.note("emission_shape", "its points are not in the file, so one point stands in");
        if (rules_.object("emission_color_texture") || !rules_["emission_colors"].numbers.empty())
            from_.note("emission_shape", "the points' own colours are left out");
        is_directed &= normals.size() == points.size() && e_.launch;
        const std::size_t count = std::min(
            is_directed ? points.size() * (fewest_directions / points.size() + 1) : points.size(), most_points);
        double speck = 1e-4;
        for (const glm::dvec3& point : points) speck = std::max(speck, glm::length(point) * from_.unit * 2e-4);
        Mesh mesh;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t index = i * points.size() / count;
            const glm::dvec3 outward = is_directed && glm::length(normals[index]) > 0
                                           ? direction_from(glm::normalize(normals[index]), i)
                                           : glm::dvec3(0);
            const glm::dmat3 axes =
                basis_around(glm::length(outward) > 0 ? glm::normalize(outward) : glm::dvec3(0, 0, 1)) * speck;
            for (const glm::dvec3& corner : {glm::dvec3(0), axes[2], axes[0]})
                mesh.vertices.push_back({points[index] * from_.unit + corner});
        }
        e_.shape = MeshShape{from_.import.add_file(std::move(mesh))};
        if (is_directed) e_.launch.reset();
    }

    const GodotParticles& from_;
    const GodotObject& rules_;
    Emitter& e_;
    Launch launch_;
    bool is_deep_ring_ = false;
};

}  // namespace

void read_godot_birth(const GodotParticles& from, bool is_sub_emitter, Emitter& emitter) {
    emitter.position = from.stance.position;
    emitter.rotation = tidy_angles(from.stance.turn);
    emitter.space = from.is_local ? Space::Local : Space::World;
    const double shortest = 1 - std::clamp(from.rules["lifetime_randomness"].number(), 0.0, 1.0);
    emitter.life = between(shortest * from.lifetime / from.pace, from.lifetime / from.pace);
    if (from.is_old && shortest < 1)
        from.note("lifetime_randomness",
                  "a short life runs through the whole of its curves, where Godot 3 cuts them off");
    BirthReader reader(from, emitter);
    reader.read_launch();
    if (!is_sub_emitter) reader.read_shape();
}

}  // namespace mote
