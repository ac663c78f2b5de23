#include "effect/maths.h"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace mote {

glm::dvec2 unit_circle(double turns) {
    const double quarters = std::floor(turns * 4 + 0.5);
    const double x = (turns - quarters / 4) * 2 * std::numbers::pi;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }
    sine *= x;
    switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
        case 0: return {cosine, sine};
        case 1: return {-sine, cosine};
        case 2: return {-cosine, -sine};
        default: return {sine, -cosine};
    }
}

double decay(double x) {
    if (!(x > -700)) return 0;
    const double twos = std::floor(x / std::numbers::ln2 + 0.5);
    const double rest = x - twos * std::numbers::ln2;
    double sum = 1;
    for (int n = 14; n > 0; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, static_cast<int>(twos));
}

glm::dmat3 rotation_matrix(const glm::dvec3& degrees) {
    const glm::dvec2 x = unit_circle(degrees.x / 360);
    const glm::dvec2 y = unit_circle(degrees.y / 360);
    const glm::dvec2 z = unit_circle(degrees.z / 360);
    return glm::dmat3(z.x, z.y, 0, -z.y, z.x, 0, 0, 0, 1) * glm::dmat3(y.x, 0, -y.y, 0, 1, 0, y.y, 0, y.x) *
           glm::dmat3(1, 0, 0, 0, x.x, x.y, 0, -x.y, x.x);
}

glm::dvec3 angles_of(const glm::dmat3& turn) {
    const double level = std::hypot(turn[0].x, turn[0].y);
    const glm::dvec3 radians = level > 1e-9
                                   ? glm::dvec3(std::atan2(turn[1].z, turn[2].z), std::atan2(-turn[0].z, level),
                                                std::atan2(turn[0].y, turn[0].x))
                                   : glm::dvec3(std::atan2(-turn[2].y, turn[1].y), std::atan2(-turn[0].z, level), 0);
    return glm::round(glm::degrees(radians) * 1e6) / 1e6 + 0.0;
}

glm::dmat3 basis_around(const glm::dvec3& up) {
    const glm::dvec3 helper = std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, -up.z, 0);
    const glm::dvec3 x = glm::normalize(glm::cross(up, helper));
    return {x, up, glm::cross(x, up)};
}

}  // namespace mote
