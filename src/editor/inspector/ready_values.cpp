#include "editor/inspector/ready_values.h"

#include <fmt/format.h>

#include "editor/inspector/rows.h"
#include "editor/ui/imgui_versions.h"
#include "editor/ui/probe.h"
#include "editor/widgets/basics.h"
#include "editor/widgets/track_editor.h"
#include "effect/row_pointer.h"

namespace mote {
namespace {

using SavedKind = ProjectFile::Kind;
using NamedTracks = std::vector<std::pair<std::string, Track>>;

NamedTracks ready_curves() {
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
    NamedTracks curves;
    for (const auto& [label, keys] : shapes) {
        Track& track = curves.emplace_back(label, Track{Track::Form::Keys, {}}).second;
        for (const Key& key : keys) track.keys.push_back({key.t, Value::number(key.share), key.ease});
    }
    return curves;
}

NamedTracks ready_gradients() {
    static const std::vector<std::pair<std::string, std::vector<glm::dvec4>>> gradients = {
        {"Fire", {{1, 0.8, 0.4, 0.8}, {1, 0.5, 0.12, 0.8}, {0.85, 0.2, 0.03, 0.6}, {0.3, 0.04, 0.02, 0}}},
        {"Smoke", {{0.3, 0.28, 0.27, 0.5}, {0.5, 0.5, 0.52, 0}}},
        {"Spark", {{1, 1, 0.85, 1}, {1, 0.65, 0.2, 1}, {1, 0.2, 0, 0}}},
        {"Water", {{0.85, 0.95, 1, 0.8}, {0.3, 0.6, 1, 0}}},
        {"Magic", {{0.7, 1, 1, 1}, {0.5, 0.4, 1, 0.8}, {1, 0.2, 0.7, 0}}},
        {"Poison", {{0.85, 1, 0.4, 0.9}, {0.1, 0.5, 0.15, 0}}},
        {"Ice", {{1, 1, 1, 1}, {0.55, 0.88, 1, 0.9}, {0.2, 0.4, 1, 0}}},
        {"Gold", {{1, 0.97, 0.8, 1}, {1, 0.78, 0.25, 1}, {0.8, 0.45, 0.05, 0}}},
        {"Fade out", {{1, 1, 1, 1}, {1, 1, 1, 0}}}};
    NamedTracks tracks;
    for (const auto& [label, colors] : gradients) {
        Track& track = tracks.emplace_back(label, Track{Track::Form::Keys, {}}).second;
        for (const glm::dvec4& rgba : colors)
            track.keys.push_back(
                {snapped(static_cast<double>(track.keys.size()) / static_cast<double>(colors.size() - 1), 0.01),
                 Value::color(rgba)});
    }
    return tracks;
}

NamedTracks with_saved(NamedTracks tracks, const Project& project, SavedKind kind) {
    for (const ProjectFile& file : project.listing().files) {
        if (file.kind == kind && file.track) tracks.emplace_back(file.name, *file.track);
    }
    return tracks;
}

/// A curve's shape, from -1 to 1. It suits any row.
Track shape_of(const Track& track) {
    double peak = 0;
    for (const TrackKey& key : track.keys) peak = std::max(peak, std::abs(key.value.middle().x));
    Track shape = track;
    for (TrackKey& key : shape.keys)
        key.value = Value::number(peak > 0 ? snapped(key.value.middle().x / peak, 1e-4) : 0);
    return shape;
}

/// The shape, as high as the track is now.
Track shaped_like(Track shape, const Track& track, const NumberStyle& style) {
    Value peak =
        std::ranges::max(track.keys, {}, [](const TrackKey& key) { return glm::length(key.value.middle()); }).value;
    if (peak.form == Value::Form::Palette || glm::length(peak.middle()) == 0)
        peak = Value::constant(peak.quantity, all_ones(peak.quantity) * std::min(style.range.max, 1.0));
    for (TrackKey& key : shape.keys) {
        const double share = key.value.middle().x;
        const auto part = [&](const glm::dvec4& whole) {
            return glm::clamp(glm::round(whole * share * 1e4) / 1e4, style.range.min, style.range.max) *
                   all_ones(peak.quantity);
        };
        key.value = peak;
        key.value.min = glm::min(part(peak.min), part(peak.max));
        key.value.max = glm::max(part(peak.min), part(peak.max));
    }
    shape.linked = true;
    return shape;
}

void offer_to_save(RowContext& context, SavedKind kind, const Track& track, float width) {
    static std::string name;
    if (ImGui::IsWindowAppearing()) name.clear();
    const bool entered =
        live_text("##name", name, width, "Save in the project as…", ImGuiInputTextFlags_EnterReturnsTrue);
    probe("save in the project");
    if (!entered || name.empty()) return;
    const Result<void> kept = context.studio.project.keep(kind, name, track);
    context.prompts.say(kept ? fmt::format("Saved {} in the project", name) : "It was not saved: " + kept.error(),
                        !kept);
    name.clear();
}

void draw_first_frame(RowContext& context, const Flipbook& book, glm::vec2 low, glm::vec2 high) {
    const std::shared_ptr<const Image>& image = book.frames[book.frames.size() / 4].image;
    canvas().AddRectFilled(im(low), im(high), color::field, px(3));
    draw_fitted(context.studio.pictures.texture(image, *image, true), {image->width, image->height}, low + px(2),
                high - px(2));
}

}  // namespace

void offer_ready_tracks(RowContext& context, Track& track, const NumberStyle& style) {
    const bool is_color = track.quantity() == Quantity::Color;
    const SavedKind kind = is_color ? SavedKind::Gradient : SavedKind::Curve;
    const glm::vec2 size(px(230), ImGui::GetFrameHeight());
    std::size_t count = 0;
    for (const auto& [name, ready] :
         with_saved(is_color ? ready_gradients() : ready_curves(), context.studio.project, kind)) {
        const Named id(count++);
        const glm::vec2 low = cursor();
        if (ImGui::Selectable("##ready", false, 0, im(size)))
            track = is_color ? ready : shaped_like(shape_of(ready), track, style);
        probe("menu/" + name);
        draw_track(ready, low + glm::vec2(0, px(2)), low + glm::vec2(px(120), size.y - px(2)));
        draw_text(name, low + glm::vec2(px(130), 0), low + size);
    }
    offer_to_save(context, kind, is_color ? track : shape_of(track), size.x);
}

bool swatch_field(RowContext& context, glm::dvec4& rgba, float width) {
    return color_field(rgba, width, [&] {
        NamedTracks swatches;
        for (const auto& [name, own] : {std::pair("White", glm::dvec3(1)),
                                        {"Soot", {0.12, 0.11, 0.11}},
                                        {"Smoke", {0.5, 0.5, 0.52}},
                                        {"Dust", {0.62, 0.52, 0.4}},
                                        {"Blood", {0.6, 0.03, 0.05}},
                                        {"Flame", {1, 0.5, 0.12}},
                                        {"Gold", {1, 0.8, 0.3}},
                                        {"Poison", {0.5, 0.9, 0.2}},
                                        {"Ice", {0.5, 0.85, 1}},
                                        {"Arcane", {0.65, 0.35, 1}}})
            swatches.emplace_back(name, Track::single(Value::color({own, rgba.a})));
        bool changed = false;
        std::size_t count = 0;
        for (const auto& [name, swatch] : with_saved(swatches, context.studio.project, SavedKind::Swatch)) {
            const Named id(count);
            if (count++ % 10 != 0) ImGui::SameLine(0, px(3));
            const glm::vec4 shown = swatch.at(0);
            if (ImGui::ColorButton("##swatch", {shown.r, shown.g, shown.b, shown.a}, ImGuiColorEditFlags_NoTooltip,
                                   {px(20), px(20)})) {
                rgba = swatch.at(0);
                changed = true;
            }
            probe("swatch/" + name);
            tooltip(name);
        }
        offer_to_save(context, SavedKind::Swatch, Track::single(Value::color(rgba)), px(230));
        return changed;
    });
}

void draw_look(RowContext& context) {
    Tab& tab = context.tab();
    const std::size_t index = tab.selected().value_or(SIZE_MAX);
    if (index >= tab.plan->emitters.size()) return;
    const glm::vec2 low = cursor();
    const glm::vec2 side(px(40));
    if (ImGui::InvisibleButton("texture", im(side))) ImGui::OpenPopup("files");
    probe("look/texture");
    tooltip("Its texture. Click to choose another.");
    draw_first_frame(context, *tab.plan->emitters[index].assets.sprites, low, low + side);
    if (ImGui::IsItemHovered()) canvas().AddRect(im(low), im(low + side), color::accent, px(3));
    const std::string pointer = emitter_pointer(index) + "/texture/path";
    if (const Result<FoundRow> row = find_row(tab.draft, pointer))
        file_menu({context, row->field, row->field, pointer}, tab.draft.emitters[index].texture.path);

    ImGui::SameLine();
    const glm::vec2 bar = cursor();
    const glm::vec2 end = bar + glm::vec2(room().x, side.y);
    if (ImGui::InvisibleButton("color", im(end - bar))) ImGui::OpenPopup("gradients");
    probe("look/color");
    tooltip("Its colour over life. Click for ready gradients.");
    Track& track = tab.draft.emitters[index].color;
    draw_track(track, bar + glm::vec2(0, px(8)), end - glm::vec2(0, px(8)));
    if (ImGui::IsItemHovered())
        canvas().AddRect(im(bar + glm::vec2(0, px(8))), im(end - glm::vec2(0, px(8))), color::accent);
    if (!ImGui::BeginPopup("gradients")) return;
    offer_ready_tracks(context, track, {});
    ImGui::EndPopup();
}

}  // namespace mote
