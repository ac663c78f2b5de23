#include "editor/panels/time_scale.h"

#include "editor/widgets/number.h"

#include <algorithm>

namespace mote {

void TimeScale::fit(float left, float width, double length) {
    const bool showed_all = shows_all();
    left_ = left;
    width_ = width;
    length_ = length;
    const double span = std::clamp(shown_.y - shown_.x, std::min(0.02, length), length);
    const double from = std::clamp(shown_.x, 0.0, length - span);
    shown_ = showed_all || span == length ? glm::dvec2(0, length) : glm::dvec2(from, from + span);
}

void TimeScale::navigate(glm::vec2 low, glm::vec2 high, bool needs_ctrl) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) || !ImGui::IsMouseHoveringRect(im(low), im(high)))
        return;
    if (io.MouseWheel != 0 && (io.KeyCtrl || !needs_ctrl)) {
        const double pivot = shown_.x + (mouse().x - left_) * seconds_a_pixel();
        shown_ = pivot + (shown_ - pivot) * std::pow(0.8, io.MouseWheel);
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle))
        shown_ -= io.MouseDelta.x * seconds_a_pixel();
    fit(left_, width_, length_);
}

double TimeScale::tick() const {
    return round_up(seconds_a_pixel() * px(60));
}

float TimeScale::x_of(double time) const {
    const double beyond = px(20);
    return left_ + static_cast<float>(
                       std::clamp((std::min(time, length_) - shown_.x) / seconds_a_pixel(), -beyond, width_ + beyond));
}

double TimeScale::time_at(float x) const {
    return snapped(std::clamp(shown_.x + (x - left_) * seconds_a_pixel(), shown_.x, shown_.y), seconds_a_pixel());
}

}  // namespace mote
