#include "editor/panels/timeline.h"

#include "editor/widgets/number.h"
#include "sim/estimates.h"

namespace mote {

float Timeline::x_of(double time) const {
    return left_ + width_ * static_cast<float>(std::min(time / length_, 1.0));
}

double Timeline::time_at(float x) const {
    return snapped(std::clamp(double{x - left_} / width_, 0.0, 1.0) * length_, length_ / width_);
}

std::optional<double> Timeline::grab(const std::string& name, glm::vec2 low, glm::vec2 high, const Emission& emission,
                                     ImGuiMouseCursor shape) {
    ImGui::SetCursorScreenPos(im(low));
    ImGui::InvisibleButton(name.c_str(), im(glm::max(high - low, 1.0F)));
    probe(name);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(shape);
    if (ImGui::IsItemActivated()) before_drag_ = emission;
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 2)) return std::nullopt;
    return snapped(ImGui::GetMouseDragDelta(0, 0).x / width_ * length_, length_ / 200);
}

void Timeline::scrub(Tab& tab) const {
    if (!ImGui::IsItemActive()) return;
    const double loop_start = tab.playhead.loop_start(tab.draft);
    // The start of a later loop is the end of the one before, so it stops just short.
    tab.playhead.time = loop_start + std::max(time_at(mouse().x), loop_start > 0 ? 1e-4 : 0);
    tab.playhead.playing = false;
}

void Timeline::draw_ruler(Tab& tab, glm::vec2 low, glm::vec2 high) {
    Playhead& playhead = tab.playhead;
    ImGui::SetCursorScreenPos(im(low));
    if (bool on = playhead.range.has_value(); ImGui::Checkbox("Loop range", &on))
        playhead.range = playhead.range ? std::nullopt : std::optional(glm::dvec2(0.25, 0.75) * length_);
    probe("Loop range");
    tooltip("Repeat part of the timeline. Drag the range's ends on the ruler.");
    canvas().AddRectFilled({left_, low.y}, {left_ + width_, high.y}, color::field, px(3));
    for (int end = 0; end < 2 && playhead.range; ++end) {
        glm::dvec2& range = *playhead.range;
        const float x = x_of(range[end]);
        if (grab(fmt::format("range/{}", end), {x - px(5), low.y}, {x + px(5), high.y}, {}, ImGuiMouseCursor_ResizeEW))
            range[end] = end == 0 ? std::min(time_at(mouse().x), range.y) : std::max(time_at(mouse().x), range.x);
        if (end == 0) canvas().AddRectFilled({x, low.y}, {x_of(range.y), high.y}, color::faded(color::warning, 40));
        canvas().AddRectFilled({x - px(2), low.y}, {x + px(2), high.y}, color::warning, px(2));
    }
    ImGui::SetCursorScreenPos({left_, low.y});
    ImGui::InvisibleButton("ruler", {width_, high.y - low.y});
    probe("ruler");
    scrub(tab);
    const double spacing = round_up(length_ / width_ * px(60));
    for (int tick = 0; tick * spacing < length_ * 0.97; ++tick) {
        const float x = x_of(tick * spacing);
        canvas().AddLine({x, high.y - px(7)}, {x, high.y}, color::dim);
        draw_text(fmt::format("{:g}{}", tick * spacing, tick == 0 ? " s" : ""), {x + px(4), low.y},
                  {x + px(70), high.y}, color::dim);
    }
}

void Timeline::draw_row(Tab& tab, std::size_t index, float top, float bottom) {
    Emitter& emitter = tab.draft.emitters[index];
    Emission& emission = emitter.emission;
    const double period = emission.period.value_or(tab.draft.duration);
    const double latest = std::max(period - 1e-3, 0.0);
    const auto moved = [&](double time, double by) { return snapped(std::clamp(time + by, 0.0, latest), 1e-4); };
    const ImU32 shade = !emitter.enabled                                    ? color::hovered
                        : tab.selection.contains(tab.draft.emitters[index]) ? color::accent
                                                                            : color::accent_medium;
    const float middle = (top + bottom) / 2;
    const float half = px(6);
    const double life = emitter.life.highest().x;
    ImGui::BeginGroup();
    // What is drawn last is on top, but the control that comes first takes the pointer.
    for (std::size_t i = 0; i < emission.bursts.size(); ++i) {
        const float x = x_of(emission.bursts[i].time);
        if (const auto by = grab(fmt::format("burst/{}/{}", index, i), {x - half, top}, {x + half, bottom}, emission,
                                 ImGuiMouseCursor_ResizeEW);
            by && i < before_drag_.bursts.size())
            emission.bursts[i].time = moved(before_drag_.bursts[i].time, *by);
        canvas().AddRectFilled({x, middle - px(2)}, {x_of(emission.bursts[i].time + life), middle + px(2)},
                               color::faded(shade, 70));
    }
    const bool steady = emission.rate.highest().x > 0 || emission.per_meter > 0;
    if (steady) {
        const auto end_of = [&](const Emission& e) { return std::min(e.start + e.duration.value_or(period), period); };
        const float from = x_of(emission.start);
        const float to = x_of(end_of(emission));
        const auto trim = [&](double start, double end) {
            emission.start = start;
            emission.duration =
                end >= period ? std::nullopt : std::optional(snapped(std::max(end - start, 0.01), 1e-4));
        };
        if (const auto by = grab(fmt::format("bar/{}/start", index), {from - px(4), top}, {from + half, bottom},
                                 emission, ImGuiMouseCursor_ResizeEW))
            trim(std::min(moved(before_drag_.start, *by), end_of(before_drag_)), end_of(before_drag_));
        if (const auto by = grab(fmt::format("bar/{}/end", index), {to - half, top}, {to + px(4), bottom}, emission,
                                 ImGuiMouseCursor_ResizeEW))
            trim(before_drag_.start, end_of(before_drag_) + *by);
        if (const auto by =
                grab(fmt::format("bar/{}", index), {from, top}, {to, bottom}, emission, ImGuiMouseCursor_Arrow)) {
            emission = before_drag_;
            emission.start = moved(before_drag_.start, *by);
            for (Burst& burst : emission.bursts) burst.time = moved(burst.time, emission.start - before_drag_.start);
        }
        canvas().AddRectFilled({to, middle - px(2)}, {x_of(end_of(emission) + life), middle + px(2)},
                               color::faded(shade, 70));
        canvas().AddRectFilled({from, middle - half}, {to, middle + half}, color::faded(shade, 190), px(3));
    }
    ImGui::EndGroup();
    if (ImGui::IsItemActive()) tab.select(index);
    for (const Burst& burst : emission.bursts) {
        for (Integer cycle = 0; cycle < (burst.cycles == 0 ? 100 : std::min<Integer>(burst.cycles, 100)); ++cycle) {
            const double time = burst.time + static_cast<double>(cycle) * burst.interval;
            if (time < period)
                canvas().AddNgonFilled({x_of(time), middle}, cycle == 0 ? px(7) : px(4), color::warning, 4);
        }
    }
    if (!steady && emission.bursts.empty())
        draw_text("No births of its own", {left_ + px(4), top}, {left_ + width_, bottom},
                  color::faded(color::dim, 150));
}

void Timeline::draw(Tab& tab) {
    const glm::vec2 low = cursor();
    const glm::vec2 size = room();
    const float row = ImGui::GetFrameHeight();
    left_ = low.x + px(130);
    width_ = std::max(size.x - px(150), 1.0F);
    if (!ImGui::IsMouseDown(0)) length_ = timeline_length(tab.draft);
    draw_ruler(tab, low, low + glm::vec2(size.x, row));
    const float x = x_of(tab.playhead.time - tab.playhead.loop_start(tab.draft));
    canvas().AddTriangleFilled({x - px(6), low.y + row - px(10)}, {x + px(6), low.y + row - px(10)}, {x, low.y + row},
                               color::text);

    ImGui::SetCursorScreenPos({low.x, low.y + row + px(2)});
    ImGui::BeginChild("rows");
    for (std::size_t i = 0; i < tab.draft.emitters.size(); ++i) {
        const Named id(i);
        const glm::vec2 corner = cursor();
        if (list_item(tab.draft.emitters[i].name, tab.selection.contains(tab.draft.emitters[i]), px(116)))
            tab.select(i);
        draw_row(tab, i, corner.y, corner.y + row - px(2));
        ImGui::SetCursorScreenPos({left_, corner.y});
        ImGui::InvisibleButton("lane", {width_, row - px(4)});
        scrub(tab);
    }
    if (!tab.draft.loop)
        canvas().AddLine({x_of(tab.draft.duration), low.y}, {x_of(tab.draft.duration), low.y + size.y}, color::hovered);
    canvas().AddLine({x, low.y}, {x, low.y + size.y}, color::text, px(1));
    ImGui::EndChild();
}

}  // namespace mote
