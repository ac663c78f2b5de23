// Ear clipping: a corner that turns the way the face does, and whose triangle holds no other corner, can be cut off.

#include "asset/polygon.h"

#include <algorithm>
#include <numeric>

namespace mote {
namespace {

class Polygon {
public:
    explicit Polygon(std::span<const MeshVertex> corners) : corners_(corners) {
        for (std::size_t i = 2; i < corners.size(); ++i) normal_ += glm::cross(at(i - 1) - at(0), at(i) - at(0));
    }

    /// Positive if the three run round the way that the face does.
    [[nodiscard]] double turn(std::size_t a, std::size_t b, std::size_t c) const {
        return glm::dot(glm::cross(at(b) - at(a), at(c) - at(a)), normal_);
    }

    [[nodiscard]] bool is_ear(std::size_t a, std::size_t b, std::size_t c, std::span<const std::size_t> left) const {
        return turn(a, b, c) > 0 && std::ranges::none_of(left, [&](std::size_t other) {
                   return at(other) != at(a) && at(other) != at(b) && at(other) != at(c) && turn(a, b, other) >= 0 &&
                          turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
               });
    }

private:
    [[nodiscard]] glm::dvec3 at(std::size_t corner) const { return corners_[corner].position; }

    std::span<const MeshVertex> corners_;
    glm::dvec3 normal_{0};
};

}  // namespace

void add_polygon(std::span<const MeshVertex> corners, Mesh& mesh) {
    const auto add = [&](std::initializer_list<std::size_t> places) {
        for (const std::size_t place : places) mesh.vertices.push_back(corners[place]);
    };
    if (corners.size() == 3) add({0, 1, 2});
    if (corners.size() <= 3) return;
    const Polygon polygon(corners);
    if (corners.size() == 4) {
        // Along the shorter diagonal, unless that lies outside.
        const glm::vec3 even = corners[2].position - corners[0].position;
        const glm::vec3 odd = corners[3].position - corners[1].position;
        const bool even_is_inside = polygon.turn(0, 1, 2) >= 0 && polygon.turn(0, 2, 3) >= 0;
        const bool odd_is_inside = polygon.turn(0, 1, 3) >= 0 && polygon.turn(1, 2, 3) >= 0;
        const bool by_even =
            even_is_inside != odd_is_inside ? even_is_inside : glm::dot(even, even) < glm::dot(odd, odd);
        return by_even ? add({0, 1, 2, 0, 2, 3}) : add({0, 1, 3, 1, 2, 3});
    }
    std::vector<std::size_t> left(corners.size());
    std::iota(left.begin(), left.end(), 0);
    // A face that crosses itself may run out of ears. It is then cut anywhere, which also bounds the time.
    std::size_t tries_left = 16 * corners.size();
    for (std::size_t first = 0; left.size() > 3;) {
        const auto corner = [&](std::size_t step) { return left[(first + step) % left.size()]; };
        if (tries_left > 0 && !polygon.is_ear(corner(0), corner(1), corner(2), left)) {
            first = (first + 1) % left.size();
            --tries_left;
            continue;
        }
        add({corner(0), corner(1), corner(2)});
        left.erase(left.begin() + static_cast<std::ptrdiff_t>((first + 1) % left.size()));
        first = std::min(first, left.size() - 1);
    }
    add({left[0], left[1], left[2]});
}

}  // namespace mote
