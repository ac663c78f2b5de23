#pragma once

#include "sim/compile/particle.h"

namespace mote {

/// In the emitter's own axes.
struct ShapeSample {
    Vec point;
    Vec outward;  ///< Of unit length.
};

ShapeSample sample_shape(Particle& particle);
Vec launch_direction(Particle& particle, const Launch& launch);

ShapeSample sample_mesh(Particle& particle, const Mesh& mesh, double scale);
/// A point on the image's opaque pixels, from its centre, with y up, in units of its width.
std::array<Num, 2> sample_image(Particle& particle, const Image& image, double threshold);

/// How many evenly spaced places the shape's births visit in turn, or 0.
Integer even_places(const Shape& shape);

}  // namespace mote
