#pragma once

#include "effect/fields.h"

namespace mote {

struct AmbientLight {
    static constexpr std::string_view type = "ambient";
    glm::dvec4 color{1};
    double intensity = 1;
    UnknownKeys unknown{};
    bool operator==(const AmbientLight&) const = default;
};

struct DirectionalLight {
    static constexpr std::string_view type = "directional";
    glm::dvec4 color{1};
    double intensity = 1;
    glm::dvec3 direction{0.45, -0.75, -0.5};
    UnknownKeys unknown{};
    bool operator==(const DirectionalLight&) const = default;
};

struct PointLight {
    static constexpr std::string_view type = "point";
    glm::dvec4 color{1};
    double intensity = 1;
    glm::dvec3 position{0};
    double radius = 5;
    UnknownKeys unknown{};
    bool operator==(const PointLight&) const = default;
};

using PresetLight = std::variant<AmbientLight, DirectionalLight, PointLight>;

/// Makes lights of an emitter's particles.
struct ParticleLight {
    Track intensity = Track::single(Value::number(1));
    Track radius = Track::single(Value::number(2));
    Integer max = 4;
    UnknownKeys unknown{};
    bool operator==(const ParticleLight&) const = default;
};

/// How an emitter's particles take light.
struct Lighting {
    enum class Model { Diffuse, SixWay };
    Model model = Model::Diffuse;
    std::string normal_map{};
    double roundness = 0;
    std::string positive{};
    std::string negative{};
    Integer steps = 0;
    UnknownKeys unknown{};
    bool operator==(const Lighting&) const = default;
};

Fields fields(AmbientLight& light);
Fields fields(DirectionalLight& light);
Fields fields(PointLight& light);
Fields fields(ParticleLight& light);
Fields fields(Lighting& lighting);

}  // namespace mote
