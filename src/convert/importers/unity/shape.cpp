// Unity's shapes face +z, and Mote's +y. So the emitter's y and z are the shape's z and y, which also mirrors it.
#include <algorithm>

#include "convert/importers/unity/system.h"
#include "effect/maths.h"

namespace mote {
namespace {

enum class UnityShape {
    Sphere,
    SphereShell,
    Hemisphere,
    HemisphereShell,
    Cone,
    Box,
    Mesh,
    ConeShell,
    ConeVolume,
    ConeVolumeShell,
    Circle,
    CircleEdge,
    Edge,
    MeshRenderer,
    SkinnedMesh,
    BoxShell,
    BoxEdge,
    Donut,
    Rectangle
};

class ShapeReader {
public:
    ShapeReader(const UnitySystem& from, const Tree& shape, Emitter& emitter)
        : from_(from),
          shape_(shape),
          e_(emitter),
          type_(static_cast<UnityShape>(shape["type"].whole())),
          radius_(std::abs(value_of("radius", 1))) {}

    void read_shape() {
        const double hollow = is_one_of({UnityShape::SphereShell, UnityShape::HemisphereShell, UnityShape::ConeShell,
                                         UnityShape::ConeVolumeShell, UnityShape::CircleEdge})
                                  ? 1
                                  : 1 - std::clamp(shape_["radiusThickness"].number(1), 0.0, 1.0);
        if (type_ >= UnityShape::Sphere && type_ <= UnityShape::HemisphereShell) {
            e_.shape = SphereShape{radius_, radius_ * hollow, type_ >= UnityShape::Hemisphere ? 90.0 : 180.0};
            if (value_of("arc", 360) < 360) from_.note("Shape", "the sphere is whole, and not an arc");
        } else if (is_one_of({UnityShape::Cone, UnityShape::ConeShell, UnityShape::ConeVolume,
                              UnityShape::ConeVolumeShell})) {
            e_.shape =
                ConeShape{std::clamp(shape_["angle"].number(25), 0.0, 90.0), radius_, spacing("arc"), radius_ * hollow,
                          type_ >= UnityShape::ConeVolume ? std::abs(shape_["length"].number(5)) : 0};
        } else if (is_one_of({UnityShape::Circle, UnityShape::CircleEdge})) {
            e_.shape = CircleShape{Plane::XZ, radius_, radius_ * hollow, spacing("arc")};
        } else if (type_ == UnityShape::Donut) {
            const double tube = std::abs(shape_["donutRadius"].number(0.2));
            e_.shape = TorusShape{Plane::XZ, radius_, tube, tube * hollow, spacing("arc")};
        } else if (type_ == UnityShape::Edge) {
            e_.shape = LineShape{2 * radius_, spacing("radius").even};
            e_.launch = Launch{{0, 0, 1}};
        } else if (is_one_of({UnityShape::Box, UnityShape::BoxShell, UnityShape::BoxEdge, UnityShape::Rectangle})) {
            const glm::dvec3 size =
                shape_["m_Scale"].exists()
                    ? glm::dvec3(1)
                    : glm::dvec3(shape_["boxX"].number(1), shape_["boxZ"].number(1), shape_["boxY"].number(1));
            e_.shape = BoxShape{glm::abs(size) * glm::dvec3(1, type_ == UnityShape::Rectangle ? 0 : 1, 1)};
            e_.launch = Launch{};
            if (type_ == UnityShape::BoxShell || type_ == UnityShape::BoxEdge)
                from_.note("Shape", "births fill the box, and not only its outside");
        } else {
            return read_mesh();
        }
        const glm::dvec3 scale = shape_["m_Scale"].vector(glm::dvec3(1)) * from_.shape_scale;
        scale_shape(e_, {scale.x, scale.z, scale.y});
    }

    void read_randomness() {
        const double random = shape_["randomDirectionAmount"].number(shape_["randomDirection"].number());
        const double spherical =
            std::holds_alternative<SphereShape>(e_.shape) ? 0 : shape_["sphericalDirectionAmount"].number();
        const auto lean = [&](std::string_view toward, double share) {
            add_code(e_.initializers,
                     fmt::format("velocity = normalize(mix(normalize(velocity), normalize({}), {})) * length(velocity)",
                                 toward, code_of(share)));
        };
        constexpr std::string_view anywhere = "vec3(random(-1, 1), random(-1, 1), random(-1, 1))";
        if (const auto* cone = std::get_if<ConeShape>(&e_.shape); random >= 1) {
            e_.launch = Launch{.spread = cone != nullptr && cone->length == 0 ? cone->angle : 180};
        } else if (random > 0 && e_.speed != Emitter().speed) {
            lean(anywhere, random);
        }
        if (spherical > 0 && e_.speed != Emitter().speed) lean("position - origin", spherical);
        if (const double jitter = shape_["randomPositionAmount"].number(); jitter > 0)
            add_code(e_.initializers,
                     fmt::format("position += normalize({}) * {}", anywhere, code_of(jitter * from_.metres)));
        if (shape_["alignToDirection"].flag())
            from_.note("Shape", "particles are not turned to the way that they start");
        if (shape_["m_Texture"]["fileID"].id() != 0)
            from_.note("Shape", "its texture neither tints nor removes particles");
    }

private:
    [[nodiscard]] bool is_one_of(std::initializer_list<UnityShape> types) const {
        return std::ranges::count(types, type_) > 0;
    }
    [[nodiscard]] double value_of(const char* key, double otherwise) const {
        return shape_[key]["value"].number(shape_[key].number(otherwise));
    }

    [[nodiscard]] Spacing spacing(const char* key) const {
        enum { random, loop, ping_pong, burst_spread };
        const Tree& along = shape_[key];
        const int mode = along["mode"].whole();
        double places = along["spread"].number() > 0 && along["spread"].number() < 1 ? 1 / along["spread"].number() : 0;
        if (mode == burst_spread && !e_.emission.bursts.empty())
            places = static_cast<double>(e_.emission.bursts[0].count);
        if (mode == loop || mode == ping_pong)
            places = std::max(unity_curve(from_.module("Emission")["rateOverTime"]).mean().x /
                                  std::max(std::abs(unity_curve(along["speed"], 1).mean().x), 1e-3),
                              1.0);
        if (mode == ping_pong) from_.note("Shape", "births go round and round, and not to and fro");
        return {std::clamp(value_of("arc", 360), 0.0, 360.0), std::llround(std::min(places, 1e6))};
    }

    void read_mesh() {
        const Path file = type_ == UnityShape::Mesh && !is_built_in(shape_["m_Mesh"])
                              ? from_.assets.find(shape_["m_Mesh"]["guid"].text)
                              : Path();
        const std::optional<std::string> path =
            file.empty() ? std::nullopt : from_.import.name_mesh(from_.name + ": Shape", file);
        if (path) {
            // Unity mirrors a model's x as it reads it, and the change of hand mirrors z.
            e_.rotation =
                tidy_angles(rotation_matrix(e_.rotation) * rotation_matrix({90, 0, 0}) * rotation_matrix({0, 180, 0}));
            e_.shape = MeshShape{*path};
            if (shape_["placementMode"].whole() != 2)
                from_.note("Shape", "births cover the mesh's faces, and not only its corners or edges");
        } else {
            e_.shape = SphereShape{0.5, 0.5};
            from_.note("Shape", "its mesh or sprite is not at hand, so a sphere stands in");
        }
        scale_shape(e_, shape_["m_Scale"].vector(glm::dvec3(1)) * from_.shape_scale);
    }

    const UnitySystem& from_;
    const Tree& shape_;
    Emitter& e_;
    UnityShape type_;
    double radius_;
};

}  // namespace

void read_unity_shape(const UnitySystem& from, Emitter& emitter) {
    const Tree& shape = from.module("Shape");
    // About z, then x, then y, and in the other hand.
    const glm::dvec3 degrees = shape["m_Rotation"].vector();
    const glm::dmat3 turn =
        rotation_matrix({0, -degrees.y, 0}) * rotation_matrix({-degrees.x, 0, 0}) * rotation_matrix({0, 0, degrees.z});
    emitter.position =
        from.stance.position + from.stance.turn * right_handed(shape["m_Position"].vector() * from.shape_scale);
    emitter.rotation = tidy_angles(from.stance.turn * turn * rotation_matrix({-90, 0, 0}));
    emitter.speed = (from.start_value("startSpeed", 5) * (from.metres * from.pace)).value();
    if (shape.exists()) {
        ShapeReader reader(from, shape, emitter);
        reader.read_shape();
        reader.read_randomness();
    } else {
        emitter.launch = Launch{};
    }
    if (emitter.speed == Emitter().speed) emitter.launch.reset();
}

}  // namespace mote
