#pragma once

// Functions that give the same bits on every system, which the C library's do not.

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace mote {

/// The cosine and sine of an angle in whole turns. Exact at quarter turns.
glm::dvec2 unit_circle(double turns);

/// e to the power of x, for x of at most 0.
double decay(double x);

/// Turns about x, then y, then z, in degrees.
glm::dmat3 rotation_matrix(const glm::dvec3& degrees);

/// The reverse, to a millionth of a degree. It is for editing, so its bits may differ between systems.
glm::dvec3 angles_of(const glm::dmat3& turn);

/// A rotation that takes +y to the unit vector `up`.
glm::dmat3 basis_around(const glm::dvec3& up);

/// The point `u` of the way from b to c, on the Catmull-Rom curve through all four.
template <class Point, class Number>
Point spline(const Point& a, const Point& b, const Point& c, const Point& d, Number u) {
    const Point leave = (c - a) * Number(0.5);
    const Point reach = (d - b) * Number(0.5);
    const Point span = c - b;
    return b +
           (leave + (span * Number(3) - leave * Number(2) - reach + (leave + reach - span * Number(2)) * u) * u) * u;
}

}  // namespace mote
