#include "editor/widgets/track_editor.h"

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

void offer_curves(Track& track, const NumberStyle& style) {
    struct Key {
        double t, share;
        Ease ease = Ease::Linear;
    };
    static const std::vector<std::pair<std::string, std::vector<Key>>> shapes = {
        {"Rise", {{0, 0}, {1, 1}}},
        {"Fall", {{0, 1}, {1, 0}}},
        {"Swell", {{0, 0.3, Ease::Out}, {1, 1}}},
        {"In and out", {{0, 0, Ease::Smooth}, {0.25, 1, Ease::Smooth}, {1, 0}}},
        {"Pop", {{0, 0, Ease::Overshoot}, {0.2, 1}, {0.75, 1, Ease::In}, {1, 0}}},
        {"Flicker", {{0, 1}, {0.2, 0.4}, {0.35, 0.9}, {0.55, 0.3}, {0.7, 0.7}, {1, 0}}}};
    Value peak =
        std::ranges::max(track.keys, {}, [](const TrackKey& key) { return glm::length(key.value.middle()); }).value;
    if (peak.form == Value::Form::Palette || peak.middle().x == 0)
        peak = peak.quantity == Quantity::Size ? Value::size(1) : Value::number(std::min(style.range.max, 1.0));
    for (const auto& [label, keys] : shapes) {
        if (!menu_item(label)) continue;
        track = {Track::Form::Keys, {}, true};
        for (const Key& key : keys) {
            const auto part = [&](const glm::dvec4& v) { return glm::round(v * key.share * 1e4) / 1e4; };
            Value& value = track.keys.emplace_back(TrackKey{key.t, peak, key.ease}).value;
            value.min = part(peak.min);
            value.max = part(peak.max);
        }
    }
}

void offer_gradients(Track& track) {
    static const std::vector<std::pair<std::string, std::vector<glm::dvec4>>> gradients = {
        {"Fire", {{1, 0.8, 0.4, 0.8}, {1, 0.5, 0.12, 0.8}, {0.85, 0.2, 0.03, 0.6}, {0.3, 0.04, 0.02, 0}}},
        {"Smoke", {{0.3, 0.28, 0.27, 0.5}, {0.5, 0.5, 0.52, 0}}},
        {"Spark", {{1, 1, 0.85, 1}, {1, 0.65, 0.2, 1}, {1, 0.2, 0, 0}}},
        {"Water", {{0.85, 0.95, 1, 0.8}, {0.3, 0.6, 1, 0}}},
        {"Magic", {{0.7, 1, 1, 1}, {0.5, 0.4, 1, 0.8}, {1, 0.2, 0.7, 0}}},
        {"Poison", {{0.85, 1, 0.4, 0.9}, {0.1, 0.5, 0.15, 0}}},
        {"Fade out", {{1, 1, 1, 1}, {1, 1, 1, 0}}}};
    for (const auto& [label, colors] : gradients) {
        if (!menu_item(label)) continue;
        track = {Track::Form::Keys, {}};
        for (const glm::dvec4& rgba : colors)
            track.keys.push_back(
                {snapped(static_cast<double>(track.keys.size()) / static_cast<double>(colors.size() - 1), 0.01),
                 Value::color(rgba)});
    }
}

class Editor {
public:
    Editor(Track& track, const NumberStyle& style, float width)
        : track_(track),
          style_(style),
          gradient_(track.quantity() == Quantity::Color),
          low_(cursor()),
          high_(low_ + glm::vec2(width, px(gradient_ ? 38 : 92))) {}

    std::size_t run(const std::string& name) {
        static glm::dvec2 held_scale;
        ImGui::InvisibleButton("track", im(high_ - low_));
        probe(name + "/track");
        tooltip("Drag a key. Double-click to add one. Right-click for easing and ready shapes.");
        const int stored = ImGui::GetStateStorage()->GetInt(ImGui::GetID("selected"));
        selected_ = std::min(static_cast<std::size_t>(stored), track_.keys.size() - 1);
        scale_ = held_scale_for(held_scale);
        if (ImGui::IsItemClicked(ImGuiMouseButton_Left) || ImGui::IsItemClicked(ImGuiMouseButton_Right)) pick();
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) &&
            ImGui::GetStateStorage()->GetBool(ImGui::GetID("holds")))
            drag();
        gradient_ ? draw_gradient() : draw_curve();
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

    void pick() {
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
        const double shift = snapped(glm::mix(scale_.x, scale_.y, pointed().y) - key.value.middle().x, resolution);
        for (int i = 0; i < components(key.value.quantity) && std::abs(shift) > resolution; ++i) {
            for (double* end : {&key.value.min[i], &key.value.max[i]})
                *end = std::clamp(snapped(*end + shift, resolution / 10), style_.range.min, style_.range.max);
        }
    }

    void draw_gradient() const {
        constexpr int pieces = 64;
        const float bottom = high_.y - px(11);
        draw_checkers({origin().x, low_.y}, {origin().x + extent().x, bottom}, px(7));
        for (int i = 0; i < pieces; ++i) {
            const auto shade = [&](int piece, double share) {
                return packed(glm::clamp(track_.at(1.0 * piece / pieces, share), 0.0, 1.0));
            };
            canvas().AddRectFilledMultiColor({place(1.0 * i / pieces, 0).x, low_.y},
                                             {place((i + 1.0) / pieces, 0).x, bottom}, shade(i, 0), shade(i + 1, 0),
                                             shade(i + 1, 1), shade(i, 1));
        }
    }

    void draw_curve() const {
        constexpr int pieces = 80;
        canvas().AddRectFilled(im(low_), im(high_), color::field, px(3));
        for (int i = 0; i <= 4; ++i)
            canvas().AddLine(im(place(i / 4.0, scale_.x)), im(place(i / 4.0, scale_.y)), color::panel);
        canvas().AddLine(im(place(0, 0)), im(place(1, 0)), color::raised);
        draw_text(fmt::format("{:g} {}", scale_.y * style_.shown_per_stored, style_.unit), low_ + px(4),
                  {high_.x, low_.y + px(18)}, color::faded(color::dim, 170));
        for (int part = components(track_.quantity()) - 1; part >= 0; --part) {
            for (const double share : {0.0, 1.0, 0.5}) {
                for (int i = 0; i <= pieces; ++i)
                    canvas().PathLineTo(im(place(1.0 * i / pieces, track_.at(1.0 * i / pieces, share)[part])));
                canvas().PathStroke(color::faded(part == 0 ? color::accent : color::axes[1], share == 0.5 ? 255 : 70),
                                    0, px(share == 0.5 ? 1.6F : 1));
            }
        }
    }

    void menu() {
        if (!ImGui::BeginPopupContextItem("menu")) return;
        if (menu_item("Delete key", false, track_.keys.size() > 2))
            track_.keys.erase(track_.keys.begin() + static_cast<std::ptrdiff_t>(selected_));
        if (selected_ + 1 < track_.keys.size() && begin_menu("Ease to the next key")) {
            Ease& ease = track_.keys[selected_].ease;
            for (std::size_t i = 0; i < ease_names.size(); ++i)
                ease = menu_item(in_words(ease_names[i]), ease == static_cast<Ease>(i)) ? static_cast<Ease>(i) : ease;
            ImGui::EndMenu();
        }
        ImGui::Separator();
        gradient_ ? offer_gradients(track_) : offer_curves(track_, style_);
        ImGui::EndPopup();
    }

    Track& track_;
    const NumberStyle& style_;
    bool gradient_;
    glm::vec2 low_, high_;
    glm::dvec2 scale_{0, 1};
    std::size_t selected_ = 0;
};

}  // namespace

std::size_t track_editor(Track& track, const NumberStyle& style, float width, const std::string& name) {
    return Editor(track, style, width).run(name);
}

}  // namespace mote
