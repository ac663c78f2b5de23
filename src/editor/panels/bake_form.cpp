#include "editor/panels/bake_form.h"
#include <fmt/core.h>
#include <algorithm>

#include "editor/inspector/rows.h"
#include "effect/text.h"
#include "sim/estimates.h"
#include "sim/show/survey.h"

namespace mote {
namespace {

void whole_row(const char* label, int& value, Range range, const char* unit, const char* tip) {
    double number = value;
    if (number_field(number, {range, 0.05, unit, 1, true}, begin_row(label, tip), fmt::format("bake/{}", label)))
        value = static_cast<int>(number);
}

void number_row(const char* label, double& value, const NumberStyle& style, const char* tip) {
    number_field(value, style, begin_row(label, tip), fmt::format("bake/{}", label));
}

bool check_row(const char* label, bool& value, const char* tip) {
    const Named id(label);
    begin_row(label, tip);
    const bool changed = ImGui::Checkbox("##on", &value);
    probe(fmt::format("bake/{}", label));
    return changed;
}

template <class Enum>
void choice_row(const char* label, Enum& value, std::span<const std::string_view> names, const char* tip) {
    const Named id(label);
    const float width = begin_row(label, tip);
    probe(fmt::format("bake/{}", label), cursor(), cursor() + glm::vec2(width, ImGui::GetFrameHeight()));
    if (auto index = static_cast<std::size_t>(value); choose(names, index, width)) value = static_cast<Enum>(index);
}

void picture_rows(Framing& framing, const BakeSubject& subject) {
    glm::dvec2 size = framing.size;
    if (vector_field(&size.x, 2, {{1, largest_picture_side}, 1, "px", 1, true}, begin_row("Frame size"), "bake/size"))
        framing.size = size;
    choice_row("View", framing.view, viewpoint_names, "");
    if (bool fitted = !framing.extent;
        check_row("Fit all frames", fitted, "Frames the effect so that no frame is cut off.")) {
        const Camera& now = subject.camera;
        framing.extent = fitted ? std::nullopt : std::optional(rounded(now.extent, 4));
        framing.center = fitted ? std::nullopt : std::optional(glm::round(now.center * 1e4) / 1e4);
    }
    const double unit = subject.pixels_per_meter.value_or(1);
    const char* unit_name = subject.pixels_per_meter ? "px" : "m";
    if (framing.extent && framing.center) {
        number_row("Height", *framing.extent, {{1e-3, 1e6}, 0.01, unit_name, unit},
                   "How much of the world a frame shows.");
        vector_field(&framing.center->x, 3, {{}, 0.01, unit_name, unit}, begin_row("Centre"), "bake/center");
    }
    if (bool clear = framing.background.a == 0; check_row("Transparent", clear, ""))
        framing.background = glm::vec4(0, 0, 0, clear ? 0 : 1);
    if (glm::dvec4 shade = framing.background; shade.a > 0 && color_field(shade, begin_row("Background")))
        framing.background = glm::vec4(glm::vec3(shade), 1);
}

void color_rows(BakeSettings& settings, const BakeSubject& subject) {
    static constexpr std::array<std::string_view, 3> ways = {"The textures' own", "A few shades", "From an image…"};
    const int before = !settings.palette.empty() ? 2 : settings.shades > 0 ? 1 : 0;
    int way = before;
    choice_row("Colours", way, ways, "");
    if (way != before) {
        settings.shades = way == 1 ? 6 : 0;
        settings.palette.clear();
    }
    if (way == 1) whole_row("Shades", settings.shades, pixel_art_shades, "", "Of each of red, green and blue.");
    if (way == 2 && (way != before || list_item(text_of(settings.palette.filename()), false, begin_row("Palette"))))
        subject.ask_for_palette();
}

}  // namespace

void draw_bake_form(BakeSettings& s, BakeFormat& format, const BakeSubject& subject) {
    static constexpr std::array<std::string_view, 7> formats = {"Sprite sheet", "PNG sequence", "GIF", "APNG",
                                                                "WebP",         "MP4",          "WebM"};
    static constexpr std::array<std::string_view, 2> layouts = {"Grid", "Trimmed and packed"};
    choice_row("Format", format, formats, "APNG, WebP, MP4 and WebM need ffmpeg.");
    if (format == BakeFormat::Sheet) {
        choice_row("Layout", s.layout.packed, layouts, "");
        whole_row("Padding", s.layout.padding, sheet_paddings, "px", "Between frames, and around them all.");
        check_row("Power of two", s.layout.power_of_two, "Rounds the sheet's sides up.");
    }
    heading("Time");
    whole_row("Frames", s.frames, {1, most_baked_frames}, "", "");
    number_row("Frame rate", s.fps, {baked_frame_rates, 0.1, "/s"}, "");
    number_row("Start", s.start, {{0, 600}, 0.01, "s"}, "The first frame's time.");
    check_row("Seamless loop", s.loop, "Births repeat, so that the frame after the last is the first.");
    heading("Picture");
    choice_row("Pass", s.pass, bake_pass_names,
               "Normal gives a normal map of the same frames, for engines that light sprites.");
    picture_rows(s.framing, subject);
    if (format <= BakeFormat::Sequence)
        check_row("Premultiplied", s.premultiplied, "Multiplies colour by alpha, for engines that expect that.");
    s.premultiplied &= format <= BakeFormat::Sequence;
    heading("Quality");
    check_row("Pixel art", s.pixel_art, "Sprites on whole pixels, at a whole scale, with no partial alpha.");
    s.pixel_art ? color_rows(s, subject)
                : whole_row("Supersample", s.supersample, supersamples, "×", "Samples along each side of a pixel.");
    whole_row("Motion blur", s.motion_blur, blur_samples, "samples", "Moments that are averaged into each frame.");
}

BakeSettings suggest_bake(const Tab& tab, Context& context) {
    BakeSettings settings{.loop = tab.draft.loop, .framing = {.size = glm::ivec2(256), .background = glm::vec4(0)}};
    const bool has_rhythm =
        !tab.draft.effects.empty() || !tab.draft.groups.empty() ||
        std::ranges::any_of(tab.draft.emitters, [](const Emitter& e) { return e.path || !e.emission.bursts.empty(); });
    const double length = !tab.draft.loop ? measure_length(context, tab.plan) : has_rhythm ? tab.draft.duration : 1.2;
    settings.frames = static_cast<int>(std::clamp(std::ceil(length * settings.fps - 1e-6), 1.0, 144.0));
    settings.pixel_art = has_tag(tab.draft, "pixel-art");
    settings.framing.view = tab.camera.perspective ? Viewpoint::Perspective : Viewpoint::Front;
    return settings;
}

}  // namespace mote
