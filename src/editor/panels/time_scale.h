#pragma once

#include "editor/widgets/basics.h"

namespace mote {

/// Which stretch of an effect's time lies where on the screen.
class TimeScale {
public:
    /// In each frame. A scale that showed all of the old length shows all of the new.
    void fit(float left, float width, double length);
    /// Follows the wheel, and a drag with another button than the first, while the pointer is on that part of the
    /// window.
    void navigate(glm::vec2 low, glm::vec2 high, bool needs_ctrl);
    void show_all() { shown_ = {0, length_}; }

    [[nodiscard]] float left() const { return left_; }
    [[nodiscard]] float right() const { return left_ + width_; }
    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] const glm::dvec2& shown() const { return shown_; }
    [[nodiscard]] bool shows_all() const { return shown_ == glm::dvec2(0, length_); }
    [[nodiscard]] double seconds_a_pixel() const { return (shown_.y - shown_.x) / width_; }
    /// Between the ruler's numbers.
    [[nodiscard]] double tick() const;
    /// A little past the edges for what is out of sight.
    [[nodiscard]] float x_of(double time) const;
    [[nodiscard]] double time_at(float x) const;

private:
    float left_ = 0;
    float width_ = 1;
    double length_ = 1;
    glm::dvec2 shown_{0, 1};
};

}  // namespace mote
