#pragma once

#include "editor/viewport/handles.h"
#include "editor/viewport/lens.h"
#include "editor/workbench/modes.h"

namespace mote {

/// Draws the handles over the viewport, and selects, moves, turns and resizes with them.
class Gizmo {
public:
    /// The viewport must be the last item. Returns whether the gizmo has the pointer.
    bool run(Tab& tab, Tool tool, bool snaps_always, const Lens& lens);

private:
    struct Grip {
        enum class Kind { None, Free, Arrow, Ring, Knob };
        Kind kind = Kind::None;
        int index = 0;

        bool operator==(const Grip&) const = default;
    };

    /// Returns the part that is under the pointer.
    [[nodiscard]] Grip draw_grips(const Handle& handle, const Lens& lens, Tool tool) const;
    void take_hold(const Handle& handle);
    void drag(const Handle& handle, const Lens& lens, double snap) const;

    Grip held_, hovered_;
    glm::dvec3 start_place_{0}, start_turn_{0}, start_direction_{0};
    double start_value_ = 0;
};

}  // namespace mote
