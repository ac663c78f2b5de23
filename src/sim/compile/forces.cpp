#include <numbers>

#include "effect/maths.h"
#include "sim/compile/motion.h"
#include "sim/compile/values.h"

namespace mote {
namespace {

/// A path's points, as a table for each axis, at even distances along it.
std::array<Table, 3> even_path(const FollowPath& path) {
    const auto last = static_cast<std::ptrdiff_t>(path.points.size()) - 1;
    const auto at = [&](double share) {
        const double place = share * static_cast<double>(last);
        const auto index = static_cast<std::ptrdiff_t>(place);
        const auto point = [&](std::ptrdiff_t step) {
            return path.points[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index + step, 0, last))];
        };
        const double u = place - static_cast<double>(index);
        return path.smooth ? spline(point(-1), point(0), point(1), point(2), u) : point(0) + (point(1) - point(0)) * u;
    };
    const std::size_t pieces = 128 * std::max<std::size_t>(path.points.size() - 1, 1);
    std::vector<double> length{0};
    for (std::size_t i = 0; i < pieces; ++i) {
        const auto share = [&](std::size_t piece) { return static_cast<double>(piece) / static_cast<double>(pieces); };
        length.push_back(length.back() + glm::distance(at(share(i)), at(share(i + 1))));
    }
    std::array<std::vector<float>, 3> axes;
    for (const float share : invert(length, pieces)) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            axes[axis].push_back(static_cast<float>(at(share)[static_cast<int>(axis)]));
    }
    return {make_table(axes[0]), make_table(axes[1]), make_table(axes[2])};
}

class Force {
public:
    Force(Particle& particle, const std::string& purpose) : p_(particle), purpose_(purpose) {}

    Num arrived = 0;

    void operator()(const Expression& /*stage*/) {}
    void operator()(const CustomType& /*stage*/) {}

    void operator()(const Turbulence& stage) {
        Vec field;
        double size = stage.scale;
        for (std::uint32_t octave = 0; octave < stage.octaves; ++octave) {
            // Each octave drifts its own way, so their sum churns.
            const double side = octave % 2 == 0 ? 1 : -1;
            const Vec drift = stage.flat ? Vec(0, 0, 1) : Vec(0.48 * side, -0.6, 0.64 * side);
            const Vec start(shared_random(3 * octave), shared_random(3 * octave + 1), shared_random(3 * octave + 2));
            const Vec place =
                (p_.position() + p_.uniform_vector("field_origin")) *
                    Vec(1 / size, 1 / size, stage.flat ? 0 : 1 / size) +
                (start + wander(drift, stage.flat ? Vec(side, 0, 0) : Vec(0.8, 0, -0.6), stage.evolution));
            const auto [x, y, z] = p_.graph.curl(stage.flat, place.x, place.y, place.z);
            field = field + Vec(x, y, stage.flat ? 0 : z) * (size / stage.scale);
            size /= 2;
        }
        accelerate(field, track(stage.strength));
    }

    void operator()(const Vortex& stage) {
        const Vec away = off_axis(stage.center, stage.axis);
        const Vec out = normalize(away);
        accelerate(cross(axis(stage.axis), out) * track(stage.strength) - out * track(stage.pull, "pull"),
                   reach(away, stage.radius));
    }

    void operator()(const Attractor& stage) {
        const Vec toward = p_.anchor(stage.center) - p_.position();
        accelerate(toward, track(stage.strength) * reach(toward, stage.radius) * reciprocal(length(toward)));
    }

    void operator()(const Radial& stage) {
        const Vec away = p_.position() - p_.anchor(stage.center);
        accelerate(normalize(away) * track(stage.radial) +
                       normalize(cross(axis(stage.axis), away)) * track(stage.tangential, "tangential"),
                   1);
    }

    void operator()(const Orbit& stage) {
        const Vec away = off_axis(stage.center, stage.axis);
        const Num turns = change(stage.speed, "") / 360;
        const Num widening = max(1 + change(stage.outward, "outward") * reciprocal(length(away)), 0);
        // 1 - cos as 2·sin²(half): it keeps its digits for a small turn, so the radius does not creep.
        const Num half = sin_turns(turns * 0.5);
        const Vec turned = cross(axis(stage.axis), away) * sin_turns(turns) - away * (2 * half * half);
        p_.set(column::position, p_.position() + (turned * widening + away * (widening - 1)));
    }

    void operator()(const Wind& stage) {
        const Vec moment = wander({1, 0, 0}, {0, 1, 0}, 2 * stage.gust_rate);
        const Num gust = 1 + noise(moment.x, shared_random(0) + moment.y, floor(shared_random(1))) * stage.gust;
        const Vec air = p_.uniform_basis("from_world_turn") * Vec(stage.velocity) * gust + p_.uniform_vector("air");
        p_.set(column::velocity, p_.velocity() + (air - p_.velocity()) * (1 - exp(-(track(stage.grip) * p_.dt()))));
    }

    void operator()(const SpeedLimit& stage) {
        Num kept = ramp(track(stage.limit), reciprocal(length(p_.velocity())));
        if (stage.grip) kept = mix(kept, 1, exp(-(p_.dt() * *stage.grip)));
        p_.set(column::velocity, p_.velocity() * kept);
    }

    void operator()(const Thrust& stage) {
        p_.set(column::velocity, lengthened(p_.velocity(), change(stage.strength, "")));
    }

    void operator()(const Drift& stage) {
        const Vec away = p_.position() - p_.origin();
        const Vec velocity = p_.basis() * vec_of(follow(p_, stage.velocity, purpose_));
        p_.set(column::position,
               p_.position() + (velocity * p_.dt() + (lengthened(away, change(stage.outward, "outward")) - away)));
    }

    void operator()(const SpeedOverLife& stage) {
        if (p_.phase == Phase::Birth) return;  // Its pool holds only some earlier particle's place.
        const Vec moved = p_.velocity() * p_.dt() + (p_.position() - p_.load_vector(column::position));
        p_.set(column::position, p_.position() + moved * (track(stage.factor) - 1));
    }

    void operator()(const KillVolume& stage) {
        const Vec away = p_.position() - p_.anchor(stage.center);
        const auto between = [&](const Vec& direction, double size) { return abs(dot(away, direction)) <= size / 2; };
        const Basis axes = p_.basis();
        const Num inside =
            stage.shape == KillVolume::Form::Sphere
                ? length(away) <= stage.radius
                : between(axes.x, stage.size.x) * between(axes.y, stage.size.y) * between(axes.z, stage.size.z);
        p_.set(column::life, select(stage.inside ? inside : 1 - inside, min(p_.life(), p_.age()), p_.life()));
    }

    void operator()(const FollowPath& stage) {
        if (stage.points.empty()) return;
        const std::array<Table, 3> path = even_path(stage);
        const auto at = [&](Num t) {
            return Vec(interpolate(p_.graph, path[0], t), interpolate(p_.graph, path[1], t),
                       interpolate(p_.graph, path[2], t));
        };
        const Num before = ramp(min(p_.age(), p_.life()) - p_.dt(), reciprocal(p_.life()));
        p_.set(column::position, p_.position() + p_.basis() * (at(p_.t()) - at(before)));
    }

    void operator()(const Homing& stage) {
        const Vec target = p_.anchor(stage.target);
        const Num due = sample(p_, stage.time, purpose_)[0] + stage.delay;
        const Num step = 1 / p_.recipe.effect.step_rate;
        const Num left = max(due - p_.age(), step);
        // Closing three parts of the error in each remaining time is the path of least effort to the target.
        const Num steering = ramp(clamp(p_.age() - stage.delay, 0, p_.dt()), 3 / left);
        p_.set(column::velocity, p_.velocity() + ((target - p_.position()) * (1 / left) - p_.velocity()) * steering);
        arrived = (due <= p_.age_reached()) * (due <= p_.life() + 1e-6);
        p_.set(column::position, select(arrived, target, p_.position()));
        p_.set(column::life, select(arrived, due, p_.life()));
    }

private:
    Num track(const Track& track, const char* part = "") { return follow(p_, track, purpose_ + part)[0]; }
    Num change(const Track& rate, const char* part) { return track(rate, part) * p_.dt(); }
    Vec axis(const glm::dvec3& direction) { return p_.basis() * Vec(glm::normalize(direction)); }
    /// It may shrink to nothing, but never turns round.
    static Vec lengthened(const Vec& v, Num by) { return v * max(1 + by * reciprocal(length(v)), 0); }

    static Num reach(const Vec& away, double radius) { return radius > 0 ? ramp(length(away), -1 / radius, 1) : 1; }
    void accelerate(const Vec& direction, Num strength) {
        p_.set(column::velocity, p_.velocity() + direction * (strength * p_.dt()));
    }

    Vec off_axis(const Anchor& center, const glm::dvec3& direction) {
        const Vec away = p_.position() - p_.anchor(center);
        return away - axis(direction) * dot(away, axis(direction));
    }

    /// The way that time takes through the noise: straight ahead, or round a circle if it must repeat.
    Vec wander(const Vec& ahead, const Vec& aside, double speed) {
        const double period = p_.recipe.repeat_time;
        if (period == 0) return ahead * (p_.time() * speed);
        const Num turns = p_.time() / period;
        return (ahead * sin_turns(turns) + aside * (1 - cos_turns(turns))) * (speed * period / (2 * std::numbers::pi));
    }

    /// A place in the noise, the same for every emitter of the effect.
    Num shared_random(std::uint32_t part) {
        return Recorder::apply(Op::Random, p_.uniform("field_key"), Num::integer(part)) * 64;
    }

    Particle& p_;
    const std::string& purpose_;
};

}  // namespace

Num apply_force(Particle& particle, const Stage& stage, const std::string& purpose) {
    Force force(particle, purpose);
    std::visit(force, stage);
    return force.arrived;
}

}  // namespace mote
