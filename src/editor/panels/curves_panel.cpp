#include "editor/panels/curves_panel.h"

#include "editor/inspector/ready_values.h"
#include "editor/inspector/rows.h"
#include "editor/ui/probe.h"
#include "editor/widgets/track_editor.h"
#include "effect/record_json.h"

namespace mote {
namespace {

struct Curve {
    Field field;
    std::string pointer, label;
    ImU32 shade;

    [[nodiscard]] Track& track() const { return *std::get<Track*>(field.value); }
};

/// Every row that could be one, those that are so already first.
std::vector<Curve> curves_of(Emitter& emitter, const std::string& pointer) {
    constexpr std::array shades = {color::accent,  color::axes[1], color::warning,
                                   color::variant, color::error,   color::nested};
    std::vector<Curve> curves;
    const Json saved = to_json(record(emitter));
    for_each_field(record(emitter), pointer, [&](const Field& field, const std::string& at) {
        auto* const* track = std::get_if<Track*>(&field.value);
        if (track == nullptr || !field.relevant || (*track)->quantity() == Quantity::Color) return;
        // It is known by the nearest thing around it that has a type, or else by the outermost.
        const Json::json_pointer whole(at.substr(pointer.size()));
        std::string within;
        for (auto way = whole.parent_pointer(); !way.empty(); way = way.parent_pointer()) {
            const bool is_typed = saved.contains(way / "type");
            within = is_typed ? saved[way / "type"].get<std::string>() : way.back();
            if (is_typed) break;
        }
        curves.push_back({field, at, within.empty() ? label_of(field) : in_words(within) + ": " + label_of(field),
                          shades[curves.size() % shades.size()]});
    });
    std::ranges::stable_sort(curves, {}, [](const Curve& curve) { return curve.track().form == Track::Form::Single; });
    return curves;
}

void draw_key(const Row& row, Track& track, std::size_t index) {
    heading("Key " + std::to_string(index + 1));
    TrackKey& key = track.keys[index];
    const Range between{index > 0 ? track.keys[index - 1].t : 0,
                        index + 1 < track.keys.size() ? track.keys[index + 1].t : 1};
    if (number_field(key.t, {between, 0.002, "%", 100}, begin_row("Time"), "curve/time"))
        track.form = Track::Form::Keys;
    key_value_row(row, key);
    paragraph("Double-click to add a key. Drag a square to bend the curve. Right-click for eases and ready shapes.");
}

}  // namespace

void CurvesPanel::draw() {
    Tab& tab = rows_.tab();
    const std::optional<std::size_t> emitter = tab.selected();
    if (!emitter) return paragraph("Select an emitter to see its curves.");
    const std::vector<Curve> curves = curves_of(tab.draft.emitters[*emitter], emitter_pointer(*emitter));
    std::string& chosen = rows_.modes.curve;
    if (std::ranges::count(curves, chosen, &Curve::pointer) == 0) chosen = curves.front().pointer;

    TrackExtras extras{.is_large = true};
    ImGui::BeginChild("list", {px(180), 0});
    for (const Curve& curve : curves) {
        const Named id(curve.pointer);
        const bool changes = curve.track().form != Track::Form::Single;
        if (list_item(curve.label, curve.pointer == chosen, room().x - ImGui::GetFrameHeight() - px(4),
                      changes ? curve.shade : color::dim))
            chosen = curve.pointer;
        probe("curve" + curve.pointer);
        if (!changes) continue;
        const bool is_shown = !hidden_.contains(curve.pointer);
        ImGui::SameLine(0, px(2));
        if (icon_button(is_shown ? icon::eye : icon::eye_shut, "Show it behind the others") &&
            hidden_.erase(curve.pointer) == 0)
            hidden_.insert(curve.pointer);
        if (is_shown && curve.pointer != chosen) extras.others.emplace_back(&curve.track(), curve.shade);
    }
    ImGui::EndChild();
    ImGui::SameLine();

    const Curve& curve = *std::ranges::find(curves, chosen, &Curve::pointer);
    Track& track = curve.track();
    if (track.form == Track::Form::Single) {
        if (!button("Make it change over time", true)) return;
        track = Track::start_end(track.keys[0].value, track.keys[0].value);
        track.linked = track.keys[0].value.form != Value::Form::Constant;
        return;
    }
    const Row row{rows_, curve.field, curve.field, "curve"};
    const Named id(curve.pointer);
    extras.shade = curve.shade;
    extras.menu = [&] { offer_ready_tracks(rows_, track, row.style()); };
    const std::size_t key =
        track_editor(track, row.style(), glm::max(room() - glm::vec2(px(290), 0), px(60)), "curve", extras);
    ImGui::SameLine();
    ImGui::BeginChild("key");
    if (key < track.keys.size()) draw_key(row, track, key);
    ImGui::EndChild();
}

}  // namespace mote
