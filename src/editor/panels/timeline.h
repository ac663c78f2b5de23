#pragma once

#include "editor/model/tab.h"
#include "editor/ui/theme.h"

namespace mote {

/// A ruler to scrub on, over a bar for each emitter.
class Timeline {
public:
    void draw(Tab& tab);

private:
    [[nodiscard]] float x_of(double time) const;
    [[nodiscard]] double time_at(float x) const;
    /// An invisible control. While it is dragged, returns how far in seconds.
    std::optional<double> grab(const std::string& name, glm::vec2 low, glm::vec2 high, const Emission& emission,
                               ImGuiMouseCursor shape);
    void scrub(Tab& tab) const;
    void draw_ruler(Tab& tab, glm::vec2 low, glm::vec2 high);
    void draw_row(Tab& tab, std::size_t index, float top, float bottom);

    float left_ = 0;
    float width_ = 1;
    double length_ = 1;
    Emission before_drag_;
};

}  // namespace mote
