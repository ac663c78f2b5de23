#include "sim/carriage.h"

#include "effect/groups.h"
#include "effect/maths.h"

namespace mote {

Carriage::Carriage(const Effect& effect, std::string_view group)
    : groups_(groups_around(effect, group)), loops_(effect, {}) {
    for (const Group* around : groups_) travels_ |= around->path.has_value();
    at_start_ = work_out(0);
}

Affine Carriage::work_out(double time_in_loop) const {
    Affine place;
    for (const Group* group : groups_) {
        const Affine path = group->path ? along_path(*group->path, time_in_loop) : Affine{};
        place = Affine{path.linear * rotation_matrix(group->rotation), group->position + path.offset} * place;
    }
    return place;
}

}  // namespace mote
