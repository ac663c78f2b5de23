// Following a game that moves its origin.

#include "sim/instance.h"

namespace mote {

void Instance::shift_origin(const glm::dvec3& new_origin) {
    const auto shift = [&](Inputs& inputs, std::vector<BirthRequest>& requests, MovingPose& pose) {
        pose.translate(-new_origin);
        for (const std::size_t index : plan().place_parameters)
            inputs.parameters[index] = glm::dvec4(inputs.parameters[index]) - glm::dvec4(new_origin, 0);
        for (BirthRequest& request : requests) {
            request.pose.position -= new_origin;
            request.standing.position -= new_origin;
            if (request.position) request.position = glm::dvec3(*request.position) - new_origin;
        }
    };
    shift(state_.inputs, state_.requests, state_.pose);
    if (opening_.kept) shift(opening_.inputs, opening_.requests, opening_.pose);
    state_.shifted += new_origin;
    for (MovingPose& pose : state_.body_poses) pose.translate(-new_origin);
    move_world_particles(-new_origin * state_.inputs.mirror / state_.inputs.scale);
}

void Instance::rescale(double scale, const glm::dvec3& mirror) {
    // Particles are kept in the effect's own units, so they would otherwise move about the world's origin.
    Inputs& inputs = state_.inputs;
    const glm::dvec3 moved = state_.pose.wanted.position * (mirror / scale - inputs.mirror / inputs.scale);
    move_world_particles(moved);
    inputs.scale = scale;
    inputs.mirror = mirror;
}

void Instance::move_world_particles(const glm::dvec3& by) {
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        if (plan().emitters[i].emitter->space == Space::Local) continue;
        for (Block& block : state_.emitters[i].pool.blocks()) block.origin += by;
    }
}

}  // namespace mote
