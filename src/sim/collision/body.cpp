#include "sim/collision/body.h"

#include "effect/maths.h"

namespace mote {
namespace {

/// The inverse of a rigid motion, applied to a point.
glm::dvec3 into(const Affine& place, const glm::dvec3& point) {
    return (point - place.offset) * place.linear;
}

}  // namespace

Body make_body(const Collider& collider, std::shared_ptr<const Bvh> bvh) {
    using Kind = Body::Kind;
    return std::visit(Overloaded{[](const PlaneCollider& plane) {
                                     return Body{Kind::Plane, plane.point, basis_around(glm::normalize(plane.normal))};
                                 },
                                 [](const SphereCollider& sphere) {
                                     return Body{Kind::Sphere, sphere.center, glm::dmat3(1), glm::dvec3(sphere.radius)};
                                 },
                                 [](const BoxCollider& box) {
                                     return Body{Kind::Box, box.center, rotation_matrix(box.rotation), box.size / 2.0};
                                 },
                                 [&](const MeshCollider& mesh) {
                                     return Body{bvh && mesh.scale > 0 ? Kind::Mesh : Kind::Nothing, mesh.center,
                                                 rotation_matrix(mesh.rotation), glm::dvec3(mesh.scale), bvh};
                                 }},
                      collider);
}

PlacedBody::PlacedBody(const Body& body, const BodyPlace& place)
    : body_(&body),
      from_(place.from),
      to_(place.to),
      scale_(place.scale),
      start_(placed_at(from_)),
      end_(from_ == to_ ? start_ : placed_at(to_)),
      moves_(from_ != to_) {}

Affine PlacedBody::placed_at(const Pose& pose) const {
    const glm::dvec3 mirror = glm::sign(scale_);
    return pose.affine() * Affine{{body_->turn[0] * mirror, body_->turn[1] * mirror, body_->turn[2] * mirror}};
}

Affine PlacedBody::at(double time) const {
    if (time <= 0) return start_;
    return time >= 1 || !moves_ ? end_ : placed_at(between(from_, to_, time));
}

Affine PlacedBody::carry(double start, double end) const {
    return moves_ ? at(end) * at(start).inverse() : Affine{};
}

glm::vec4 PlacedBody::plane(bool at_end) const {
    const Affine& place = at_end ? end_ : start_;
    return {place.linear[1], -glm::dot(place.linear[1], place.offset)};
}

std::pair<glm::dvec3, glm::dvec3> PlacedBody::bounds() const {
    glm::dvec3 half = half_size();
    glm::dvec3 middle(0);
    if (body_->kind == Body::Kind::Mesh) {
        middle = (body_->bvh->high() + body_->bvh->low()) / 2.0 * half.x;
        half = (body_->bvh->high() - body_->bvh->low()) / 2.0 * half.x;
    }
    if (from_.rotation != to_.rotation) {
        half = glm::dvec3(glm::length(half) + glm::length(middle));
        middle = glm::dvec3(0);
    } else {
        half =
            glm::abs(end_.linear[0]) * half.x + glm::abs(end_.linear[1]) * half.y + glm::abs(end_.linear[2]) * half.z;
    }
    return {glm::min(start_ * middle, end_ * middle) - half, glm::max(start_ * middle, end_ * middle) + half};
}

std::optional<Hit> PlacedBody::sweep(const Sweep& sweep, double start, double end, double& closing) const {
    Sweep local{into(moves_ ? at(start) : end_, sweep.from), sweep.move * end_.linear, sweep.radius};
    if (moves_) local.move = into(at(end), sweep.from + sweep.move) - local.from;
    std::optional<Hit> hit;
    switch (body_->kind) {
        case Body::Kind::Nothing: break;
        case Body::Kind::Plane:
            hit = sweep_plane(local, clearance(glm::dot(glm::abs(sweep.from), glm::abs(end_.linear[1]))) / 2);
            break;
        case Body::Kind::Sphere: hit = sweep_sphere(local, half_size().x); break;
        case Body::Kind::Box: hit = sweep_box(local, half_size()); break;
        case Body::Kind::Mesh: {
            const double scale = half_size().x;
            hit = body_->bvh->sweep({local.from / scale, local.move / scale, local.radius / scale});
            if (hit) hit->depth *= scale;
        }
    }
    if (!hit) return hit;
    closing = -glm::dot(local.move, hit->normal);
    hit->normal = (moves_ ? at(start + (end - start) * hit->fraction) : end_).linear * hit->normal;
    return hit;
}

}  // namespace mote
