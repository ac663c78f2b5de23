#pragma once

#include "effect/lights.h"

namespace mote {

enum class ColliderSpace { World, Effect };

struct PlaneCollider {
    static constexpr std::string_view type = "plane";
    glm::dvec3 point{0};
    glm::dvec3 normal{0, 1, 0};
    ColliderSpace space = ColliderSpace::World;
    UnknownKeys unknown{};
    bool operator==(const PlaneCollider&) const = default;
};

struct SphereCollider {
    static constexpr std::string_view type = "sphere";
    glm::dvec3 center{0};
    double radius = 1;
    ColliderSpace space = ColliderSpace::World;
    UnknownKeys unknown{};
    bool operator==(const SphereCollider&) const = default;
};

struct BoxCollider {
    static constexpr std::string_view type = "box";
    glm::dvec3 center{0};
    glm::dvec3 size{1};
    glm::dvec3 rotation{0};
    ColliderSpace space = ColliderSpace::World;
    UnknownKeys unknown{};
    bool operator==(const BoxCollider&) const = default;
};

struct MeshCollider {
    static constexpr std::string_view type = "mesh";
    std::string path{};
    glm::dvec3 center{0};
    glm::dvec3 rotation{0};
    double scale = 1;
    ColliderSpace space = ColliderSpace::World;
    UnknownKeys unknown{};
    bool operator==(const MeshCollider&) const = default;
};

using Collider = std::variant<PlaneCollider, SphereCollider, BoxCollider, MeshCollider>;

inline bool goes_with_effect(const Collider& collider) {
    return std::visit([](const auto& held) { return held.space == ColliderSpace::Effect; }, collider);
}

struct World {
    glm::dvec3 gravity{0, -9.81, 0};
    std::vector<Collider> colliders{};
    std::vector<PresetLight> lights{};
    UnknownKeys unknown{};
    bool operator==(const World&) const = default;
};

Fields fields(PlaneCollider& plane);
Fields fields(SphereCollider& sphere);
Fields fields(BoxCollider& box);
Fields fields(MeshCollider& mesh);
Fields fields(World& world);

}  // namespace mote
