#include "effect/effect.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "effect/text.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 2> integrator_names = {"exact", "euler"};
constexpr std::array<std::string_view, 2> color_space_names = {"srgb", "linear"};
constexpr std::array<std::string_view, 2> tone_mapping_names = {"none", "filmic"};

}  // namespace

Fields fields(Bloom& bloom) {
    return {{.key = "intensity",
             .value = &bloom.intensity,
             .range = {0, 100},
             .step = 0.01,
             .tip = "The share of the excess light that spreads."},
            {.key = "threshold",
             .value = &bloom.threshold,
             .range = {0, 100},
             .step = 0.01,
             .tip = "Only light above this spreads; 1 is white."}};
}

Fields fields(Effect& effect) {
    return {
        {.key = "name", .value = &effect.name, .tip = "For people to read.", .section = "Effect"},
        {.key = "tags",
         .value = &effect.tags,
         .tip = "Words to find it by, with spaces between. With the tag 2d, the editor opens it in the flat view."},
        {.key = "seed", .value = &effect.seed, .range = any_seed, .tip = "Selects all random numbers."},
        {.key = "duration",
         .value = &effect.duration,
         .unit = "s",
         .range = {1e-3, longest_time},
         .tip = "Emission runs this long, then repeats or stops. Living particles live on."},
        {.key = "loop", .value = &effect.loop, .tip = "Emission starts again after the duration."},
        {.key = "prewarm",
         .value = &effect.prewarm,
         .unit = "s",
         .range = {0, 600},
         .step = 0.02,
         .tip = "The effect starts as if it had already played this long."},
        {.key = "step_rate",
         .value = &effect.step_rate,
         .unit = "/s",
         .range = {1, 10000},
         .step = 0.5,
         .tip = "Fixed simulation steps each second, whatever the display's rate.",
         .scales_as = ""},
        {.key = "integrator",
         .value = choice(effect.integrator, integrator_names),
         .tip = "Exact follows gravity and drag perfectly at any step rate. Euler steps as classic engines do."},
        {.key = "color_space",
         .value = choice(effect.color_space, color_space_names),
         .tip = "Where blending happens: in sRGB as 2D engines do, or in linear light with no upper limit.",
         .section = "Picture"},
        {.key = "tone_mapping",
         .value = choice(effect.tone_mapping, tone_mapping_names),
         .tip = "Filmic rolls bright light off toward white, where none clips it."},
        {.key = "pixels_per_meter",
         .value = &effect.pixels_per_meter,
         .range = {1e-3, 1e6},
         .step = 0.5,
         .tip = "The scale of a 2D effect, for engines that count in pixels."},
        {.key = "bloom", .value = optional_record(effect.bloom), .tip = "A glow around bright light."},
        grade_row(effect.grade),
        {.key = "world", .value = record(effect.world), .tip = "What surrounds the effect.", .section = "World"},
        {.key = "parameters",
         .value = &effect.parameters,
         .tip = "Named numbers, vectors and colours that a game sets. Expressions, anchors, bindings and scale_by read "
                "them.",
         .section = "Parameters"},
        {.key = "bindings",
         .value = &effect.bindings,
         .tip = "For each JSON pointer, such as /emitters/smoke/drag, the parameter that multiplies it."},
        {.key = "groups",
         .value = list(effect.groups),
         .role = Role::Parts,
         .tip = "Move, delay and mute several parts as one."},
        {.key = "emitters", .value = list(effect.emitters), .role = Role::Parts, .tip = "Drawn in this order."},
        {.key = "effects",
         .value = list(effect.effects),
         .role = Role::Parts,
         .tip = "Other presets. They are drawn in this order, over the emitters whose draw order is 0 or less."},
        {.key = "variants",
         .value = &effect.variants,
         .tip = "For each name, the values that differ, by JSON pointer."},
    };
}

bool has_tag(const Effect& effect, std::string_view tag) {
    std::string words = " " + lower_case(effect.tags) + " ";
    std::ranges::replace(words, ',', ' ');
    return words.find(" " + std::string(tag) + " ") != std::string::npos;
}

int find_emitter(const Effect& effect, std::string_view name) {
    return find_named(effect.emitters, name);
}

bool is_played_by_events(const Effect& effect, std::string_view nested) {
    return std::ranges::any_of(effect.emitters, [&](const Emitter& emitter) {
        return std::ranges::count(emitter.events, nested, &EventRule::play) > 0;
    });
}

std::optional<std::size_t> emitter_of(const Effect& effect, std::string_view pointer) {
    constexpr std::string_view prefix = "/emitters/";
    std::size_t index = effect.emitters.size();
    if (pointer.starts_with(prefix))
        std::from_chars(pointer.data() + prefix.size(), pointer.data() + pointer.size(), index);
    return index < effect.emitters.size() ? std::optional(index) : std::nullopt;
}

std::string emitter_pointer(std::size_t index) {
    return fmt::format("/emitters/{}", index);
}

}  // namespace mote
