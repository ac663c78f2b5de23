#pragma once

// What Godot's nodes and Unity's systems have in common.
#include "convert/importers/engines/curve.h"
#include "convert/importers/importers.h"

namespace mote {

/// A transform taken apart. A mirror is a negative scale along x, and shear is dropped.
struct Stance {
    explicit Stance(const glm::dmat4& transform);

    /// One factor to stand for all three.
    [[nodiscard]] double mean_scale() const { return (std::abs(scale.x) + std::abs(scale.y) + std::abs(scale.z)) / 3; }

    glm::dvec3 position;
    glm::dmat3 turn{1};
    glm::dvec3 scale{1};
};

/// In degrees, without the noise of a matrix in single precision.
glm::dvec3 tidy_angles(const glm::dmat3& turn);

/// Along the emitter's own axes. Where the shape has no such keys, an initializer does it.
void scale_shape(Emitter& emitter, const glm::dvec3& scale);

/// Moves the emitter to where its forces have their centre, and leaves its births where they are.
void center_on(Emitter& emitter, const glm::dvec3& place);

std::string code_of(const glm::dvec3& vector);
/// Its mean pick, as `share` runs from 0 to 1.
std::string code_of(const Curve& curve, std::string_view share);

/// Leaves alpha as it is.
glm::dvec4 linear_light(const glm::dvec4& srgb);

/// Sets the colour, the alpha, and the intensity that light above white needs. `color` is in the effect's own space.
void paint(Emitter& emitter, const Curve& color, ColorSpace space);

/// Plays `progress` through the texture's frames, of which 1 is all.
void animate_by(Emitter& emitter, const Curve& progress, bool loops);

/// An emitter's own round of emission, within which its times and its rate's curve are given.
struct Cycle {
    std::string place;
    double length = 1;
    bool loops = true;
    double delay = 0;  ///< Negative for one that is prewarmed.
    Curve rate = 0;
};

/// Sets the effect's duration, loop and prewarm, and fits each emitter's emission to them.
void schedule_emitters(std::span<const Cycle> cycles, Import& import);

/// Where a script would turn the effect on, so that an import is never blank.
void show_something(std::span<const Cycle> cycles, Import& import);

}  // namespace mote
