#include "sim/compile/shapes.h"

#include "effect/maths.h"
#include "sim/compile/values.h"

namespace mote {
namespace {

Vec in_plane(Plane plane, Num first, Num second) {
    Vec point;
    point[plane_axes(plane)[0]] = first;
    point[plane_axes(plane)[1]] = second;
    return point;
}

/// Even by solid angle within `degrees` of +y.
Vec in_cone(double degrees, Num depth, Num turns) {
    const Num drop = depth * (1 - unit_circle(degrees / 360).x);
    const Num across = sqrt(drop * (2 - drop));
    return {across * cos_turns(turns), 1 - drop, across * sin_turns(turns)};
}

class Sampler {
public:
    explicit Sampler(Particle& particle) : particle_(particle) {}

    ShapeSample operator()(const PointShape& /*shape*/) { return {{}, any_direction()}; }

    ShapeSample operator()(const CircleShape& shape) {
        const Num turns = along(shape.spacing) * (shape.spacing.arc / 360);
        const Vec outward = in_plane(shape.plane, cos_turns(turns), sin_turns(turns));
        return {outward * sqrt(mix(shape.inner_radius * shape.inner_radius, shape.radius * shape.radius, random(1))),
                outward};
    }

    ShapeSample operator()(const SphereShape& shape) {
        const double hollow = shape.radius > 0 ? shape.inner_radius / shape.radius : 1;
        const Num cube_root = exp2(log2(mix(hollow * hollow * hollow, 1, random(2))) / 3);
        const Vec outward = in_cone(shape.angle, random(1), random(0));
        return {outward * (cube_root * shape.radius), outward};
    }

    ShapeSample operator()(const BoxShape& shape) {
        return radial(Vec(random(2) - 0.5, random(3) - 0.5, random(4) - 0.5) * Vec(shape.size));
    }

    ShapeSample operator()(const ConeShape& shape) {
        // Births farther out on the disc lean farther out, and evenly placed ones stand on its rim.
        const Num turns = along(shape.spacing) * (shape.spacing.arc / 360);
        Num depth = shape.spacing.even > 0 ? 1 : random(1);
        if (const double hollow = shape.inner_radius / shape.radius; hollow > 0) depth = mix(hollow * hollow, 1, depth);
        const Vec foot = Vec(cos_turns(turns), 0, sin_turns(turns)) * (sqrt(depth) * shape.radius);
        const Vec outward = in_cone(shape.angle, depth, turns);
        return {shape.length > 0 ? foot + outward * (random(2) * shape.length) : foot, outward};
    }

    ShapeSample operator()(const TorusShape& shape) {
        const Num turns = along(shape.spacing) * (shape.spacing.arc / 360);
        const Vec spoke = in_plane(shape.plane, cos_turns(turns), sin_turns(turns));
        Vec outward = spoke * cos_turns(random(2));
        outward[3 - plane_axes(shape.plane)[0] - plane_axes(shape.plane)[1]] = sin_turns(random(2));
        const Num reach =
            sqrt(mix(shape.inner_radius * shape.inner_radius, shape.tube_radius * shape.tube_radius, random(1)));
        return {spoke * shape.radius + outward * reach, outward};
    }

    ShapeSample operator()(const LineShape& shape) {
        const Num share = shape.even == 1 ? 0.5 : along({.arc = 0, .even = shape.even});
        return {{(share - 0.5) * shape.length, 0, 0}, {0, cos_turns(random(1)), sin_turns(random(1))}};
    }

    ShapeSample operator()(const EllipseShape& shape) {
        Num share = along(shape.spacing);
        if (shape.rim) share = interpolate(particle_.graph, even_by_length(shape), share);
        const Num turns = share * (shape.spacing.arc / 360);
        const Num reach = shape.rim ? 0.5 : sqrt(random(1)) * 0.5;
        return radial(in_plane(shape.plane, cos_turns(turns) * shape.size.x, sin_turns(turns) * shape.size.y) * reach);
    }

    ShapeSample operator()(const MeshShape& shape) {
        const Mesh* mesh = particle_.recipe.assets.shape_mesh.get();
        return mesh != nullptr ? sample_mesh(particle_, *mesh, shape.scale) : (*this)(PointShape{});
    }

    ShapeSample operator()(const ImageShape& shape) {
        const auto [x, y] =
            sample_image(particle_, *particle_.recipe.assets.shape_image->frames[0].image, shape.threshold);
        return radial(in_plane(shape.plane, x, y) * shape.width);
    }

private:
    Num random(std::uint32_t part) { return particle_.random("shape", part); }
    Vec any_direction() { return in_cone(180, random(1), random(0)); }
    ShapeSample radial(const Vec& point) {
        return {point, select(1e-9 < length(point), normalize(point), any_direction())};
    }

    /// From 0 to 1. Even places include both ends, unless those meet.
    Num along(const Spacing& spacing) {
        if (spacing.even == 0) return random(0);
        return particle_.input(scratch::place) /
               static_cast<double>(std::max<Integer>(spacing.arc < 360 ? spacing.even - 1 : spacing.even, 1));
    }

    static Table even_by_length(const EllipseShape& shape) {
        constexpr int pieces = 1024;
        const auto point = [&](int i) { return unit_circle(shape.spacing.arc / 360 * i / pieces) * shape.size; };
        std::vector<double> length{0};
        for (int i = 0; i < pieces; ++i) length.push_back(length.back() + glm::distance(point(i), point(i + 1)));
        return make_table(invert(length, pieces));
    }

    Particle& particle_;
};

}  // namespace

ShapeSample sample_shape(Particle& particle) {
    return std::visit(Sampler(particle), particle.emitter.shape);
}

Vec launch_direction(Particle& particle, const Launch& launch) {
    const Num first = particle.random("launch");
    const glm::dvec3 middle = glm::normalize(launch.direction);
    if (launch.flat) {
        const Num turns = (first * 2 - 1) * (launch.spread / 360);
        return {cos_turns(turns) * middle.x - sin_turns(turns) * middle.y,
                sin_turns(turns) * middle.x + cos_turns(turns) * middle.y, middle.z};
    }
    const glm::dmat3 basis = basis_around(middle);
    return Basis{basis[0], basis[1], basis[2]} *
           in_cone(std::min(launch.spread, 180.0), first, particle.random("launch", 1));
}

Integer even_places(const Shape& shape) {
    return std::visit(
        [](const auto& held) -> Integer {
            if constexpr (requires { held.spacing; }) return held.spacing.even;
            if constexpr (requires { held.even; }) return held.even;
            return 0;
        },
        shape);
}

}  // namespace mote
