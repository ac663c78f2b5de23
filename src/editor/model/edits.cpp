#include "editor/model/edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/builtin.h"
#include "editor/model/parameter_uses.h"
#include "editor/model/selection.h"
#include "effect/text.h"
#include "graph/expression/expression.h"

namespace mote {
namespace {

void keep_keys_in_order(std::optional<EmitterPath>& path) {
    for (std::size_t k = 1; path && k < path->keys.size(); ++k)
        path->keys[k].time = std::max(path->keys[k].time, path->keys[k - 1].time);
}

}  // namespace

Emitter starter_emitter() {
    Value size = Value::range(Quantity::Size, {0.15, 0.15, 0, 0}, {0.3, 0.3, 0, 0});
    size.linked = true;
    Emitter emitter{.name = "emitter"};
    emitter.emission.rate = Track::single(Value::number(40));
    emitter.shape = ConeShape{.angle = 15, .radius = 0.15};
    emitter.life = Value::number(1, 1.6);
    emitter.speed = Value::number(0.8, 1.6);
    emitter.color = Track::start_end(Value::color({0.6, 0.85, 1, 1}), Value::color({0.4, 0.3, 1, 0}));
    emitter.fade_in = 0.1;
    emitter.size = Track::single(size);
    emitter.render.blend = Blend::Additive;
    return emitter;
}

Effect blank_effect() {
    return {.emitters = {starter_emitter()}};
}

std::size_t add_emitter(Effect& effect, Emitter emitter, std::optional<std::size_t> after) {
    const auto taken = [&](Integer seed) { return std::ranges::count(effect.emitters, seed, seed_of) > 0; };
    emitter.name = unused_name(effect.emitters, emitter.name.empty() ? "emitter" : emitter.name);
    if (emitter.seed && taken(*emitter.seed)) emitter.seed.reset();
    while (taken(seed_of(emitter))) emitter.seed = seed_of(emitter) + 1;
    for (EventRule& rule : emitter.events) {
        if (find_emitter(effect, rule.emit) < 0) rule.emit.clear();
        if (find_named(effect.effects, rule.play) < 0) rule.play.clear();
    }
    if (find_named(effect.groups, emitter.group) < 0) emitter.group.clear();
    forget_missing_parameters(record(emitter), effect.parameters);
    emitter.id = new_part_id();
    const std::size_t index = after ? *after + 1 : effect.emitters.size();
    effect.emitters.insert(effect.emitters.begin() + static_cast<std::ptrdiff_t>(index), std::move(emitter));
    return index;
}

void adopt_texture(Emitter& emitter, std::string path, const Atlas& atlas) {
    const bool builtin = path.starts_with(builtin_prefix);
    emitter.texture = {.path = std::move(path), .filter = emitter.texture.filter};
    emitter.animation = {};
    if (!builtin) emitter.size_mode = SizeMode::Aspect;
    // A picture should show as it was painted, and not through a new emitter's blue.
    if (emitter.color == starter_emitter().color) {
        emitter.color = Track::start_end(Value::color(glm::dvec4(1)), Value::color({1, 1, 1, 0}), Ease::InCubic);
        if (!builtin) emitter.render.blend = Blend::Alpha;
    }
    if (atlas.frames.size() == 1) return;
    const auto longest =
        std::ranges::max_element(atlas.clips, {}, [](const AtlasClip& clip) { return clip.frames.size(); });
    if (longest != atlas.clips.end()) emitter.texture.clip = longest->name;
    const bool timed = atlas.frames[0].duration.has_value();
    const bool assortment = builtin ? atlas.frames.size() <= 4 : atlas.clips.empty();
    emitter.animation.mode = timed ? AnimationMode::Loop : assortment ? AnimationMode::Random : AnimationMode::Once;
    emitter.animation.timing = timed ? Timing::Atlas : Timing::Even;
}

void settle_pairs(Effect& effect, const Effect& before) {
    for (std::size_t i = 0; i < effect.emitters.size() && effect.emitters.size() == before.emitters.size(); ++i) {
        Animation& animation = effect.emitters[i].animation;
        if (animation.last && *animation.last < animation.first) {
            animation.last = animation.first =
                animation.first == before.emitters[i].animation.first ? *animation.last : animation.first;
        }
        std::visit(
            [](auto& shape) {
                if constexpr (requires { shape.inner_radius; })
                    shape.inner_radius = std::min(shape.inner_radius, shape.radius);
            },
            effect.emitters[i].shape);
        keep_keys_in_order(effect.emitters[i].path);
        if (std::optional<Trail>& trail = effect.emitters[i].trail; trail == Trail{} && !before.emitters[i].trail)
            trail = Trail{.linger = true};
    }
    for (Group& group : effect.groups) keep_keys_in_order(group.path);
    for (Parameter& parameter : effect.parameters) {
        if (parameter.min && parameter.max) parameter.max = std::max(*parameter.min, *parameter.max);
        parameter.value = parameter.held(parameter.value);
    }
}

std::optional<double> parse_number(std::string text) {
    // Between brackets after a name, a comma parts arguments.
    if (text.find_first_of("abcdfghijklmnopqrstuvwxyz") == std::string::npos) std::ranges::replace(text, ',', '.');
    double number = 0;
    const auto whole = [&number](std::string_view digits) { return take_number(digits, number) && digits.empty(); };
    if (whole(text)) return number;
    const Result<float> value = evaluate_constant(text);
    // Six digits are all that arithmetic in floats can vouch for.
    return value && whole(fmt::format("{:.6g}", *value)) ? std::optional(number) : std::nullopt;
}

}  // namespace mote
