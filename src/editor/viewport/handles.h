#pragma once

// What in an effect can be picked and dragged in the viewport. It all points into a tab's draft.

#include "editor/model/tab.h"

namespace mote {

/// Dragging it along `direction` changes a length.
struct Knob {
    std::string name;
    glm::dvec3 place;
    glm::dvec3 direction;
    double* value;
    double per_metre = 1;
    double most = largest_number;
};

struct Handle {
    std::string pointer;
    std::string label;
    std::optional<PartRef> part{};
    Affine parent{};
    double* position = nullptr;       ///< Three numbers, in the parent's axes.
    glm::dvec3* rotation = nullptr;   ///< In degrees.
    glm::dvec3* direction = nullptr;  ///< For what has an axis in place of a rotation.
    std::vector<Knob> knobs{};
    std::vector<std::vector<glm::dvec3>> outlines{};
    bool always_outlined = false;

    [[nodiscard]] glm::dvec3 place() const { return parent * glm::dvec3(position[0], position[1], position[2]); }
};

/// Every part, collider and light, and the parts of the selected emitter.
std::vector<Handle> find_handles(Tab& tab);

}  // namespace mote
