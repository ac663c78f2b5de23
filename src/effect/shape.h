#pragma once

#include "effect/fields.h"

namespace mote {

enum class Plane { XY, XZ, YZ };

/// How births are spread along an outline.
struct Spacing {
    double arc = 360;
    Integer even = 0;

    bool operator==(const Spacing&) const = default;
};

struct PointShape {
    static constexpr std::string_view type = "point";
    UnknownKeys unknown{};
    bool operator==(const PointShape&) const = default;
};

struct CircleShape {
    static constexpr std::string_view type = "circle";
    Plane plane = Plane::XY;
    double radius = 1;
    double inner_radius = 0;
    Spacing spacing{};
    UnknownKeys unknown{};
    bool operator==(const CircleShape&) const = default;
};

struct SphereShape {
    static constexpr std::string_view type = "sphere";
    double radius = 1;
    double inner_radius = 0;
    double angle = 180;
    UnknownKeys unknown{};
    bool operator==(const SphereShape&) const = default;
};

struct BoxShape {
    static constexpr std::string_view type = "box";
    glm::dvec3 size{1};
    UnknownKeys unknown{};
    bool operator==(const BoxShape&) const = default;
};

struct ConeShape {
    static constexpr std::string_view type = "cone";
    double angle = 25;
    double radius = 0;
    Spacing spacing{};
    double inner_radius = 0;
    double length = 0;
    UnknownKeys unknown{};
    bool operator==(const ConeShape&) const = default;
};

struct LineShape {
    static constexpr std::string_view type = "line";
    double length = 1;
    Integer even = 0;
    UnknownKeys unknown{};
    bool operator==(const LineShape&) const = default;
};

struct EllipseShape {
    static constexpr std::string_view type = "ellipse";
    Plane plane = Plane::XY;
    glm::dvec2 size{2, 1};
    bool rim = false;
    Spacing spacing{};
    UnknownKeys unknown{};
    bool operator==(const EllipseShape&) const = default;
};

struct MeshShape {
    static constexpr std::string_view type = "mesh";
    std::string path{};
    double scale = 1;
    UnknownKeys unknown{};
    bool operator==(const MeshShape&) const = default;
};

struct ImageShape {
    static constexpr std::string_view type = "image";
    std::string path{};
    Plane plane = Plane::XY;
    double width = 1;
    double threshold = 0.5;
    UnknownKeys unknown{};
    bool operator==(const ImageShape&) const = default;
};

struct TorusShape {
    static constexpr std::string_view type = "torus";
    Plane plane = Plane::XZ;
    double radius = 1;
    double tube_radius = 0.2;
    double inner_radius = 0;
    Spacing spacing{};
    UnknownKeys unknown{};
    bool operator==(const TorusShape&) const = default;
};

using Shape = std::variant<PointShape, CircleShape, SphereShape, BoxShape, ConeShape, LineShape, EllipseShape,
                           MeshShape, ImageShape, TorusShape>;

Fields fields(PointShape& shape);
Fields fields(CircleShape& shape);
Fields fields(SphereShape& shape);
Fields fields(BoxShape& shape);
Fields fields(ConeShape& shape);
Fields fields(LineShape& shape);
Fields fields(EllipseShape& shape);
Fields fields(MeshShape& shape);
Fields fields(ImageShape& shape);
Fields fields(TorusShape& shape);

/// The two axes that span a plane, in the order that its name gives them.
std::array<int, 2> plane_axes(Plane plane);

}  // namespace mote
