#pragma once

#include "effect/fields.h"

namespace mote {

struct Expression {
    static constexpr std::string_view type = "expression";
    std::string code{};
    UnknownKeys unknown{};
    bool operator==(const Expression&) const = default;
};

struct Turbulence {
    static constexpr std::string_view type = "turbulence";
    Track strength = Track::single(Value::number(2));
    double scale = 1;
    double evolution = 0.5;
    Integer octaves = 1;
    bool flat = false;
    UnknownKeys unknown{};
    bool operator==(const Turbulence&) const = default;
};

struct Vortex {
    static constexpr std::string_view type = "vortex";
    Anchor center{};
    glm::dvec3 axis{0, 1, 0};
    Track strength = Track::single(Value::number(5));
    Track pull = Track::single(Value::number(0));
    double radius = 0;
    UnknownKeys unknown{};
    bool operator==(const Vortex&) const = default;
};

struct Attractor {
    static constexpr std::string_view type = "attractor";
    Anchor center{};
    Track strength = Track::single(Value::number(5));
    double radius = 0;
    UnknownKeys unknown{};
    bool operator==(const Attractor&) const = default;
};

struct Radial {
    static constexpr std::string_view type = "radial";
    Anchor center{};
    glm::dvec3 axis{0, 0, 1};
    Track radial = Track::single(Value::number(1));
    Track tangential = Track::single(Value::number(0));
    UnknownKeys unknown{};
    bool operator==(const Radial&) const = default;
};

struct Orbit {
    static constexpr std::string_view type = "orbit";
    Anchor center{};
    glm::dvec3 axis{0, 1, 0};
    Track speed = Track::single(Value::number(90));
    Track outward = Track::single(Value::number(0));
    UnknownKeys unknown{};
    bool operator==(const Orbit&) const = default;
};

struct Wind {
    static constexpr std::string_view type = "wind";
    glm::dvec3 velocity{2, 0, 0};
    Track grip = Track::single(Value::number(1));
    double gust = 0.5;
    double gust_rate = 0.5;
    UnknownKeys unknown{};
    bool operator==(const Wind&) const = default;
};

struct SpeedLimit {
    static constexpr std::string_view type = "speed_limit";
    Track limit = Track::single(Value::number(1));
    std::optional<double> grip{};
    UnknownKeys unknown{};
    bool operator==(const SpeedLimit&) const = default;
};

struct KillVolume {
    static constexpr std::string_view type = "kill_volume";
    enum class Form { Box, Sphere };
    Form shape = Form::Box;
    Anchor center{};
    glm::dvec3 size{4};
    double radius = 2;
    bool inside = false;
    UnknownKeys unknown{};
    bool operator==(const KillVolume&) const = default;
};

struct FollowPath {
    static constexpr std::string_view type = "follow_path";
    Points points{{0, 0, 0}, {1, 1, 0}, {0, 2, 0}};
    bool smooth = true;
    UnknownKeys unknown{};
    bool operator==(const FollowPath&) const = default;
};

struct Homing {
    static constexpr std::string_view type = "homing";
    Anchor target = Anchor::at({0, 2, 0});
    double delay = 0;
    Value time = Value::number(0.8);
    UnknownKeys unknown{};
    bool operator==(const Homing&) const = default;
};

struct Thrust {
    static constexpr std::string_view type = "thrust";
    Track strength = Track::single(Value::number(-1));
    UnknownKeys unknown{};
    bool operator==(const Thrust&) const = default;
};

struct Drift {
    static constexpr std::string_view type = "drift";
    Track velocity = Track::single(Value::vector({0, 0, 0}));
    Track outward = Track::single(Value::number(0));
    UnknownKeys unknown{};
    bool operator==(const Drift&) const = default;
};

struct SpeedOverLife {
    static constexpr std::string_view type = "speed_over_life";
    Track factor = Track::start_end(Value::number(1), Value::number(0));
    UnknownKeys unknown{};
    bool operator==(const SpeedOverLife&) const = default;
};

/// An initializer or an updater. Its place in this list selects its random numbers.
using Stage = std::variant<Expression, Turbulence, Vortex, Attractor, Radial, Orbit, Wind, SpeedLimit, KillVolume,
                           FollowPath, Homing, Thrust, Drift, SpeedOverLife, CustomType>;

Fields fields(Expression& stage);
Fields fields(Turbulence& stage);
Fields fields(Vortex& stage);
Fields fields(Attractor& stage);
Fields fields(Radial& stage);
Fields fields(Orbit& stage);
Fields fields(Wind& stage);
Fields fields(SpeedLimit& stage);
Fields fields(KillVolume& stage);
Fields fields(FollowPath& stage);
Fields fields(Homing& stage);
Fields fields(Thrust& stage);
Fields fields(Drift& stage);
Fields fields(SpeedOverLife& stage);

}  // namespace mote
