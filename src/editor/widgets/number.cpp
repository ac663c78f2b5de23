#include "editor/widgets/number.h"

#include <imgui_internal.h>

#include "editor/model/edits.h"

namespace mote {
namespace {

/// Only one field is typed in or dragged at a time.
struct Gesture {
    ImGuiID typing = 0;
    int typing_since = 0;
    std::string typed;
    glm::dvec2 start{0};  ///< The values under a drag, unrounded.
    glm::dvec2 scale{0};
    int end = 0;  ///< Of a range: -1 the low, 1 the high, 0 both.
};

Gesture& gesture() {
    static Gesture only;
    return only;
}

bool is_bounded(const NumberStyle& style) {
    return style.range.max - style.range.min <= 360;
}

double step_of(const NumberStyle& style) {
    if (style.step > 0) return style.step;
    if (style.whole) return 0.2;
    return is_bounded(style) ? (style.range.max - style.range.min) / 250 : style.unit.starts_with("°") ? 1 : 0.01;
}

std::string digits_of(double value, const NumberStyle& style, int digits) {
    const double shown = value * style.shown_per_stored + 0.0;
    return style.whole || std::abs(shown) >= 1e4 ? fmt::format("{:.0f}", shown) : fmt::format("{:.{}g}", shown, digits);
}

double allowed(double value, const NumberStyle& style) {
    return std::clamp(style.whole ? std::round(value) : value, style.range.min, style.range.max);
}

void type_number(double& value, const NumberStyle& style, float width) {
    Gesture& now = gesture();
    const int frames = ImGui::GetFrameCount() - now.typing_since;
    if (frames == 0) focus_next_field();
    live_text("##typed", now.typed, width, "", ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive() || frames < 2) return;
    now.typing = 0;
    const std::optional<double> typed = parse_number(now.typed);
    if (typed && now.typed != digits_of(value, style, 9)) value = allowed(*typed / style.shown_per_stored, style);
}

void slide_range(double& low, double& high, const NumberStyle& style, float width, const std::string& name) {
    Gesture& now = gesture();
    const glm::vec2 corner = cursor();
    const float height = ImGui::GetFrameHeight();
    ImGui::InvisibleButton("slider", {width, height});
    probe(name + "/slider");
    const double reach = round_up(std::max({std::abs(low), std::abs(high), step_of(style) * 20}) * 1.25);
    glm::dvec2 scale =
        is_bounded(style) ? glm::dvec2(style.range.min, style.range.max) : glm::dvec2(low < 0 ? -reach : 0, reach);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) scale = now.scale;
    const float knob = px(5);
    const double per_pixel = (scale.y - scale.x) / (width - 2 * knob);
    const auto at = [&](double value) {
        return corner +
               glm::vec2(std::clamp(knob + static_cast<float>((value - scale.x) / per_pixel), knob, width - knob),
                         height / 2);
    };
    if (ImGui::IsItemActivated()) {
        now.start = {low, high};
        now.scale = scale;
        now.end = mouse().x > at(low).x + knob && mouse().x < at(high).x - knob ? 0
                  : mouse().x < (at(low).x + at(high).x) / 2                    ? -1
                                                                                : 1;
    }
    if (const double moved = ImGui::GetMouseDragDelta(0, 1).x * per_pixel; ImGui::IsItemActive() && moved != 0) {
        if (now.end <= 0) low = allowed(snapped(now.start.x + moved, per_pixel), style);
        if (now.end >= 0) high = allowed(snapped(now.start.y + moved, per_pixel), style);
    }
    canvas().AddLine(im(at(scale.x)), im(at(scale.y)), color::field, px(4));
    canvas().AddLine(im(at(low)), im(at(high)), color::accent_medium, px(4));
    for (const double end : {low, high})
        canvas().AddCircleFilled(im(at(end)), knob,
                                 ImGui::IsItemHovered() || ImGui::IsItemActive() ? color::text : color::accent);
}

}  // namespace

double snapped(double value, double resolution) {
    const double places = std::pow(10.0, std::max(-std::floor(std::log10(resolution)), 0.0));
    return std::round(value * places) / places + 0.0;
}

double round_up(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

bool number_field(double& value, const NumberStyle& style, float width, const std::string& name) {
    const Named id(name);
    const double before = value;
    Gesture& now = gesture();
    if (now.typing == ImGui::GetID("field")) {
        type_number(value, style, width);
        return value != before;
    }
    const glm::vec2 low = cursor();
    const glm::vec2 high = low + glm::vec2(std::max(width, 1.0F), ImGui::GetFrameHeight());
    const bool clicked = ImGui::InvisibleButton("field", im(high - low));
    probe(name);
    const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > 9;
    if (ImGui::IsItemActivated()) now.start.x = value;
    if (ImGui::IsItemActive() && dragged && ImGui::GetIO().MouseDelta.x != 0) {
        // Large values move in proportion, so that one drag suits both 5 and 50,000.
        const double step = std::max(step_of(style), is_bounded(style) ? 0 : std::abs(now.start.x) * 0.002) *
                            (ImGui::GetIO().KeyShift ? 0.1 : 1);
        now.start.x = std::clamp(now.start.x + ImGui::GetIO().MouseDelta.x * step, style.range.min, style.range.max);
        value = allowed(snapped(now.start.x, step), style);
    }
    if (clicked && !dragged) now = {ImGui::GetID("field"), ImGui::GetFrameCount() + 1, digits_of(value, style, 9)};

    const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    canvas().AddRectFilled(im(low), im(high), hot ? color::raised : color::field, px(3));
    if (is_bounded(style) && style.range.min == 0 && value > 0)
        canvas().AddRectFilled(im(low), {low.x + width * static_cast<float>(value / style.range.max), high.y},
                               color::accent_faint, px(3));
    if (style.mark != 0) canvas().AddRectFilled({low.x, low.y + px(5)}, {low.x + px(2), high.y - px(5)}, style.mark);
    const std::string digits = digits_of(value, style, width < px(70) ? 3 : 5);
    const glm::vec2 inset(px(6), 0);
    draw_text(digits, low + inset, high);
    if (ImGui::CalcTextSize((digits + style.unit).c_str()).x + 2.6F * inset.x < width)
        draw_text(style.unit, low, high - inset, color::dim, 1);
    return value != before;
}

bool range_field(double& low, double& high, const NumberStyle& style, float width, const std::string& name) {
    const glm::dvec2 before(low, high);
    const float end = std::floor(width * 0.31F);
    const float gap = px(3);
    number_field(low, style, end, name + "/min");
    ImGui::SameLine(0, gap);
    slide_range(low, high, style, width - 2 * (end + gap), name);
    ImGui::SameLine(0, gap);
    number_field(high, style, end, name + "/max");
    if (low > high) low = high = low != before.x ? low : high;
    return glm::dvec2(low, high) != before;
}

}  // namespace mote
