// The timeline's ruler, its dragging and its snapping. What each lane shows is in timeline_lanes.cpp.

#include "editor/panels/timeline.h"

#include "editor/widgets/number.h"

#include <fmt/format.h>
#include <imgui_internal.h>

namespace mote {

void Timeline::find_marks(const Tab& tab) {
    const Plan& plan = *tab.plan;
    marks_ = {0, plan.effect->duration};
    if (!tab.playhead.playing) marks_.push_back(tab.playhead.time - tab.playhead.loop_start(tab.draft));
    for (const Emitter& emitter : plan.effect->emitters) {
        const Emission& emission = emitter.emission;
        for (const Burst& burst : emission.bursts) marks_.push_back(burst.time);
        if (emission.rate.highest().x > 0)
            marks_.insert(marks_.end(), {emission.start, emission.start + emission.duration.value_or(0)});
    }
    for (const NestedPlan& nested : plan.nested) {
        if (nested.plan && !nested.on_events)
            marks_.insert(marks_.end(), {nested.nested->start, nested.nested->start + nested.plan->effect->duration});
    }
}

double Timeline::snap(double time) const {
    const double pixel = scale_.seconds_a_pixel();
    if (snaps_ == ImGui::GetIO().KeyCtrl) return snapped(time, pixel);
    const double step = scale_.tick() / 10;
    double nearest = std::round(time / step) * step;
    double reach = px(6) * pixel;
    for (const double mark : marks_) {
        if (std::abs(mark - time) > reach || mark == time_before_drag_) continue;
        reach = std::abs(mark - time);
        nearest = mark;
    }
    return nearest;
}

std::optional<double> Timeline::grab(const std::string& name, glm::vec2 low, glm::vec2 high, double time,
                                     ImGuiMouseCursor shape) {
    low.x = std::max(low.x, scale_.left() - px(7));
    high.x = std::min(high.x, scale_.right() + px(7));
    ImGui::SetCursorScreenPos(im(low));
    // A control that is dragged out of sight must stay.
    if (high.x <= low.x && ImGui::GetActiveID() != ImGui::GetID(name.c_str())) return std::nullopt;
    ImGui::InvisibleButton(name.c_str(), im(glm::max(high - low, 1.0F)));
    probe(name);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(shape);
    if (ImGui::IsItemActivated()) time_before_drag_ = time;
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 2)) return std::nullopt;
    const double now = snap(time_before_drag_ + ImGui::GetMouseDragDelta(0, 0).x * scale_.seconds_a_pixel());
    if (std::ranges::count(marks_, now) > 0) snapped_to_ = now;
    return now - time_before_drag_;
}

void Timeline::scrub(Tab& tab) const {
    if (!ImGui::IsItemActive()) return;
    const double loop_start = tab.playhead.loop_start(tab.draft);
    // The start of a later loop is the end of the one before, so it stops just short.
    tab.playhead.time = loop_start + std::max(scale_.time_at(mouse().x), loop_start > 0 ? 1e-4 : 0);
    tab.playhead.playing = false;
}

void Timeline::draw_tools(Tab& tab) {
    Playhead& playhead = tab.playhead;
    if (bool on = playhead.range.has_value(); ImGui::Checkbox("Loop range", &on))
        playhead.range = playhead.range ? std::nullopt
                                        : std::optional(glm::mix(glm::dvec2(scale_.shown().x),
                                                                 glm::dvec2(scale_.shown().y), glm::dvec2(0.25, 0.75)));
    probe("Loop range");
    tooltip("Repeat part of the timeline. Drag the range's ends on the ruler.");
    ImGui::SameLine(0, px(4));
    snaps_ ^= icon_button(icon::magnet, "Snap to the ruler and to other bars (Ctrl does the opposite)", snaps_);
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::frame, "Show all. The wheel zooms the ruler, and a right drag pans.", !scale_.shows_all()))
        scale_.show_all();
    probe("Show all of the timeline");
    probe_value("timeline from", scale_.shown().x);
    probe_value("timeline to", scale_.shown().y);
}

void Timeline::draw_ruler(Tab& tab, glm::vec2 low, glm::vec2 high) {
    canvas().AddRectFilled(im(low), im(high), color::field, px(3));
    for (int end = 0; end < 2 && tab.playhead.range; ++end) {
        glm::dvec2& range = *tab.playhead.range;
        const float x = scale_.x_of(range[end]);
        if (const auto by = grab(fmt::format("range/{}", end), {x - px(5), low.y}, {x + px(5), high.y}, range[end],
                                 ImGuiMouseCursor_ResizeEW))
            range[end] = end == 0 ? std::clamp(time_before_drag_ + *by, 0.0, range.y)
                                  : std::max(std::min(time_before_drag_ + *by, scale_.length()), range.x);
        if (end == 0)
            canvas().AddRectFilled({x, low.y}, {scale_.x_of(range.y), high.y}, color::faded(color::warning, 40));
        canvas().AddRectFilled({x - px(2), low.y}, {x + px(2), high.y}, color::warning, px(2));
    }
    ImGui::SetCursorScreenPos(im(low));
    ImGui::InvisibleButton("ruler", im(high - low));
    probe("ruler");
    scrub(tab);
    const double spacing = scale_.tick();
    const double last = scale_.shown().y - px(24) * scale_.seconds_a_pixel();
    for (auto tick = static_cast<std::int64_t>(std::ceil(scale_.shown().x / spacing));
         static_cast<double>(tick) * spacing < last; ++tick) {
        const double time = static_cast<double>(tick) * spacing;
        const float x = scale_.x_of(time);
        canvas().AddLine({x, high.y - px(7)}, {x, high.y}, color::dim);
        draw_text(fmt::format("{:g}{}", time, tick == 0 ? " s" : ""), {x + px(4), low.y}, {x + px(70), high.y},
                  color::dim);
    }
}

void Timeline::draw(Tab& tab, Studio& studio) {
    const glm::vec2 low = cursor();
    const glm::vec2 size = room();
    const float row = ImGui::GetFrameHeight();
    const float names = px(170);
    if (!ImGui::IsMouseDown(0))
        scale_.fit(low.x + names, std::max(size.x - names - px(20), 1.0F), timeline_length(*tab.plan));
    if (std::exchange(tab_, tab.id) != tab.id) scale_.show_all();
    scale_.navigate({scale_.left(), low.y}, low + size, mouse().y > low.y + row);
    if (ImGui::IsMouseClicked(0)) {
        before_drag_ = tab.draft;
        find_marks(tab);
    }
    const std::vector<OutlineRow> rows = outline_of(tab.draft);
    if (std::ranges::any_of(rows, [](const OutlineRow& one) { return one.depth > 0; }))
        studio.animating |=
            activity_.work(studio.context, tab.plan, std::chrono::steady_clock::now() + std::chrono::milliseconds(3));

    snapped_to_.reset();
    draw_tools(tab);
    const auto clip = [&] {
        canvas().PushClipRect({scale_.left() - px(7), low.y}, {scale_.right() + px(7), low.y + size.y}, true);
    };
    clip();
    draw_ruler(tab, {scale_.left(), low.y}, {scale_.right(), low.y + row});
    const float x = scale_.x_of(tab.playhead.time - tab.playhead.loop_start(tab.draft));
    canvas().AddTriangleFilled({x - px(6), low.y + row - px(10)}, {x + px(6), low.y + row - px(10)}, {x, low.y + row},
                               color::text);
    canvas().PopClipRect();

    ImGui::SetCursorScreenPos({low.x, low.y + row + px(2)});
    ImGui::BeginChild("rows");
    for (const OutlineRow& line : rows) {
        const PartId id = id_of(tab.draft, line.part);
        const Named scope(std::size_t{id.number});
        const glm::vec2 corner = cursor();
        const float indent = px(10) * static_cast<float>(std::min(line.depth, 5));
        ImGui::SetCursorScreenPos({corner.x + indent, corner.y});
        if (list_item(name_of(tab.draft, line.part), tab.selection.contains(id), names - px(14) - indent))
            tab.select_part(line.part);
        clip();
        draw_lane(tab, line, corner.y, corner.y + row - px(2));
        canvas().PopClipRect();
        ImGui::SetCursorScreenPos({scale_.left(), corner.y});
        ImGui::InvisibleButton("lane", {scale_.right() - scale_.left(), row - px(4)});
        scrub(tab);
    }
    clip();
    const auto upright = [&](float at, ImU32 shade) {
        canvas().AddLine({at, low.y}, {at, low.y + size.y}, shade, px(1));
    };
    if (!tab.draft.loop) upright(scale_.x_of(tab.draft.duration), color::hovered);
    if (snapped_to_) upright(scale_.x_of(*snapped_to_), color::warning);
    upright(x, color::text);
    canvas().PopClipRect();
    ImGui::EndChild();
}

}  // namespace mote
