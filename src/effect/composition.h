#pragma once

// The parts of an effect besides its emitters: other effects that it plays, and groups.

#include "effect/emitter.h"

namespace mote {

/// Another preset, by reference.
struct NestedEffect {
    std::string name{};
    std::string path{};
    bool enabled = true;
    std::string variant{};
    std::optional<Integer> seed{};
    std::string group{};
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    double scale = 1;
    double start = 0;
    Parameters parameters{};  ///< Only those that it sets.
    Grade grade{};
    UnknownKeys unknown{};
    PartId id{};

    bool operator==(const NestedEffect&) const = default;
};

/// Moves, delays and mutes the parts that name it.
struct Group {
    std::string name{};
    bool enabled = true;
    std::string group{};
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    double start = 0;
    std::optional<EmitterPath> path{};
    UnknownKeys unknown{};
    PartId id{};

    bool operator==(const Group&) const = default;
};

Fields fields(NestedEffect& nested);
Fields fields(Group& group);

}  // namespace mote
