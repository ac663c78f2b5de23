#include "editor/widgets/track_editor.h"
#include "editor/ui/imgui_versions.h"

#include <imgui_internal.h>

#include <algorithm>

namespace mote {
namespace {

/// Gives it the simplest saved form that holds its keys.
void settle_form(Track& track) {
    const bool plain =
        track.keys.size() == 2 && track.keys[0].t == 0 && track.keys[1].t == 1 && track.keys[1].ease == Ease::Linear;
    if (!plain) track.form = Track::Form::Keys;
}

/// The span's Bézier handles, which every ease but a step has too.
glm::dvec2 handles_of(const TrackKey& key) {
    const glm::dvec3 terms = key.steps() ? glm::dvec3(1, 0, 0) : key.polynomial();
    return {terms.x / 3, (2 * terms.x + terms.y) / 3};
}

/// The one that was clicked last, and when it was last drawn.
struct {
    ImGuiID id = 0;
    int frame = 0;
} focused_track;

class Editor {
public:
    Editor(Track& track, const NumberStyle& style, glm::vec2 size, const TrackExtras& extras)
        : track_(track),
          style_(style),
          extras_(extras),
          gradient_(track.quantity() == Quantity::Color),
          low_(cursor()),
          high_(low_ + size) {}

    std::size_t run(const std::string& name) {
        static glm::dvec2 held_scale;
        ImGui::InvisibleButton("track", im(high_ - low_));
        probe(name + "/track");
        tooltip("Drag a key. Double-click to add one. Right-click for easing and ready shapes.");
        const int stored = ImGui::GetStateStorage()->GetInt(ImGui::GetID("selected"));
        selected_ = std::min(static_cast<std::size_t>(stored), track_.keys.size() - 1);
        scale_ = held_scale_for(held_scale);
        follow_keyboard();
        if (ImGui::IsItemClicked(ImGuiMouseButton_Left) || ImGui::IsItemClicked(ImGuiMouseButton_Right)) pick();
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) &&
            ImGui::GetStateStorage()->GetBool(ImGui::GetID("holds")))
            drag();
        gradient_ ? draw_track(track_, {origin().x, low_.y}, {origin().x + extent().x, high_.y - px(11)})
                  : draw_curve();
        for_each_handle([&](std::size_t span, int side, glm::vec2 at) {
            if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) && held_handle() == side) drag_handle(span, side);
            canvas().AddLine(im(place(track_.keys[selected_])), im(at), color::dim);
            canvas().AddRectFilled(im(at - px(3.5F)), im(at + px(3.5F)), color::warning);
            probe(fmt::format("{}/handle/{}", name, side), at, at);
        });
        for (std::size_t i = 0; i < track_.keys.size(); ++i) {
            const glm::vec2 at = place(track_.keys[i]);
            canvas().AddCircleFilled(im(at), px(gradient_ ? 6.5F : 5),
                                     i == selected_ ? color::text : color::accent_medium);
            canvas().AddCircleFilled(
                im(at), px(gradient_ ? 4.5F : 3),
                gradient_ ? color::faded(packed(track_.keys[i].value.middle()), 255) : color::accent);
            probe(fmt::format("{}/key/{}", name, i), at, at);
        }
        menu();
        selected_ = std::min(selected_, track_.keys.size() - 1);
        ImGui::GetStateStorage()->SetInt(ImGui::GetID("selected"), static_cast<int>(selected_));
        return selected_;
    }

private:
    /// The values at the bottom and the top. They hold still during a drag.
    glm::dvec2 held_scale_for(glm::dvec2& held) const {
        if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) return held;
        glm::dvec2 reach(0);
        for (const TrackKey& key : track_.keys)
            reach = {std::min(reach.x, key.value.lowest().x),
                     std::max({reach.y, key.value.highest().x, key.value.highest().y})};
        const glm::dvec2 scale(reach.x < 0 ? -round_up(-reach.x * 1.1) : 0,
                               std::min(reach.y > 0 ? round_up(reach.y * 1.1) : 1, style_.range.max));
        if (ImGui::IsItemActivated()) held = scale;
        return scale;
    }

    [[nodiscard]] glm::vec2 origin() const { return {low_.x + px(8), high_.y - px(8)}; }
    [[nodiscard]] glm::vec2 extent() const { return (high_ - low_ - px(16)) * glm::vec2(1, -1); }
    [[nodiscard]] glm::vec2 place(double t, double value) const {
        return origin() +
               extent() *
                   glm::vec2(t, gradient_ ? 0 : std::clamp((value - scale_.x) / (scale_.y - scale_.x), -0.08, 1.08));
    }
    [[nodiscard]] glm::vec2 place(const TrackKey& key) const { return place(key.t, key.value.middle().x); }
    [[nodiscard]] glm::dvec2 pointed() const { return (mouse() - origin()) / extent(); }

    void follow_keyboard() {
        const ImGuiID own = ImGui::GetID("track");
        if (ImGui::IsMouseClicked(0) && (ImGui::IsItemHovered() || focused_track.id == own))
            focused_track.id = ImGui::IsItemHovered() ? own : 0;
        if (focused_track.id != own) return;
        focused_track.frame = ImGui::GetFrameCount();
        if (!pressed(ImGuiKey_Delete, false) || ImGui::GetIO().WantTextInput || track_.keys.size() <= 2) return;
        track_.keys.erase(track_.keys.begin() + static_cast<std::ptrdiff_t>(selected_));
        selected_ = std::min(selected_, track_.keys.size() - 1);
    }

    /// Which of the selected key's, or -1.
    static int& held_handle() { return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("handle"), -1); }

    void pick() {
        held_handle() = -1;
        for_each_handle([](std::size_t /*span*/, int side, glm::vec2 at) {
            if (glm::distance(at, mouse()) < px(8)) held_handle() = side;
        });
        if (held_handle() >= 0) return ImGui::GetStateStorage()->SetBool(ImGui::GetID("holds"), false);
        const auto distance = [&](const TrackKey& key) {
            return gradient_ ? std::abs(place(key).x - mouse().x) : glm::distance(place(key), mouse());
        };
        auto key = std::ranges::min_element(track_.keys, {}, distance);
        const bool adds =
            distance(*key) > px(10) && ImGui::IsMouseDoubleClicked(0) && track_.keys.size() < longest_list;
        if (adds) {
            TrackKey added{snapped(std::clamp(pointed().x, 0.0, 1.0), 0.01), key->value, key->ease};
            const auto tidy = [&](double share) {
                return glm::clamp(glm::round(track_.at(added.t, share) * 1e3) / 1e3, std::min(style_.range.min, 0.0),
                                  style_.range.max);
            };
            added.value.min = tidy(added.value.form == Value::Form::Range ? 0 : 0.5);
            added.value.max = added.value.form == Value::Form::Range ? tidy(1) : added.value.min;
            key = track_.keys.insert(std::ranges::upper_bound(track_.keys, added.t, {}, &TrackKey::t), added);
            settle_form(track_);
        }
        const bool holds = adds || distance(*key) <= px(10);
        if (holds) selected_ = static_cast<std::size_t>(key - track_.keys.begin());
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("holds"), holds);
    }

    void drag() {
        TrackKey& key = track_.keys[selected_];
        const double t = snapped(pointed().x, 0.01);
        key.t = std::clamp(t < 0.03   ? 0
                           : t > 0.97 ? 1
                                      : t,
                           selected_ > 0 ? track_.keys[selected_ - 1].t : 0,
                           selected_ + 1 < track_.keys.size() ? track_.keys[selected_ + 1].t : 1);
        settle_form(track_);
        if (gradient_ || key.value.form == Value::Form::Palette) return;
        const double resolution = (scale_.y - scale_.x) / 200;
        const glm::dvec4 middle = key.value.middle();
        const double shift = snapped(glm::mix(scale_.x, scale_.y, pointed().y) - middle.x, resolution);
        for (int i = 0; i < components(key.value.quantity) && std::abs(shift) > resolution; ++i) {
            // A size keeps its proportions.
            const double share = key.value.quantity == Quantity::Size && middle.x > 0 ? middle[i] / middle.x : 1;
            for (double* end : {&key.value.min[i], &key.value.max[i]})
                *end = std::clamp(snapped(*end + shift * share, resolution / 10), style_.range.min, style_.range.max);
        }
    }

    /// Calls `visit` with each of the selected key's two handles: the span's first key, which of its handles, and its
    /// place.
    void for_each_handle(const std::function<void(std::size_t, int, glm::vec2)>& visit) const {
        for (const auto& [span, side] : {std::pair(selected_, 0), {selected_ - 1, 1}}) {
            if (!extras_.is_large || span >= track_.keys.size() - 1) continue;
            const TrackKey& from = track_.keys[span];
            const TrackKey& to = track_.keys[span + 1];
            if (from.value.middle().x == to.value.middle().x || from.t == to.t) continue;
            visit(span, side,
                  place(glm::mix(from.t, to.t, (1 + side) / 3.0),
                        glm::mix(from.value.middle().x, to.value.middle().x, handles_of(from)[side])));
        }
    }

    void drag_handle(std::size_t span, int side) {
        TrackKey& from = track_.keys[span];
        const double start = from.value.middle().x;
        const double share =
            (glm::mix(scale_.x, scale_.y, pointed().y) - start) / (track_.keys[span + 1].value.middle().x - start);
        glm::dvec2 handles = glm::round(handles_of(from) * 1e3) / 1e3;
        handles[side] = snapped(std::clamp(share, any_handle.min, any_handle.max), 1e-3);
        from.handles = handles;
        from.ease = Ease::Linear;
        track_.form = Track::Form::Keys;
    }

    void draw_scales() const {
        for (int i = 0; i <= 4; ++i) {
            const double value = glm::mix(scale_.x, scale_.y, i / 4.0);
            const glm::vec2 left = place(0, value);
            const glm::vec2 foot = place(i / 4.0, scale_.x);
            canvas().AddLine(im(left), im(place(1, value)), color::panel);
            if (i > 0 && i < 4) {
                draw_text(fmt::format("{:g}", value * style_.shown_per_stored), left + glm::vec2(px(3), -px(16)),
                          left + glm::vec2(px(80), 0), color::faded(color::dim, 170));
                draw_text(fmt::format("{}%", 25 * i), foot + glm::vec2(px(3), -px(16)), foot + glm::vec2(px(80), 0),
                          color::faded(color::dim, 170));
            }
        }
        for (const auto& [other, shade] : extras_.others)
            draw_track(*other, {origin().x, origin().y + extent().y}, {origin().x + extent().x, origin().y},
                       color::faded(shade, 150));
    }

    void draw_curve() const {
        constexpr int pieces = 160;
        canvas().AddRectFilled(im(low_), im(high_), color::field, px(3));
        for (int i = 0; i <= 4; ++i)
            canvas().AddLine(im(place(i / 4.0, scale_.x)), im(place(i / 4.0, scale_.y)), color::panel);
        if (extras_.is_large) draw_scales();
        canvas().AddLine(im(place(0, 0)), im(place(1, 0)), color::raised);
        draw_text(fmt::format("{:g} {}", scale_.y * style_.shown_per_stored, style_.unit), low_ + px(4),
                  {high_.x, low_.y + px(18)}, color::faded(color::dim, 170));
        for (int part = components(track_.quantity()) - 1; part >= 0; --part) {
            for (const double share : {0.0, 1.0, 0.5}) {
                for (int i = 0; i <= pieces; ++i)
                    canvas().PathLineTo(im(place(1.0 * i / pieces, track_.at(1.0 * i / pieces, share)[part])));
                canvas().PathStroke(color::faded(part == 0 ? extras_.shade : color::axes[1], share == 0.5 ? 255 : 70),
                                    0, px(share == 0.5 ? 1.6F : 1));
            }
        }
    }

    void menu() {
        if (!ImGui::BeginPopupContextItem("menu")) return;
        if (menu_item("Delete key", false, track_.keys.size() > 2))
            track_.keys.erase(track_.keys.begin() + static_cast<std::ptrdiff_t>(selected_));
        if (selected_ + 1 < track_.keys.size() && begin_menu("Ease to the next key")) {
            TrackKey& key = track_.keys[selected_];
            for (std::size_t i = 0; i < ease_names.size(); ++i) {
                if (!menu_item(in_words(ease_names[i]), key.ease == static_cast<Ease>(i) && !key.handles)) continue;
                key.ease = static_cast<Ease>(i);
                key.handles.reset();
            }
            ImGui::EndMenu();
        }
        ImGui::Separator();
        if (extras_.menu) extras_.menu();
        ImGui::EndPopup();
    }

    Track& track_;
    const NumberStyle& style_;
    const TrackExtras& extras_;
    bool gradient_;
    glm::vec2 low_, high_;
    glm::dvec2 scale_{0, 1};
    std::size_t selected_ = 0;
};

}  // namespace

std::size_t track_editor(Track& track, const NumberStyle& style, glm::vec2 size, const std::string& name,
                         const TrackExtras& extras) {
    return Editor(track, style, size, extras).run(name);
}

bool is_editing_a_track() {
    return focused_track.id != 0 && focused_track.frame + 1 >= ImGui::GetFrameCount();
}

void draw_track(const Track& track, glm::vec2 low, glm::vec2 high, ImU32 shade) {
    constexpr int pieces = 64;
    const auto x_at = [&](int piece) { return glm::mix(low.x, high.x, static_cast<float>(piece) / pieces); };
    if (track.quantity() == Quantity::Color) {
        const auto color_at = [&](int piece, double share) {
            return packed(glm::clamp(track.at(1.0 * piece / pieces, share), 0.0, 1.0));
        };
        draw_checkers(low, high, px(7));
        for (int i = 0; i < pieces; ++i)
            canvas().AddRectFilledMultiColor({x_at(i), low.y}, {x_at(i + 1), high.y}, color_at(i, 0),
                                             color_at(i + 1, 0), color_at(i + 1, 1), color_at(i, 1));
        return;
    }
    glm::dvec2 reach(0, 1e-9);
    for (int i = 0; i <= pieces; ++i)
        reach = {std::min(reach.x, track.at(1.0 * i / pieces).x), std::max(reach.y, track.at(1.0 * i / pieces).x)};
    for (int i = 0; i <= pieces; ++i) {
        const double share = (track.at(1.0 * i / pieces).x - reach.x) / (reach.y - reach.x);
        canvas().PathLineTo({x_at(i), glm::mix(high.y, low.y, static_cast<float>(share))});
    }
    canvas().PathStroke(shade, 0, px(1.4F));
}

}  // namespace mote
