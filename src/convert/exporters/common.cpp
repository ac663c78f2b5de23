#include <fmt/core.h>
#include <algorithm>

#include "convert/exporters/exporters.h"
#include "sim/show/inspect.h"

namespace mote {

void Losses::when(bool lost, std::string_view row, std::string_view instead) {
    if (lost) found.warn(fmt::format("{}/{}", pointer, row), fmt::format("{} {}", target_, instead));
}

void Losses::list(const Record& record, const std::string& prefix, std::span<const std::string_view> carried) {
    const Fields fields = record.fields();
    const Fields defaults = record.defaults();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::string row = prefix + std::string(fields[i].key);
        if (!fields[i].relevant || std::ranges::count(carried, row) > 0 || same_value(fields[i], defaults[i])) continue;
        if (const auto* inner = std::get_if<Record>(&fields[i].value); inner != nullptr && !inner->type) {
            list(*inner, row + "/", carried);
        } else {
            when(true, row, "leaves this out");
        }
    }
}

bool is_exported(const Emitter& emitter) {
    return emitter.enabled && emitter.render.draw != Draw::None && emitter.material.distortion == 0 &&
           (emitter.emission.rate.highest().x > 0 || !emitter.emission.bursts.empty());
}

bool is_random(const Value& value) {
    return value.lowest() != value.highest();
}

bool is_random(const Track& track) {
    return std::ranges::any_of(track.keys, [](const TrackKey& key) { return is_random(key.value); });
}

bool is_uneven(const Value& value) {
    return is_random(value) && (value.form == Value::Form::Palette || value.distribution != distribution_names[0]);
}

std::vector<BirthSample> sample_births(const Plan& plan, std::size_t emitter, Integer count) {
    Effect effect = *plan.effect;
    effect.prewarm = 0;
    effect.world.colliders.clear();
    effect.effects.clear();
    effect.groups.clear();
    effect.emitters = {plan.effect->emitters[emitter]};
    Emitter& own = effect.emitters[0];
    own.position = glm::dvec3(0);
    own.emission = {.bursts = {{.count = count}}};
    own.max_particles = count;
    own.life = Value::number(1);
    own.path.reset();
    own.scale_by.count.clear();
    own.events.clear();
    own.updaters.clear();

    Diagnostics told_at_loading;
    Context context;
    Instance instance(context, compile_plan(std::make_shared<const Effect>(effect),
                                            {{plan.assets.emitters[emitter]}, {}}, told_at_loading));
    instance.advance(0);
    std::vector<BirthSample> births;
    inspect(instance, 0, [&](const ParticleInfo& particle) {
        births.push_back({particle.position, particle.velocity});
    });
    if (births.empty()) births.push_back({glm::dvec3(0), glm::dvec3(0)});
    return births;
}

glm::dvec4 faded_color(const Emitter& emitter, double t) {
    const double life = emitter.life.middle().x;
    glm::dvec4 color = emitter.color.at(t);
    color.a *= emitter.alpha.at(t).x;
    if (emitter.fade_in > 0) color.a *= std::min(t * life / emitter.fade_in, 1.0);
    if (emitter.fade_out > 0) color.a *= std::min((1 - t) * life / emitter.fade_out, 1.0);
    return glm::clamp(color, 0.0, 1.0);
}

std::vector<Sprite> frames_shown(const EmitterPlan& plan) {
    const Animation& animation = plan.emitter->animation;
    const std::vector<Sprite>& all = plan.assets.sprites->frames;
    const auto [first, last] = frame_range(animation, *plan.assets.sprites);
    std::vector<Sprite> frames(all.begin() + first, all.begin() + last + 1);
    if (animation.mode == AnimationMode::Reverse) std::ranges::reverse(frames);
    for (Integer i = last - 1; animation.mode == AnimationMode::PingPong && i > first; --i)
        frames.push_back(all[static_cast<std::size_t>(i)]);
    return frames;
}

}  // namespace mote
