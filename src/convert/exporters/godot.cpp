// An emitter becomes a node for its rate and one for each firing of a burst, with an AnimationPlayer to time them.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "convert/exporters/godot_emitter.h"
#include "effect/text.h"

namespace mote {
namespace {

constexpr std::size_t most_firings = 32;

class GodotTiming {
public:
    GodotTiming(const Effect& effect, const EmitterPlan& plan, bool flat, GodotScene& scene,
                GodotScene::Properties shared)
        : effect_(effect),
          plan_(plan),
          e_(*plan.emitter),
          scene_(scene),
          shared_(std::move(shared)),
          type_(flat ? "CPUParticles2D" : scene.either("CPUParticles", "CPUParticles3D")),
          life_(godot_lifetime(e_)),
          // Restarting a node removes its particles, so the animation runs for as many loops as they outlast.
          length_(effect.loop ? plan.schedule.period() * std::ceil(life_ / plan.schedule.period()) : effect.duration) {}

    void add_rate() {
        const Schedule& schedule = plan_.schedule;
        const double open = schedule.open_time(length_);
        const double rate = open > 0 ? schedule.births_by(length_) / open : 0;
        if (rate == 0) return;
        const std::string name = add_node(rate * life_, e_.emission.start == 0, {});
        if (effect_.loop && open > length_ - microsecond) return;

        std::vector<double> times;
        std::vector<std::string> values;
        for (std::size_t loop = 0; loop < most_firings && static_cast<double>(loop) * schedule.period() < length_;
             ++loop) {
            const double begins = static_cast<double>(loop) * schedule.period() + e_.emission.start;
            times.insert(times.end(),
                         {begins, std::min(begins + schedule.open_time(schedule.period()), length_ - 1e-3)});
            values.insert(values.end(), {"true", "false"});
        }
        add_track("value", name + ":emitting", times, values);
    }

    void add_bursts() {
        std::vector<Schedule::Firing> firings;
        plan_.schedule.find_bursts(-1, std::min(length_, 600.0) - microsecond, firings);
        for (const Schedule::Firing& firing : std::span(firings).first(std::min(firings.size(), most_firings))) {
            if (firing.count == 0) continue;
            // Even at time 0 it waits to be started: Godot's editor would play it, and then save it as spent.
            const std::string name =
                add_node(static_cast<double>(firing.count), false, {{"one_shot", "true"}, {"explosiveness", "1.0"}});
            add_track("method", name, {firing.time}, {R"({"args": [], "method": "restart"})"});
        }
    }

    void add_player() {
        if (tracks_ == 0) return;
        animation_.insert(animation_.begin(),
                          {{"length", GodotScene::number(length_)},
                           {scene_.either("loop", "loop_mode"),
                            effect_.loop ? scene_.either("true", "1") : scene_.either("false", "0")}});
        std::pair<std::string, std::string> held("anims/play", scene_.resource("Animation", animation_));
        if (scene_.four)
            held = {"libraries",
                    fmt::format(R"({{"": {}}})",
                                scene_.resource("AnimationLibrary",
                                                {{"_data", fmt::format(R"({{"play": {}}})", held.second)}}))};
        scene_.node(e_.name + " timing", "AnimationPlayer", {held, {"autoplay", "\"play\""}});
    }

private:
    std::string add_node(double amount, bool emitting, GodotScene::Properties own) {
        own.emplace_back("emitting", emitting ? "true" : "false");
        own.emplace_back("amount", std::to_string(std::clamp<Integer>(std::llround(std::min(amount, 1e6)), 1,
                                                                      std::max<Integer>(e_.max_particles, 1))));
        own.insert(own.end(), shared_.begin(), shared_.end());
        return scene_.node(e_.name, type_, own);
    }

    void add_track(std::string_view type, const std::string& path, const std::vector<double>& times,
                   const std::vector<std::string>& values) {
        const std::string track = fmt::format("tracks/{}/", tracks_++);
        const char* reals = scene_.either("RealArray", "Float32Array");
        animation_.insert(animation_.end(),
                          {{track + "type", GodotScene::quoted(type)},
                           {track + "path", fmt::format("NodePath({})", GodotScene::quoted(path))},
                           {track + "keys",
                            fmt::format(R"({{"times": {}, "transitions": {}, "update": 1, "values": [{}]}})",
                                        scene_.array(reals, times), scene_.array(reals, std::vector(times.size(), 1.0)),
                                        fmt::join(values, ", "))}});
    }

    const Effect& effect_;
    const EmitterPlan& plan_;
    const Emitter& e_;
    GodotScene& scene_;
    GodotScene::Properties shared_, animation_;
    const char* type_;
    double life_, length_;
    int tracks_ = 0;
};

}  // namespace

void export_godot(const Plan& plan, const std::string& stem, const ExportStyle& style, ExportFiles& files) {
    GodotScene scene(style.target == ExportTarget::Godot4);
    scene.node(stem, style.flat ? "Node2D" : scene.either("Spatial", "Node3D"),
               {{"editor_description", GodotScene::quoted(plan.effect->name)}});
    for (const auto [index, strip] : plan.draw_order) {
        const Emitter& emitter = plan.effect->emitters[index];
        if (strip || !is_exported(emitter)) continue;
        GodotTiming timing(*plan.effect, plan.emitters[index], style.flat, scene,
                           describe_godot_emitter(plan, index, style.flat, scene, files, stem));
        timing.add_rate();
        timing.add_bursts();
        timing.add_player();
    }
    files.add(stem, ".tscn", scene.text());
}

void find_godot_losses(const Effect& effect, Emitter& e, const ExportStyle& style, Losses& losses) {
    const bool flat = style.flat;
    losses.all_but(record(e), {"name",
                               "seed",
                               "max_particles",
                               "position",
                               "rotation",
                               "space",
                               "emission/rate",
                               "emission/start",
                               "emission/duration",
                               "emission/period",
                               "emission/bursts",
                               "shape",
                               "life",
                               "speed",
                               "velocity",
                               "gravity",
                               "acceleration",
                               "drag",
                               "launch",
                               "color",
                               "alpha",
                               "fade_in",
                               "fade_out",
                               "size",
                               "size_mode",
                               "angle",
                               "spin",
                               "texture",
                               "animation/mode",
                               "animation/first",
                               "animation/last",
                               "animation/fps",
                               "animation/speed",
                               "animation/random_start",
                               "render/blend",
                               "render/facing",
                               "render/stretch",
                               "render/sort",
                               "render/order",
                               "material/ramp",
                               "initializers",
                               "updaters"});
    const auto proportions = [&](double t) { return e.size.at(t).y / std::max(e.size.at(t).x, 1e-9); };
    double firings = 0;
    for (const Burst& burst : e.emission.bursts)
        firings += burst.firings_within(e.emission.period.value_or(effect.duration));
    losses.when(e.emission.rate.keys.size() > 1, "emission/rate", "emits at the curve's mean rate");
    losses.when(firings > most_firings, "emission/bursts",
                fmt::format("gets the first {} firings of a loop", most_firings));
    losses.when(is_random(e.life), "life", "gives every particle the mean life");
    losses.when(is_random(e.acceleration), "acceleration", "gives every particle the mean acceleration");
    losses.when(e.drag > 0, "drag", "slows every particle as drag does an average one");
    losses.when(is_random(e.color), "color", "gives every particle the middle colour");
    losses.when(is_random(e.alpha), "alpha", "gives every particle the middle alpha");
    losses.when(std::ranges::any_of(e.size.keys,
                                    [&](const TrackKey& key) {
                                        return is_uneven(key.value) ||
                                               (e.size.at(key.t).x > 0 &&
                                                std::abs(proportions(key.t) / proportions(0.5) - 1) > 0.01);
                                    }),
                "size", "keeps one proportion of height to width, and picks sizes evenly");
    losses.when(e.size_mode == SizeMode::Pixels, "size_mode", "draws every frame at one size");
    losses.when(e.angle.keys.size() > 1, "angle", "keeps the angle at birth");
    losses.when(e.spin.keys.size() > 1, "spin", "spins at one rate for life");
    losses.when(e.texture.filter == Filter::Nearest && style.target == ExportTarget::Godot3, "texture/filter",
                "sets filtering on the imported texture, not in the scene");
    losses.when(e.render.blend == Blend::Screen, "render/blend", "adds in place of screen");
    losses.when(e.render.blend == Blend::Opaque, "render/blend", "blends by alpha, and writes no depth");
    losses.when(e.render.blend == Blend::Multiply, "render/blend", "multiplies without regard to alpha");
    losses.when(e.render.facing != Facing::Camera && e.render.facing != Facing::Velocity, "render/facing",
                "faces the camera");
    losses.when(e.render.facing == Facing::Velocity && flat && (e.angle != Emitter().angle || e.spin != Emitter().spin),
                e.angle != Emitter().angle ? "angle" : "spin",
                "does not turn 2D sprites that face their motion any further");
    losses.when(e.render.facing == Facing::Velocity && e.render.stretch > 0, "render/stretch",
                "stretches by the mean speed at birth");
    losses.when(e.render.sort == Sort::OldestOnTop, "render/sort", "draws by age, whichever end it puts on top");
    losses.when(!e.initializers.empty(), "initializers", "keeps only the position and velocity that initializers give");
    for (std::size_t i = 0; i < e.updaters.size(); ++i) {
        const auto* radial = flat ? std::get_if<Radial>(&e.updaters[i]) : nullptr;
        const bool carried = radial != nullptr && radial->center == Anchor{} &&
                             radial->radial.keys.size() + radial->tangential.keys.size() == 2;
        losses.when(!carried, fmt::format("updaters/{}", i),
                    "has no " + lower_case(in_words(type_name(record(e.updaters[i])))));
    }
}

}  // namespace mote
