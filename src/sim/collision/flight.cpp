#include "sim/collision/flight.h"

#include <algorithm>
#include <utility>

#include "effect/maths.h"

namespace mote {
namespace {

using glm::dvec3;

/// The surfaces that a particle is sliding on.
class Contacts {
public:
    [[nodiscard]] bool empty() const { return count_ == 0; }
    void clear() { count_ = 0; }

    void add(const dvec3& normal) {
        std::rotate(normals_.rbegin(), normals_.rbegin() + 1, normals_.rend());
        normals_[0] = normal;
        count_ = std::min(count_ + 1, normals_.size());
    }

    /// The nearest vector that goes into none of them: along one face, along a crease, or nothing.
    [[nodiscard]] dvec3 confine(const dvec3& v) const {
        const double tolerance = -1e-12 * glm::length(v);
        const auto allowed = [&](const dvec3& candidate) {
            return std::all_of(normals_.begin(), normals_.begin() + count_,
                               [&](const dvec3& n) { return glm::dot(candidate, n) >= tolerance; });
        };
        if (allowed(v)) return v;
        for (std::size_t i = 0; i < count_; ++i) {
            const double out = glm::dot(v, normals_[i]);
            if (out < 0 && allowed(v - normals_[i] * out)) return v - normals_[i] * out;
        }
        for (std::size_t i = 0; i < count_; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const dvec3 crease = glm::cross(normals_[i], normals_[j]);
                const double length_squared = glm::dot(crease, crease);
                if (length_squared < 1e-18) continue;
                if (const dvec3 along = crease * (glm::dot(v, crease) / length_squared); allowed(along)) return along;
            }
        }
        return dvec3(0);
    }

    /// The sum of the faces' shares in a force that they give together. In a crease that is more than its length.
    [[nodiscard]] double load(const dvec3& force) const {
        for (std::size_t i = 0; i < count_; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const double cosine = glm::dot(normals_[i], normals_[j]);
                if (std::abs(cosine) > 0.9999) continue;
                const double first =
                    (glm::dot(force, normals_[i]) - cosine * glm::dot(force, normals_[j])) / (1 - cosine * cosine);
                const double second = glm::dot(force, normals_[j]) - cosine * first;
                if (first > 0 && second > 0) return std::max(first + second, glm::length(force));
            }
        }
        return glm::length(force);
    }

private:
    std::array<dvec3, 3> normals_{};
    std::size_t count_ = 0;
};

/// Takes `amount` off a vector's length, down to nothing.
dvec3 shortened(const dvec3& v, double amount) {
    const double length = glm::length(v);
    return length > amount ? v * (1 - amount / length) : dvec3(0);
}

class Flier {
public:
    Flier(const FlightRules& rules, Flight& flight) : rules_(rules), f_(flight) {}

    bool fly() {
        bool touched = false;
        // Coming to a halt takes a round too, so there are more rounds than hits.
        for (std::size_t hits = 0, round = 0; f_.time < f_.end; ++round) {
            if (hits == most_hits_in_a_step || round == 2 * most_hits_in_a_step) {
                if (carrier_ != nullptr) f_.position = carrier_->carry(share(f_.time), 1) * f_.position;
                break;
            }
            const Leg leg = next_leg();
            const State end = after(leg.acceleration, leg.duration);
            const std::optional<Touch> touch = first_touch(end.move, f_.time, f_.time + leg.duration);
            if (!touch) {
                f_.position += end.move;
                f_.velocity = leg.halts ? surface_velocity_ : end.velocity;
                f_.time = leg.halts ? f_.time + leg.duration : f_.end;
                continue;
            }
            touched = true;
            ++hits;
            reach(*touch, leg, end.move);
            if (!respond(*touch)) break;
        }
        return touched;
    }

    bool shift(const dvec3& target) {
        const dvec3 move = target - f_.position;
        const std::optional<Touch> touch = first_touch(move, rules_.this_step, rules_.this_step);
        if (!touch) return false;
        f_.position += move * touch->hit.fraction;
        lift(*touch, 0);
        if (rules_.collision.response != Response::Bounce) note_impact(*touch);
        contacts_.add(touch->hit.normal);
        const dvec3 slide = contacts_.confine(move * (1 - touch->hit.fraction));
        if (f_.impact_count == 0 && !first_touch(slide, rules_.this_step, rules_.this_step)) f_.position += slide;
        return true;
    }

private:
    struct State {
        dvec3 move, velocity;
    };
    /// A stretch of constant acceleration.
    struct Leg {
        dvec3 acceleration;
        double duration;
        bool halts = false;  ///< Friction stops the particle at its end.
    };
    struct Touch {
        Hit hit;
        double closing;
        double clearance;
        const PlacedBody* body;

        /// From the start to the surface swept against.
        [[nodiscard]] double gap() const { return closing * hit.fraction - hit.depth; }
    };

    [[nodiscard]] double share(double time) const { return rules_.this_step > 0 ? time / rules_.this_step : 1; }

    /// The same motion as the step's vector program.
    [[nodiscard]] State after(const dvec3& a, double dt) const {
        const double x = rules_.drag * dt;
        if (rules_.integrator == Integrator::Euler) {
            const dvec3 v = f_.velocity * std::max(1 - x, 0.0) + a * dt;
            return {v * dt, v};
        }
        const double g = (dt == rules_.this_step ? rules_.whole_drag_weight : rules_.drag_weight)(x);
        const double f = 1 - g * x;
        return {f_.velocity * (f * dt) + a * (g * dt * dt), f_.velocity * (1 - f * x) + a * (f * dt)};
    }

    Leg next_leg() {
        Leg leg{f_.acceleration, f_.end - f_.time};
        if (contacts_.empty()) return leg;
        const dvec3 drag_of_surface = surface_velocity_ * rules_.drag;
        const dvec3 pull = contacts_.confine(f_.acceleration - drag_of_surface);
        const double grip = rules_.collision.friction * contacts_.load(pull + drag_of_surface - f_.acceleration);
        const dvec3 sliding = f_.velocity - surface_velocity_;
        const double speed = glm::length(sliding);
        leg.acceleration = drag_of_surface + (speed > 1e-9 ? pull - sliding * (grip / speed) : shortened(pull, grip));
        if (speed <= 1e-9 || grip == 0) return leg;
        const double final_speed =
            glm::dot(after(leg.acceleration, leg.duration).velocity - surface_velocity_, sliding) / speed;
        leg.halts = final_speed < 0;
        if (leg.halts) leg.duration *= speed / (speed - final_speed);
        return leg;
    }

    /// Sweeps with half the clearance, so that a particle which rests at the whole of it slides without touching.
    [[nodiscard]] std::optional<Touch> first_touch(const dvec3& move, double start, double end,
                                                   double part = 0.5) const {
        const dvec3 far = glm::abs(f_.position);
        std::optional<Touch> first;
        for (const PlacedBody& body : rules_.bodies) {
            const double clear = clearance(body.is_plane() ? glm::dot(far, glm::abs(dvec3(body.plane(true))))
                                                           : std::max({far.x, far.y, far.z}));
            double closing = 0;
            const std::optional<Hit> hit = body.sweep({f_.position, move, rules_.collision.radius + clear * part},
                                                      share(start), share(end), closing);
            if (hit && (!first || hit->fraction < first->hit.fraction)) first = {*hit, closing, clear, &body};
        }
        return first;
    }

    /// Moves to the moment of the touch.
    void reach(const Touch& touch, const Leg& leg, const dvec3& move) {
        const dvec3& normal = touch.hit.normal;
        const double gap = std::max(touch.gap(), 0.0);
        const double rise = glm::dot(f_.velocity, normal) * leg.duration;
        if (gap <= touch.clearance && (rise <= 1e-3 * touch.closing || touch.body->moves())) return lift(touch, gap);

        double u = touch.hit.fraction;
        if (!touch.body->moves()) {
            // The path is a parabola over the chord: gap + rise·u + bend·u² above the surface. Find its root.
            const double bend = -touch.closing - rise;
            const double root = std::sqrt(std::max(rise * rise - 4 * bend * gap, 0.0));
            u = std::clamp(rise > 0 ? (rise + root) / (-2 * bend) : 2 * gap / std::max(root - rise, 1e-300), 0.0, 1.0);
        }
        const State then = after(leg.acceleration, leg.duration * u);
        dvec3 path = move * touch.hit.fraction;
        // The parabola lands a little way from the chord. A plane has no edge to miss, but the way must be free.
        if (touch.body->is_plane() && !touch.body->moves()) {
            const dvec3 landing = then.move - normal * glm::dot(then.move - path, normal);
            const std::optional<Touch> other =
                rules_.bodies.size() > 1 ? first_touch(landing, f_.time, f_.time, 0.25) : std::nullopt;
            if (!other) path = landing;
        }
        f_.position += path;
        f_.velocity = then.velocity;
        f_.time += leg.duration * u;
        lift(touch, 0);
    }

    /// Brings the particle out to its clearance, as far as other surfaces allow.
    void lift(const Touch& touch, double gap) {
        const double missing = touch.clearance / 2 - gap + touch.hit.depth;
        if (missing < touch.clearance / 4) return;
        const dvec3 move = touch.hit.normal * missing;
        const std::optional<Touch> other = first_touch(move, f_.time, f_.time, 0.25);
        f_.position += move * (other ? other->hit.fraction : 1);
    }

    void note_impact(const Touch& touch) {
        f_.impacts[f_.impact_count++] = {f_.time, f_.position, f_.velocity, touch.hit.normal,
                                         static_cast<std::size_t>(touch.body - rules_.bodies.data())};
    }

    /// False if the flight ends here.
    bool respond(const Touch& touch) {
        const Collision& collision = rules_.collision;
        if (collision.response != Response::Bounce) {
            note_impact(touch);
            return false;
        }
        const dvec3& normal = touch.hit.normal;
        carrier_ = touch.body->moves() && rules_.this_step > 0 ? touch.body : nullptr;
        surface_velocity_ =
            carrier_ != nullptr ? (carrier_->carry(0, 1) * f_.position - f_.position) / rules_.this_step : dvec3(0);
        const dvec3 relative = f_.velocity - surface_velocity_;
        const double into = std::max(-glm::dot(relative, normal), 0.0);
        // Speeds that a rebound of one step takes. An updater's push comes all at once, at the step's end.
        const double weight = std::max(-glm::dot(f_.acceleration, normal), 0.0) * rules_.whole_step / 2;
        const double pushed = std::max(-glm::dot(f_.push, normal), 0.0) * rules_.whole_step;
        const bool gentle = into <= 0.99 * weight + 1.01 * pushed + 1e-4;
        const double out = gentle || into * collision.bounce < weight + pushed / 2 ? 0 : into * collision.bounce;

        const dvec3 rebound = shortened(relative + normal * into, collision.friction * (into + out)) + normal * out;
        if (out > 0) {
            contacts_.clear();
        } else {
            contacts_.add(normal);
        }
        f_.velocity = surface_velocity_ + contacts_.confine(rebound);
        if (!gentle) note_impact(touch);
        return true;
    }

    const FlightRules& rules_;
    Flight& f_;
    Contacts contacts_;
    dvec3 surface_velocity_{0};
    const PlacedBody* carrier_ = nullptr;
};

}  // namespace

double DragWeight::operator()(double x) {
    if (std::exchange(x_, x) != x) weight_ = x < 1e-3 ? 0.5 - x / 6 + x * x / 24 : (x - 1 + decay(-x)) / (x * x);
    return weight_;
}

bool fly_among(const FlightRules& rules, Flight& flight) {
    return Flier(rules, flight).fly();
}

bool shift_among(const FlightRules& rules, Flight& flight, const glm::dvec3& target) {
    return Flier(rules, flight).shift(target);
}

}  // namespace mote
