#include "effect/world.h"

namespace mote {
namespace {

Field center_row(glm::dvec3& center) {
    return {.key = "center", .value = &center, .unit = "m", .tip = "Its place in its space."};
}

Field space_row(ColliderSpace& space) {
    static constexpr std::array<std::string_view, 2> names = {"world", "effect"};
    return {.key = "space",
            .value = choice(space, names),
            .tip = "It stays put in the world, or is placed, turned and scaled with the effect."};
}

Field rotation_row(glm::dvec3& rotation) {
    return {.key = "rotation", .value = &rotation, .unit = "°", .tip = "About x, then y, then z."};
}

}  // namespace

Fields fields(PlaneCollider& plane) {
    return {{.key = "point", .value = &plane.point, .unit = "m", .tip = "Any point on the plane."},
            {.key = "normal",
             .value = &plane.normal,
             .role = Role::Direction,
             .tip = "The side that particles hit. From behind they pass through."},
            space_row(plane.space)};
}

Fields fields(SphereCollider& sphere) {
    return {center_row(sphere.center),
            {.key = "radius",
             .value = &sphere.radius,
             .unit = "m",
             .range = non_negative,
             .tip = "From the centre to the surface."},
            space_row(sphere.space)};
}

Fields fields(BoxCollider& box) {
    return {
        center_row(box.center),
        {.key = "size", .value = &box.size, .unit = "m", .range = non_negative, .tip = "Full width, height and depth."},
        rotation_row(box.rotation),
        space_row(box.space)};
}

Fields fields(MeshCollider& mesh) {
    return {{.key = "path",
             .value = &mesh.path,
             .label = "Mesh",
             .role = Role::MeshFile,
             .tip = "An OBJ, glTF or FBX file. Both sides of every triangle stop particles."},
            center_row(mesh.center),
            rotation_row(mesh.rotation),
            {.key = "scale",
             .value = &mesh.scale,
             .range = non_negative,
             .tip = "Multiplies the mesh's size.",
             .scales_as = "m"},
            space_row(mesh.space)};
}

Fields fields(World& world) {
    // Gravity is the game's to set, so scaling an effect changes each emitter's share of it instead.
    return {{.key = "gravity",
             .value = &world.gravity,
             .unit = "m/s²",
             .tip = "Each emitter multiplies this by its own gravity. A game may override it.",
             .scales_as = ""},
            {.key = "colliders",
             .value = list(world.colliders),
             .tip = "What emitters with collision can hit. Nested effects hit them too."},
            {.key = "lights",
             .value = list(world.lights),
             .tip = "For materials with lighting. With none, a default pair lights them. A game's own replace them."}};
}

}  // namespace mote
