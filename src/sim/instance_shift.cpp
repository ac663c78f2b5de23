// Following a game that moves its origin.

#include "sim/instance.h"
#include "sim/nest.h"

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
    for (Event& event : state_.delayed) event.base -= new_origin;
    for (Nest& nest : nests_) {
        for (NestedPlaying& playing : nest.playings()) {
            playing.instance.shift_origin(new_origin);
            if (playing.carrier) playing.carrier->move({glm::dmat3(1), -new_origin});
        }
    }
}

void Instance::rescale(double scale, const glm::dvec3& mirror) {
    rescale_about(glm::dvec3(state_.pose.wanted.position), scale, mirror);
}

void Instance::rescale_about(const glm::dvec3& center, double scale, const glm::dvec3& mirror) {
    // Particles are kept in the effect's own units, so they would otherwise move about the world's origin.
    Inputs& inputs = state_.inputs;
    const glm::dvec3 moved = center * (mirror / scale - inputs.mirror / inputs.scale);
    move_world_particles(moved);
    const glm::dvec3 growth = mirror * scale / (inputs.mirror * inputs.scale);
    const Affine change{{growth.x, 0, 0, 0, growth.y, 0, 0, 0, growth.z}, center - growth * center};
    for (Event& event : state_.delayed) event.base = change * event.place() - glm::dvec3(event.position);
    for (Nest& nest : nests_) {
        for (NestedPlaying& playing : nest.playings()) {
            Instance& own = playing.instance;
            own.rescale_about(center, own.state_.inputs.scale * scale / inputs.scale, mirror);
            const glm::dvec3 place = own.state_.pose.wanted.position;
            own.state_.pose.translate(change * place - place);
            if (playing.carrier) playing.carrier->move(change);
        }
    }
    inputs.scale = scale;
    inputs.mirror = mirror;
}

void Instance::move_world_particles(const glm::dvec3& by) {
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        if (plan().emitters[i].emitter->space == Space::Local) continue;
        for (Block& block : state_.emitters[i].pool.blocks()) block.origin += by;
        state_.emitters[i].remains.move(by);
    }
}

}  // namespace mote
