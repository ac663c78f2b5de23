#pragma once

#include "editor/model/activity.h"
#include "editor/model/tab.h"
#include "editor/panels/time_scale.h"
#include "editor/workbench/studio.h"

namespace mote {

/// A ruler to scrub on, over a lane for each part of the effect.
class Timeline {
public:
    void draw(Tab& tab, Studio& studio);

private:
    struct Lane {
        PartRef part;
        float top, bottom;
        double delay;  ///< Of the groups that it is in.
        ImU32 shade;

        [[nodiscard]] float middle() const { return (top + bottom) / 2; }
    };

    /// An invisible control. While it is dragged, returns by how many seconds it has moved from `time`.
    std::optional<double> grab(const std::string& name, glm::vec2 low, glm::vec2 high, double time,
                               ImGuiMouseCursor shape);
    [[nodiscard]] double snap(double time) const;
    void find_marks(const Tab& tab);
    void scrub(Tab& tab) const;
    void draw_tools(Tab& tab);
    void draw_ruler(Tab& tab, glm::vec2 low, glm::vec2 high);
    void draw_lane(Tab& tab, const OutlineRow& row, float top, float bottom);
    void draw_bursts(Tab& tab, const Lane& lane);
    void draw_steady_bar(Tab& tab, const Lane& lane);
    /// For a nested effect or a group. The bar is dragged to change `start`.
    void draw_start_bar(Tab& tab, const Lane& lane, double& start, double emits, double shows);
    void draw_activity(const Tab& tab, const Lane& lane) const;

    TimeScale scale_;
    Activity activity_;
    int tab_ = 0;
    bool snaps_ = true;
    std::vector<double> marks_;  ///< The times that a drag snaps to, as they were when it began.
    Effect before_drag_;
    double time_before_drag_ = 0;
    std::optional<double> snapped_to_;
};

}  // namespace mote
