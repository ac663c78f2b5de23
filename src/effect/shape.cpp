#include "effect/shape.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 3> plane_names = {"xy", "xz", "yz"};

Field plane_row(Plane& plane) {
    return {.key = "plane", .value = choice(plane, plane_names), .tip = "xy faces the front; xz lies on the ground."};
}

Field radius_row(double& radius, std::string_view tip) {
    return {.key = "radius", .value = &radius, .unit = "m", .range = non_negative, .tip = tip};
}

Field inner_radius_row(double& radius) {
    return {.key = "inner_radius",
            .value = &radius,
            .unit = "m",
            .range = non_negative,
            .tip = "Leaves the middle empty. Equal to the radius, births are on the rim.",
            .varies_with = "radius"};
}

Field arc_row(Spacing& spacing) {
    return {.key = "arc",
            .value = &spacing.arc,
            .unit = "°",
            .range = {0, 360},
            .tip = "The part of the full turn that is used, from the shape's first axis.",
            .aspect = Aspect::None};
}

Field even_row(Integer& places) {
    return {.key = "even",
            .value = &places,
            .label = "Even places",
            .range = {0, 1e6},
            .tip = "Births visit this many evenly spaced places in turn. 0 places them at random."};
}

}  // namespace

Fields fields(PointShape& /*shape*/) {
    return {};
}

Fields fields(CircleShape& shape) {
    return {plane_row(shape.plane), radius_row(shape.radius, "From the centre to the rim."),
            inner_radius_row(shape.inner_radius), arc_row(shape.spacing), even_row(shape.spacing.even)};
}

Fields fields(SphereShape& shape) {
    return {radius_row(shape.radius, "From the centre to the surface."),
            inner_radius_row(shape.inner_radius),
            {.key = "angle",
             .value = &shape.angle,
             .unit = "°",
             .range = {0, 180},
             .tip = "How far down from the top (+y) it reaches. 90 is a dome.",
             .aspect = Aspect::None}};
}

Fields fields(BoxShape& shape) {
    return {{.key = "size",
             .value = &shape.size,
             .unit = "m",
             .range = non_negative,
             .tip = "Full width, height and depth."}};
}

Fields fields(ConeShape& shape) {
    return {{.key = "angle",
             .value = &shape.angle,
             .unit = "°",
             .range = {0, 180},
             .tip = "From the cone's axis (+y) to its side."},
            radius_row(shape.radius, "Of the disc that the cone stands on."),
            inner_radius_row(shape.inner_radius),
            {.key = "length",
             .value = &shape.length,
             .unit = "m",
             .range = non_negative,
             .tip = "Births fill the cone this far out from its disc."},
            arc_row(shape.spacing),
            even_row(shape.spacing.even)};
}

Fields fields(LineShape& shape) {
    return {{.key = "length",
             .value = &shape.length,
             .unit = "m",
             .range = non_negative,
             .tip = "Along x, centred. Speed sends particles straight away from the line."},
            even_row(shape.even)};
}

Fields fields(EllipseShape& shape) {
    return {
        plane_row(shape.plane),
        {.key = "size", .value = &shape.size, .unit = "m", .range = non_negative, .tip = "Full width and height."},
        {.key = "rim", .value = &shape.rim, .label = "Rim only", .tip = "Births are on the outline, not inside it."},
        arc_row(shape.spacing),
        even_row(shape.spacing.even)};
}

Fields fields(MeshShape& shape) {
    return {{.key = "path",
             .value = &shape.path,
             .label = "Mesh",
             .role = Role::MeshFile,
             .tip = "An OBJ, glTF or FBX file. Births cover its surface evenly."},
            {.key = "scale",
             .value = &shape.scale,
             .range = non_negative,
             .tip = "Multiplies the mesh's size.",
             .scales_as = "m"}};
}

Fields fields(ImageShape& shape) {
    return {{.key = "path",
             .value = &shape.path,
             .label = "Image",
             .role = Role::ImageFile,
             .tip = "Births cover this image's opaque pixels."},
            plane_row(shape.plane),
            {.key = "width",
             .value = &shape.width,
             .unit = "m",
             .range = non_negative,
             .tip = "Of the whole image; its height keeps the proportions."},
            {.key = "threshold",
             .value = &shape.threshold,
             .range = zero_to_one,
             .tip = "The least alpha that counts as opaque."}};
}

Fields fields(TorusShape& shape) {
    return {plane_row(shape.plane),
            radius_row(shape.radius, "From the centre to the middle of the tube."),
            {.key = "tube_radius",
             .value = &shape.tube_radius,
             .unit = "m",
             .range = non_negative,
             .tip = "Speed sends particles out from the middle of the tube."},
            {.key = "inner_radius",
             .value = &shape.inner_radius,
             .unit = "m",
             .range = non_negative,
             .tip = "Leaves the tube hollow. At the tube's radius, births are on its skin.",
             .varies_with = "tube_radius"},
            arc_row(shape.spacing),
            even_row(shape.spacing.even)};
}

std::array<int, 2> plane_axes(Plane plane) {
    return {plane == Plane::YZ ? 1 : 0, plane == Plane::XY ? 1 : 2};
}

}  // namespace mote
