#pragma once

// What stands around an effect: colliders, reference models and the grid.

#include "picture/renderer.h"

namespace mote {

struct Prop {
    enum class Kind { Solid, Plane, Grid };

    Kind kind = Kind::Solid;
    std::shared_ptr<const Mesh> mesh{};
    glm::mat4 model{1};
    glm::vec4 color{0.27F, 0.285F, 0.32F, 1};
    double cell = 1;
};

/// One unit across, around the origin.
const std::shared_ptr<const Mesh>& unit_cube();
const std::shared_ptr<const Mesh>& unit_sphere();

/// Planes and grids have no end, so they are drawn around what the camera looks at.
std::vector<Prop> collider_props(const Plan& plan, const Camera& camera);
/// On the ground, or facing a camera that looks straight along an axis. `cell` is in metres.
Prop grid_prop(const Camera& camera, double cell);

/// In the order given. All but grids write depth. Point lights brighten them, and the ground under a grid.
void draw_props(Renderer& renderer, std::span<const Prop> props, const View& view, bool linear,
                std::span<const Light> lights = {});

}  // namespace mote
