#include "sim/pose.h"

#include <algorithm>

#include "effect/maths.h"

namespace mote {

Affine Affine::inverse() const {
    const glm::dmat3 back = glm::inverse(linear);
    return {back, -(back * offset)};
}

Pose between(const Pose& from, const Pose& to, double share) {
    if (share >= 1 || from == to) return to;
    Pose pose{from.position + (to.position - from.position) * share, from.rotation};
    if (from.rotation == to.rotation) return pose;
    // A straight blend, which unlike slerp needs no trigonometry from the C library.
    const glm::dquat nearer = glm::dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
    pose.rotation = glm::normalize(from.rotation * (1 - share) + nearer * share);
    return pose;
}

Affine along_path(const EmitterPath& path, double time) {
    const std::vector<PathKey>& keys = path.keys;
    if (keys.empty()) return {};
    const std::ptrdiff_t after = std::ranges::upper_bound(keys, time, {}, &PathKey::time) - keys.begin();
    const auto key = [&](std::ptrdiff_t step) -> const PathKey& {
        return keys[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(after + step, 0, std::ssize(keys) - 1))];
    };
    const PathKey& from = key(-1);
    const PathKey& to = key(0);
    if (&from == &to) return {rotation_matrix(from.rotation), from.position};

    const glm::dvec3 ease = ease_polynomial(from.ease);
    double u = (time - from.time) / (to.time - from.time);
    u *= ease.x + u * (ease.y + u * ease.z);
    // Past its ends a closed path goes on round, and an open one goes straight on.
    const bool closed = keys.size() > 2 && keys.front().position == keys.back().position;
    const glm::dvec3 before = after > 1 ? key(-2).position
                              : closed  ? keys[keys.size() - 2].position
                                        : 2.0 * from.position - to.position;
    const glm::dvec3 beyond = after + 1 < std::ssize(keys) ? key(1).position
                              : closed                     ? keys[1].position
                                                           : 2.0 * to.position - from.position;
    return {rotation_matrix(from.rotation + (to.rotation - from.rotation) * u),
            path.smooth ? spline(before, from.position, to.position, beyond, u)
                        : from.position + (to.position - from.position) * u};
}

}  // namespace mote
