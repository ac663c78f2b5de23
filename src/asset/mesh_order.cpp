// Of two triangles that face the camera, the one whose plane lies further out from the mesh's middle is the likelier
// to hide the other (Sander, Nehab and Barczak, "Fast triangle reordering for vertex locality and reduced overdraw").

#include "asset/mesh_order.h"
#include "effect/sorting.h"

#include <algorithm>
#include <cmath>

namespace mote {

std::vector<OrderedTriangle> blending_order(const Mesh& mesh) {
    const auto corner = [&mesh](std::size_t vertex) { return glm::dvec3(mesh.vertices[vertex].position); };
    const auto twice_area = [&](std::size_t i) {
        return glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i));
    };
    glm::dvec3 middle(0);
    double area = 1e-300;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) {
        middle += (corner(i) + corner(i + 1) + corner(i + 2)) / 3.0 * glm::length(twice_area(i));
        area += glm::length(twice_area(i));
    }
    middle /= area;
    double volume = 0;  // Negative if it is wound inside out.
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) volume += glm::dot(corner(i) - middle, twice_area(i));

    std::vector<OrderedTriangle> order;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) {
        const glm::dvec3 normal = twice_area(i) / std::copysign(std::max(glm::length(twice_area(i)), 1e-300), volume);
        order.push_back({i, glm::dvec4(normal, -glm::dot(normal, corner(i))), std::signbit(volume) ? -1.0F : 1.0F});
    }
    sort_in_any_way(order, {}, [&](const OrderedTriangle& triangle) {
        return std::pair(-glm::dot(glm::dvec4(triangle.plane), glm::dvec4(middle, 1)), triangle.first_vertex);
    });
    return order;
}

}  // namespace mote
