#include <algorithm>
#include <numbers>

#include "convert/importers/unity/system.h"
#include "effect/maths.h"

namespace mote {
namespace {

class MotionReader {
public:
    MotionReader(const UnitySystem& from, Emitter& emitter)
        : from_(from),
          e_(emitter),
          to_own_(glm::transpose(rotation_matrix(emitter.rotation))),
          speed_(from.metres * from.pace) {}

    void read_forces() {
        const Curve gravity = from_.start_value("gravityModifier") * (from_.pace * from_.pace);
        const Curve force = from_.vector_in(from_.module("Force")) * (from_.pace * from_.pace);
        if (!gravity.is_random()) e_.gravity = gravity.mean().x;
        const Curve weight = gravity.is_random() ? gravity * glm::dvec4(World().gravity, 0) : 0;
        e_.acceleration = ((force.changes() ? 0 : force) + weight).value(Quantity::Vector);
        // One that changes is the velocity that it has given so far.
        if (force.changes()) drift_ = force.integral() * e_.life.middle().x;
        if (from_.module("Force")["randomizePerFrame"].flag())
            from_.note("Force over Lifetime", "each particle keeps one random force");

        const Tree& inherit = from_.module("InheritVelocity");
        const Curve share = unity_curve(inherit["m_Curve"], from_.initial["inheritVelocity"].number());
        e_.inherit_velocity = std::clamp(share.at(0, 0.5).x, -100.0, 100.0);
        if (!share.is(0) && (inherit["m_Mode"].whole() == 1 || share.changes() || share.is_random()))
            from_.note("Inherit Velocity", "particles take one share of it, at birth");
    }

    void read_limit() {
        const Tree& limit = from_.module("ClampVelocity");
        const double dampen = std::min(limit["dampen"].number(), 1.0);
        const bool by_axis = limit["separateAxis"].flag();
        if (dampen > 0) {
            // The excess loses that share thirty times a second.
            const Curve most = by_axis ? (unity_curve(limit["x"]) + unity_curve(limit["y"]) + unity_curve(limit["z"])) *
                                             (1 / std::sqrt(3.0))
                                       : unity_curve(limit["magnitude"]);
            e_.updaters.emplace_back(SpeedLimit{
                (most * speed_).track(Quantity::Number, non_negative),
                dampen < 1 ? std::optional(rounded(-30 * std::log(1 - dampen) * from_.pace, 4)) : std::nullopt});
            if (by_axis) from_.note("Limit Velocity over Lifetime", "the three axes share one limit");
        }
        const Curve drag = unity_curve(limit["drag"]) * from_.pace;
        const bool by_size = limit["multiplyDragByParticleSize"].flag();
        const bool by_speed = limit["multiplyDragByParticleVelocity"].flag();
        if (drag.is(0)) return;
        if (!by_size && !by_speed) return void(e_.updaters.emplace_back(Thrust{(drag * -speed_).track()}));
        const Curve factor = drag * (by_size ? std::numbers::pi / 4 / std::max(from_.metres * from_.metres, 1e-9) : 1) *
                             (by_speed ? 1 / std::max(speed_, 1e-9) : speed_);
        add_code(e_.updaters, fmt::format("velocity = normalize(velocity) * max(length(velocity) - {}{}{} * dt, 0)",
                                          code_of(factor, "t"), by_size ? " * size.x * size.x" : "",
                                          by_speed ? " * dot(velocity, velocity)" : ""));
        if (drag.is_random()) from_.note("Limit Velocity over Lifetime", "every particle has the mean drag");
    }

    /// Unity's noise is a velocity. This is the push that strays about as far in a life.
    void read_noise() {
        const Tree& noise = from_.module("Noise");
        if (!noise.exists()) return;
        const double frequency = std::clamp(noise["frequency"].number(0.5), 1e-3, 1e3);
        const Curve strength = unity_curve(noise["strength"], 1) * unity_curve(noise["positionAmount"], 1) *
                               (noise["damping"].flag(true) ? 1 : frequency);
        e_.updaters.emplace_back(
            Turbulence{(strength * (2 * speed_ / std::max(e_.life.middle().x, 0.1))).track(),
                       std::clamp(from_.metres / frequency, 1e-3, 1e6),
                       std::min(std::abs(unity_curve(noise["scrollSpeed"]).mean().x) * from_.pace, 100.0),
                       std::clamp(noise["octaves"].whole(1), 1, 4)});
        const bool changes_look =
            !unity_curve(noise["rotationAmount"]).is(0) || !unity_curve(noise["sizeAmount"]).is(0);
        from_.note("Noise", fmt::format("it becomes turbulence, whose swirls differ{}",
                                        changes_look ? " and change neither size nor rotation" : ""));
    }

    void read_velocity() {
        const Tree& velocity = from_.module("Velocity");
        const glm::dvec3 offset(unity_curve(velocity["orbitalOffsetX"]).mean().x,
                                unity_curve(velocity["orbitalOffsetY"]).mean().x,
                                unity_curve(velocity["orbitalOffsetZ"]).mean().x);
        const glm::dvec3 place = from_.stance.position + from_.stance.turn * right_handed(offset * from_.scale);
        const Curve outward = unity_curve(velocity["radial"]) * speed_;
        if (!outward.is(0)) center_on(e_, place);
        const glm::dvec3 center = to_own_ * (place - e_.position);
        bool orbits = false;
        for (int axis = 0; axis < 3; ++axis) {
            const Curve rate = unity_curve(velocity[fmt::format("orbital{}", "XYZ"[axis])]) * glm::degrees(from_.pace);
            // In the other hand, the same turn goes the other way round.
            const glm::dvec3 about = to_own_ * (from_.stance.turn * -right_handed(glm::dmat3(1)[axis]));
            if (!rate.is(0))
                e_.updaters.emplace_back(Orbit{Anchor::at(glm::round(center * 1e5) / 1e5 + 0.0),
                                               glm::round(about * 1e3) / 1e3 + 0.0, rate.track()});
            orbits |= !rate.is(0);
        }
        const Curve linear = (drift_ + from_.vector_in(velocity) * from_.pace).turned(to_own_);
        if (!linear.changes()) e_.velocity = linear.value(Quantity::Vector);
        // With a drift, a stretched particle also follows its orbit.
        if (linear.changes() || !outward.is(0) || (orbits && from_.renderer["m_RenderMode"].whole() == 1))
            e_.updaters.emplace_back(Drift{(linear.changes() ? linear : 0).track(Quantity::Vector), outward.track()});
        if (const Curve factor = unity_curve(velocity["speedModifier"], 1); !factor.is(1))
            e_.updaters.emplace_back(SpeedOverLife{factor.track(Quantity::Number, {-1000, 1000})});
    }

    void read_collision() {
        const Tree& collision = from_.module("Collision");
        if (!collision.exists()) return;
        const auto share = [&](const char* key, const char* old_key, double otherwise) {
            return std::clamp(unity_curve(collision[key], collision[old_key].number(otherwise)).mean().x, 0.0, 1.0);
        };
        const double dampen = share("m_Dampen", "dampen", 0);
        const double loss = share("m_EnergyLossOnCollision", "energyLossOnCollision", 0);
        const double radius =
            unity_curve(from_.initial["startSize"], 1).mean().x / 2 * from_.metres * collision["radiusScale"].number(1);
        e_.collision =
            Collision{loss >= 1 ? Response::Die : Response::Bounce, share("m_Bounce", "bounce", 1) * (1 - dampen),
                      dampen, std::abs(radius), loss < 1 ? loss : 0};
        if (dampen > 0) from_.note("Collision", "Dampen becomes friction and a lower bounce");
        if (collision["minKillSpeed"].number() > 0) from_.note("Collision", "slow particles do not die");
        if (collision["type"].whole() != 0)
            return from_.note("Collision", "the world is not in the prefab; add colliders, or give the game's");
        for (const Tree& reference : collision["m_Planes"].items) add_plane(from_.prefab.at(reference));
        for (int i = 0; i < 6; ++i) add_plane(from_.prefab.at(collision[fmt::format("plane{}", i)]));
    }

private:
    void add_plane(const Tree& transform) {
        if (!transform.exists()) return;
        const Stance stance(from_.prefab.placement(transform));
        const Collider plane =
            PlaneCollider{stance.position, glm::round(stance.turn[1] * 1e4) / 1e4 + 0.0, ColliderSpace::Effect};
        std::vector<Collider>& colliders = from_.import.result.effect.world.colliders;
        if (colliders.size() < longest_list && std::ranges::count(colliders, plane) == 0) colliders.push_back(plane);
    }

    const UnitySystem& from_;
    Emitter& e_;
    glm::dmat3 to_own_;
    double speed_;  ///< In metres a second, of one of Unity's units.
    Curve drift_ = 0;
};

}  // namespace

void read_unity_motion(const UnitySystem& from, Emitter& emitter) {
    emitter.life = (from.start_value("startLifetime", 5) * (1 / from.pace)).value(Quantity::Number, any_time);
    // Until version 5 it was a flag that meant local.
    const int space = from.fields["moveWithTransform"].whole();
    const bool is_flag = from.fields["serializedVersion"].whole() < 5;
    emitter.space = (space == 0) != is_flag ? Space::Local : Space::World;
    if (space == 2) from.note("Simulation Space", "particles move in the world, and not with the other transform");

    MotionReader reader(from, emitter);
    reader.read_forces();
    reader.read_limit();
    reader.read_noise();
    reader.read_velocity();
    reader.read_collision();
}

}  // namespace mote
