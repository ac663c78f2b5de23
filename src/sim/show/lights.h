#pragma once

#include "sim/instance.h"
#include "sim/show/batch.h"

namespace mote {

/// Appends the preset's lights where the instance has put them, or else the default ones.
void add_preset_lights(const Instance& instance, Lights& lights);
/// Appends the lights that its particles are now, and those of its nested effects.
void add_particle_lights(const Instance& instance, Lights& lights);

/// Picks the lights of a draw, and lays them out as shaders read them. It keeps its memory.
class LightPacker {
public:
    /// `given` take the place of the preset's among `own`. The texels are the ambient sum, then two for each other
    /// light that reaches the bounds, up to the limit.
    std::span<const glm::vec4> pack(std::span<const Light> own, const std::optional<Lights>& given,
                                    const Bounds& bounds, ColorSpace space);

private:
    std::vector<std::pair<float, const Light*>> ranked_;
    std::vector<glm::vec4> texels_;
};

}  // namespace mote
