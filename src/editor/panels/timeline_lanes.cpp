#include "editor/panels/timeline.h"
#include "editor/widgets/number.h"
#include "effect/groups.h"

#include <fmt/format.h>

namespace mote {
namespace {

double period_of(const Effect& effect, const Emission& emission) {
    return emission.period.value_or(effect.duration);
}

/// It stays within the loop.
double moved(double time, double by, double period) {
    return snapped(std::clamp(time + by, 0.0, std::max(period - 1e-3, 0.0)), 1e-4);
}

bool is_steady(const Emission& emission) {
    return emission.rate.highest().x > 0 || emission.per_meter > 0;
}

}  // namespace

void Timeline::draw_bursts(Tab& tab, const Lane& lane) {
    const std::size_t index = lane.part.index;
    const Emitter& emitter = tab.draft.emitters[index];
    std::vector<Burst>& bursts = tab.draft.emitters[index].emission.bursts;
    for (std::size_t i = 0; i < bursts.size(); ++i) {
        const double time = lane.delay + bursts[i].time;
        const float x = scale_.x_of(time);
        if (const auto by = grab(fmt::format("burst/{}/{}", index, i), {x - px(6), lane.top}, {x + px(6), lane.bottom},
                                 time, ImGuiMouseCursor_ResizeEW))
            bursts[i].time = moved(time_before_drag_ - lane.delay, *by, period_of(tab.draft, emitter.emission));
        canvas().AddRectFilled({x, lane.middle() - px(2)},
                               {scale_.x_of(time + longest_life(tab.draft, emitter)), lane.middle() + px(2)},
                               color::faded(lane.shade, 70));
    }
}

void Timeline::draw_steady_bar(Tab& tab, const Lane& lane) {
    const std::size_t index = lane.part.index;
    Emission& emission = tab.draft.emitters[index].emission;
    const Emission& before = index < before_drag_.emitters.size() ? before_drag_.emitters[index].emission : emission;
    const double period = period_of(tab.draft, emission) - lane.delay;
    const auto end_of = [period](const Emission& own) {
        return std::min(own.start + own.duration.value_or(period), period);
    };
    const auto trim = [&](double start, double end) {
        emission.start = start;
        emission.duration = end >= period ? std::nullopt : std::optional(snapped(std::max(end - start, 0.01), 1e-4));
    };
    const double start = lane.delay + emission.start;
    const double end = lane.delay + end_of(emission);
    const float from = scale_.x_of(start);
    const float to = scale_.x_of(end);
    const float half = px(6);
    if (const auto by = grab(fmt::format("bar/{}/start", index), {from - px(4), lane.top}, {from + half, lane.bottom},
                             start, ImGuiMouseCursor_ResizeEW))
        trim(std::max(std::min(moved(before.start, *by, period), end_of(before)), 0.0), end_of(before));
    if (const auto by = grab(fmt::format("bar/{}/end", index), {to - half, lane.top}, {to + px(4), lane.bottom}, end,
                             ImGuiMouseCursor_ResizeEW))
        trim(before.start, end_of(before) + *by);
    if (const auto by =
            grab(fmt::format("bar/{}", index), {from, lane.top}, {to, lane.bottom}, start, ImGuiMouseCursor_Arrow)) {
        emission = before;
        emission.start = moved(before.start, *by, period);
        for (Burst& burst : emission.bursts) burst.time = moved(burst.time, emission.start - before.start, period);
    }
    const float faded = scale_.x_of(end + longest_life(tab.draft, tab.draft.emitters[index]));
    canvas().AddRectFilled({to, lane.middle() - px(2)}, {faded, lane.middle() + px(2)}, color::faded(lane.shade, 70));
    canvas().AddRectFilled({from, lane.middle() - half}, {to, lane.middle() + half}, color::faded(lane.shade, 190),
                           px(3));
}

void Timeline::draw_start_bar(Tab& tab, const Lane& lane, double& start, double emits, double shows) {
    const double time = lane.delay + start;
    const float from = scale_.x_of(time);
    const float to = std::max(scale_.x_of(time + emits), from + px(8));
    const float half = px(lane.part.kind == PartRef::Kind::Group ? 3 : 7);
    if (const auto by =
            grab("bar" + lane.part.pointer(), {from, lane.top}, {to, lane.bottom}, time, ImGuiMouseCursor_Arrow))
        start = moved(time_before_drag_ - lane.delay, *by, tab.draft.loop ? tab.draft.duration : longest_time);
    canvas().AddRectFilled({to, lane.middle() - px(2)},
                           {std::max(scale_.x_of(time + shows), to), lane.middle() + px(2)},
                           color::faded(lane.shade, 70));
    canvas().AddRectFilled({from, lane.middle() - half}, {to, lane.middle() + half}, color::faded(lane.shade, 190),
                           px(3));
}

void Timeline::draw_activity(const Tab& tab, const Lane& lane) const {
    const Activity::Row levels = activity_.of(tab.emitters_of(lane.part));
    const auto x_of = [&](std::size_t slice) {
        return scale_.x_of(scale_.length() * static_cast<double>(slice) / Activity::slices);
    };
    for (std::size_t first = 0, end = 1; first < levels.size(); first = end++) {
        while (end < levels.size() && levels[end] == levels[first]) ++end;
        if (levels[first] == Activity::Level::None) continue;
        const bool births = levels[first] == Activity::Level::Births;
        const float half = px(births ? 6 : 2);
        canvas().AddRectFilled({x_of(first), lane.middle() - half}, {x_of(end), lane.middle() + half},
                               color::faded(lane.shade, births ? 150 : 70), px(1));
    }
    const auto first = static_cast<std::size_t>(std::ranges::find(levels, Activity::Level::Births) - levels.begin());
    if (first == levels.size())
        return draw_text("Not set off", {scale_.left() + px(4), lane.top}, {scale_.right(), lane.bottom},
                         color::faded(color::dim, 150));
    probe_value("first birth/" + name_of(tab.draft, lane.part),
                scale_.length() * static_cast<double>(first) / Activity::slices);
}

void Timeline::draw_lane(Tab& tab, const OutlineRow& row, float top, float bottom) {
    const PartRef part = row.part;
    const bool is_selected = tab.selection.contains(id_of(tab.draft, part));
    const ImU32 bright = part.kind == PartRef::Kind::Nested  ? color::nested
                         : part.kind == PartRef::Kind::Group ? color::text
                                                             : color::accent;
    const ImU32 plain = part.kind == PartRef::Kind::Nested  ? color::nested_medium
                        : part.kind == PartRef::Kind::Group ? color::dim
                                                            : color::accent_medium;
    Lane lane{part, top, bottom, 0, !enabled_of(tab.draft, part) ? color::hovered : is_selected ? bright : plain};
    for (const Group* group : groups_around(tab.draft, group_of(tab.draft, part))) lane.delay += group->start;
    const bool is_child = row.parent && row.parent->kind == PartRef::Kind::Emitter;
    const auto rest_of_loop = [&](double start) { return std::max(tab.draft.duration - lane.delay - start, 0.0); };
    if (is_child) draw_activity(tab, lane);

    // What is drawn last is on top, but the control that comes first takes the pointer.
    ImGui::BeginGroup();
    if (part.kind == PartRef::Kind::Emitter) {
        draw_bursts(tab, lane);
        if (is_steady(tab.draft.emitters[part.index].emission)) draw_steady_bar(tab, lane);
    } else if (part.kind == PartRef::Kind::Group) {
        double& start = tab.draft.groups[part.index].start;
        draw_start_bar(tab, lane, start, rest_of_loop(start), 0);
    } else if (!is_child) {
        const Plan* nested = part.index < tab.plan->nested.size() ? tab.plan->nested[part.index].plan.get() : nullptr;
        double& start = tab.draft.effects[part.index].start;
        const bool plays_once = nested != nullptr && !nested->effect->loop;
        const double emits =
            plays_once ? std::min(nested->effect->duration, nested->lengths.showing) : rest_of_loop(start);
        draw_start_bar(
            tab, lane, start, emits,
            plays_once ? nested->lengths.showing : emits + (nested != nullptr ? nested->lengths.settling : 0));
    }
    ImGui::Dummy({0, 0});
    ImGui::EndGroup();
    if (ImGui::IsItemActive()) tab.select_part(part);
    if (part.kind != PartRef::Kind::Emitter) return;

    const Emission& emission = tab.draft.emitters[part.index].emission;
    for (const Burst& burst : emission.bursts) {
        for (Integer cycle = 0; cycle < (burst.cycles == 0 ? 100 : std::min<Integer>(burst.cycles, 100)); ++cycle) {
            const double time = lane.delay + burst.time + static_cast<double>(cycle) * burst.interval;
            if (time < period_of(tab.draft, emission))
                canvas().AddNgonFilled({scale_.x_of(time), lane.middle()}, cycle == 0 ? px(7) : px(4), color::warning,
                                       4);
        }
    }
    if (!is_child && !is_steady(emission) && emission.bursts.empty())
        draw_text("No births of its own", {scale_.left() + px(4), top}, {scale_.right(), bottom},
                  color::faded(color::dim, 150));
}

}  // namespace mote
