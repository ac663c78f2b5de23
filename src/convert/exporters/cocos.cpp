#include <fmt/core.h>
#include <algorithm>

#include <pugixml.hpp>
#include <sstream>

#include "asset/frame_grid.h"
#include "convert/designer.h"
#include "convert/exporters/exporters.h"
#include "effect/text.h"

namespace mote {
namespace {

bool is_code(const Stage& stage, std::string_view code) {
    const auto* expression = std::get_if<Expression>(&stage);
    return expression != nullptr && expression->code == code;
}

struct OrbitRanges {
    std::array<double, 8> bounds{};
    bool keeps_radius = false;
};

/// The numbers of an emitter that was imported in radius mode, if its code is still of that form.
std::optional<OrbitRanges> find_orbit(const Emitter& emitter) {
    if (emitter.initializers.size() != 2 || emitter.updaters.size() != 1 || !is_code(emitter.updaters[0], orbit_place))
        return std::nullopt;
    const auto* start = std::get_if<Expression>(&emitter.initializers[0]);
    if (start == nullptr) return std::nullopt;
    OrbitRanges ranges;
    std::string_view code = start->code;
    for (std::string_view form = orbit_start; double& bound : ranges.bounds) {
        const std::string_view words = form.substr(0, form.find("{}"));
        if (!code.starts_with(words)) return std::nullopt;
        form.remove_prefix(words.size() + 2);
        code.remove_prefix(words.size());
        if (!take_number(code, bound)) return std::nullopt;
    }
    ranges.keeps_radius = code.ends_with(orbit_keeps_radius);
    return ranges;
}

bool has_exact_launch(const Emitter& e) {
    const bool still = e.speed.lowest() == glm::dvec4(0) && e.speed.highest() == glm::dvec4(0);
    return e.rotation == glm::dvec3(0) && e.velocity.lowest() == glm::dvec4(0) &&
           e.velocity.highest() == glm::dvec4(0) && !is_uneven(e.speed) &&
           (still || (e.launch && e.launch->flat && e.launch->direction.z == 0));
}

bool has_exact_shape(const Emitter& e) {
    return std::holds_alternative<PointShape>(e.shape) ||
           (std::holds_alternative<BoxShape>(e.shape) && e.rotation == glm::dvec3(0));
}

/// The middle of a range and its half-width, before any of it is held at a bound.
std::pair<glm::dvec4, glm::dvec4> base_and_variance(const Value& value) {
    const glm::dvec4 low = value.lowest() - value.below;
    const glm::dvec4 high = value.highest() + value.above;
    return {(low + high) / 2.0, (high - low) / 2.0};
}

class CocosEmitter {
public:
    CocosEmitter(const Plan& plan, std::size_t index)
        : effect_(*plan.effect),
          plan_(plan.emitters[index]),
          e_(*plan_.emitter),
          pixels_(effect_.pixels_per_meter),
          births_(sample_births(plan, index, 2000)) {
        describe_emission();
        describe_place();
        describe_launch();
        describe_forces();
        describe_colors();
        describe_size_and_angle();
    }

    /// Sets the blend factors, and returns the image that gives Mote's picture with them.
    Image describe_blending() {
        using namespace gl_factor;
        const std::vector<Sprite> frames = frames_shown(plan_);
        const Sprite& sprite = frames[e_.animation.mode == AnimationMode::Static ? 0 : frames.size() / 3];
        const Blend blend = e_.render.blend;
        const bool never_fades = numbers["startColorAlpha"] - numbers["startColorVarianceAlpha"] >= 1 &&
                                 numbers["finishColorAlpha"] - numbers["finishColorVarianceAlpha"] >= 1;
        const bool adds = blend == Blend::Additive || (blend == Blend::Screen && !never_fades);
        const bool weighs_source = blend != Blend::Multiply && blend != Blend::Screen && e_.texture.dark_edges;
        numbers["blendFuncSource"] = blend == Blend::Multiply                  ? frame_color
                                     : weighs_source || (adds && !never_fades) ? source_alpha
                                     : blend == Blend::Screen                  ? less_frame_color
                                                                               : one;
        numbers["blendFuncDestination"] = adds || blend == Blend::Screen ? one : less_source_alpha;

        Image image = make_frame_grid({&sprite, 1}, {.ramp = e_.material.ramp}).image;
        const Atlas* atlas = plan_.assets.sprites->atlas.get();
        if (adds && !never_fades && !weighs_source) {
            for (Pixel& pixel : image.pixels) pixel.a = 255;  // cocos would apply the image's alpha a second time.
        } else if (atlas != nullptr && !atlas->pages[sprite.source.page].premultiplied &&
                   blend != Blend::Premultiplied && !e_.material.ramp && !e_.texture.alpha_from_brightness) {
            return cut_frame(atlas->pages[sprite.source.page].image, sprite.source);
        } else {
            unpremultiply(image);
        }
        return image;
    }

    DesignerNumbers numbers{{"yCoordFlipped", 1}};

private:
    void set(const std::string& key, const std::string& variance_key, double low, double high) {
        numbers[key] = (low + high) / 2;
        numbers[variance_key] = std::abs(high - low) / 2;
    }
    void set(const std::string& key, const std::string& variance_key, const Value& value, double factor, int part = 0) {
        const auto [base, variance] = base_and_variance(value);
        numbers[key] = base[part] * factor;
        numbers[variance_key] = variance[part] * std::abs(factor);
    }

    /// The even range that has the same mean and deviation as a measure of the births.
    template <class Measure>
    [[nodiscard]] std::pair<double, double> fit(const Measure& measure) const {
        double mean = 0;
        double square = 0;
        for (const BirthSample& birth : births_) {
            mean += measure(birth) / static_cast<double>(births_.size());
            square += measure(birth) * measure(birth) / static_cast<double>(births_.size());
        }
        const double half = std::sqrt(3 * std::max(square - mean * mean, 0.0));
        return {mean - half, mean + half};
    }

    /// cocos has no rate: it emits its most particles in each lifespan.
    void describe_emission() {
        constexpr double burst_length = 0.05;
        set("particleLifespan", "particleLifespanVariance", e_.life, 1);
        const Schedule& schedule = plan_.schedule;
        double births = schedule.births_by(schedule.period());
        const double open = births > 0 ? schedule.open_time(schedule.period()) : burst_length;
        for (const Burst& burst : e_.emission.bursts)
            births += static_cast<double>(burst.count) * burst.firings_within(schedule.period());
        const double lead =
            e_.emission.start * births / open < 1.01 ? e_.emission.start : 0;  // Its first birth is at 1 / rate.
        const bool endless = effect_.loop && open > schedule.period() - microsecond;
        numbers["duration"] = endless ? -1 : std::max(open + lead - designer_overrun, 0.0);
        const double life = numbers["particleLifespan"];
        const auto cap = static_cast<double>(e_.max_particles);
        const double most = std::max(std::round(births / open * life), 1.0);
        numbers["maxParticles"] = life <= 0                    ? cap
                                  : e_.emission.bursts.empty() ? std::min(most, cap)
                                                               : std::min(most, 1e5);
    }

    void describe_place() {
        const auto* box = std::get_if<BoxShape>(&e_.shape);
        for (int axis = 0; axis < 2; ++axis) {
            auto [low, high] = fit([axis](const BirthSample& birth) { return birth.position[axis]; });
            if (has_exact_shape(e_)) low = -(high = box != nullptr ? box->size[axis] / 2 : 0);
            set(fmt::format("sourcePosition{}", "xy"[axis]), fmt::format("sourcePositionVariance{}", "xy"[axis]),
                (e_.position[axis] + low) * pixels_, (e_.position[axis] + high) * pixels_);
        }
        numbers["positionType"] = e_.space == Space::Local ? 2 : 0;
    }

    void describe_launch() {
        const auto degrees = [](const glm::dvec3& v) { return glm::degrees(std::atan2(v.y, v.x)); };
        if (has_exact_launch(e_)) {
            const Launch launch = e_.launch.value_or(Launch{});
            set("speed", "speedVariance", e_.speed, pixels_);
            const double angle = std::round(degrees(launch.direction) * 1e3) / 1e3;
            numbers["angle"] = angle < 0 ? angle + 360 : angle;
            numbers["angleVariance"] = launch.spread;
            return;
        }
        glm::dvec3 sum(0);
        for (const BirthSample& birth : births_) sum += birth.velocity;
        const auto [left, right] =
            fit([&](const BirthSample& birth) { return std::remainder(degrees(birth.velocity) - degrees(sum), 360); });
        const auto [slow, fast] = fit([](const BirthSample& birth) { return glm::length(glm::dvec2(birth.velocity)); });
        set("angle", "angleVariance", degrees(sum) + left, degrees(sum) + right);
        set("speed", "speedVariance", slow * pixels_, fast * pixels_);
    }

    void describe_forces() {
        const glm::dvec3 pull = (effect_.world.gravity * e_.gravity + glm::dvec3(e_.acceleration.middle())) * pixels_;
        numbers["gravityx"] = pull.x;
        numbers["gravityy"] = pull.y;
        Radial radial{.radial = Track::single(Value::number(0))};
        for (const Stage& stage : e_.updaters)
            radial = std::holds_alternative<Radial>(stage) ? std::get<Radial>(stage) : radial;
        set("radialAcceleration", "radialAccelVariance", radial.radial.keys[0].value, pixels_);
        set("tangentialAcceleration", "tangentialAccelVariance", radial.tangential.keys[0].value, pixels_);

        const std::optional<OrbitRanges> orbit = find_orbit(e_);
        const auto [b, keeps_radius] = orbit.value_or(OrbitRanges{});
        numbers["emitterType"] = orbit ? 1 : 0;
        set("maxRadius", "maxRadiusVariance", b[0] * pixels_, b[1] * pixels_);
        set("minRadius", "minRadiusVariance", keeps_radius ? -1 : b[2] * pixels_, keeps_radius ? -1 : b[3] * pixels_);
        set("rotatePerSecond", "rotatePerSecondVariance", b[6], b[7]);
        if (orbit) set("angle", "angleVariance", b[4], b[5]);
    }

    void describe_colors() {
        constexpr std::array channels = {"Red", "Green", "Blue", "Alpha"};
        const bool straight = e_.alpha.keys.size() == 1 && e_.color.keys.size() <= 2 && e_.fade_in + e_.fade_out == 0;
        for (const bool start : {true, false}) {
            const char* end = start ? "start" : "finish";
            for (int i = 0; i < 4; ++i) {
                const char* channel = channels[static_cast<std::size_t>(i)];
                set(fmt::format("{}Color{}", end, channel), fmt::format("{}ColorVariance{}", end, channel),
                    (start ? e_.color.keys.front() : e_.color.keys.back()).value, i == 3 ? e_.alpha.at(0).x : 1, i);
            }
        }
        if (straight) return;
        // A line from the most opaque that it gets, since most curves start by fading in.
        double peak = 0;
        for (int i = 0; i <= 20; ++i) peak = std::max(peak, faded_color(e_, i / 20.0).a);
        numbers["startColorAlpha"] = peak;
        numbers["finishColorAlpha"] = faded_color(e_, 1).a;
    }

    void describe_size_and_angle() {
        set("startParticleSize", "startParticleSizeVariance", e_.size.keys.front().value, pixels_);
        set("finishParticleSize", "finishParticleSizeVariance", e_.size.keys.back().value, pixels_);
        if (e_.size.keys.size() == 1) set("finishParticleSize", "finishParticleSizeVariance", -1, -1);
        set("rotationStart", "rotationStartVariance", e_.angle.keys.front().value, -1);
        set("rotationEnd", "rotationEndVariance", e_.angle.keys.back().value, -1);
        const double life = e_.life.middle().x;
        numbers["rotationEnd"] -= e_.spin.at(0.5).x * life;
        numbers["rotationEndVariance"] += std::abs(e_.spin.at(0.5, 1).x - e_.spin.at(0.5).x) * life;
        if (!e_.initializers.empty() && is_code(e_.initializers[0], face_motion)) numbers["rotationIsDir"] = 1;
    }

    const Effect& effect_;
    const EmitterPlan& plan_;
    const Emitter& e_;
    double pixels_;
    std::vector<BirthSample> births_;
};

std::string property_list(const DesignerNumbers& numbers, const std::string& texture) {
    pugi::xml_document document;
    document.append_child(pugi::node_declaration).append_attribute("version") = "1.0";
    document.first_child().append_attribute("encoding") = "UTF-8";
    document.append_child(pugi::node_doctype)
        .set_value(R"(plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd")");
    pugi::xml_node root = document.append_child("plist");
    root.append_attribute("version") = "1.0";
    pugi::xml_node dictionary = root.append_child("dict");
    const auto add = [&](const std::string& key, const char* type, const std::string& value) {
        dictionary.append_child("key").text() = key.c_str();
        dictionary.append_child(type).text() = value.c_str();
    };
    for (const auto& [key, value] : numbers) {
        const bool whole = key.starts_with("blend") || key.ends_with("Type") || key == "maxParticles" ||
                           key == "yCoordFlipped" || key == "rotationIsDir";
        add(key, whole ? "integer" : "real", fmt::format("{:.7g}", std::abs(value) < 1e-9 ? 0 : value));
    }
    add("textureFileName", "string", texture);
    std::ostringstream text;
    document.save(text);
    return text.str();
}

}  // namespace

void export_cocos(const Plan& plan, const std::string& stem, ExportFiles& files) {
    const bool alone = std::ranges::count_if(plan.effect->emitters, is_exported) == 1;
    for (const auto [index, strip] : plan.draw_order) {
        if (strip || !is_exported(plan.effect->emitters[index])) continue;
        CocosEmitter emitter(plan, index);
        const std::string name = alone ? stem : stem + "_" + safe_name(plan.effect->emitters[index].name);
        const std::string texture = files.add_texture(name, emitter.describe_blending());
        files.add(name, ".plist", property_list(emitter.numbers, texture));
    }
}

void find_cocos_losses(const Effect& effect, Emitter& e, Losses& losses) {
    losses.all_but(record(e), {"name",           "seed",
                               "max_particles",  "position",
                               "rotation",       "space",
                               "emission/rate",  "emission/duration",
                               "emission/start", "emission/bursts",
                               "shape",          "life",
                               "speed",          "velocity",
                               "gravity",        "acceleration",
                               "launch",         "color",
                               "alpha",          "size",
                               "angle",          "spin",
                               "texture",        "animation/first",
                               "render/blend",   "render/sort",
                               "render/order",   "material/ramp",
                               "initializers",   "updaters"});
    const auto is_line = [](const Track& track) {
        return track.keys.size() == 1 ? !is_uneven(track.keys[0].value)
                                      : track.keys.size() == 2 && track.keys[0].t == 0 && track.keys[1].t == 1 &&
                                            track.keys[0].ease == Ease::Linear && !track.keys[0].handles &&
                                            !(track.linked && is_random(track)) && !is_uneven(track.keys[0].value) &&
                                            !is_uneven(track.keys[1].value);
    };
    const auto is_one_sample = [](const Track& track) { return track.keys.size() == 1 && is_random(track); };
    const bool orbits = find_orbit(e).has_value();
    const bool faces_motion = e.initializers.size() == 1 && is_code(e.initializers[0], face_motion);
    const Emission& emission = e.emission;
    losses.when(e.space == Space::Local, "space",
                "is read by cocos in world space; have the game call setPositionType(GROUPED)");
    losses.when(emission.rate.keys.size() > 1, "emission/rate", "emits at the curve's mean rate");
    losses.when(emission.start * emission.rate.highest().x > 1.01 || (emission.start > 0 && effect.loop),
                "emission/start", "starts at once");
    losses.when(effect.loop && emission.duration.value_or(effect.duration) < effect.duration, "emission/duration",
                "emits once, and does not repeat");
    losses.when(!emission.bursts.empty(), "emission/bursts",
                "has no bursts: their particles come in one short spell, or within the rate");
    losses.when(!has_exact_shape(e) && !orbits, "shape", "emits from a box of the same spread");
    losses.when(is_uneven(e.life), "life", "picks lives evenly");
    losses.when(!has_exact_launch(e), is_random(e.velocity) || e.velocity.min != glm::dvec4(0) ? "velocity" : "speed",
                "launches in a flat fan of the same mean and spread");
    losses.when(is_random(e.acceleration), "acceleration", "gives every particle the mean acceleration");
    losses.when(!is_line(e.color) || is_one_sample(e.color) || (is_random(e.color) && e.color.keys[0].value.linked),
                "color", "goes straight from one colour to another, and picks each channel of each apart");
    losses.when(e.alpha.keys.size() > 1 || is_random(e.alpha), "alpha",
                "goes straight from the highest alpha to the last");
    losses.when(!is_line(e.size) || e.size.at(0.5).x != e.size.at(0.5).y, "size",
                "draws squares that go straight from the first width to the last");
    losses.when(!is_line(e.angle) || is_one_sample(e.angle), "angle",
                "turns straight from one random angle to another");
    losses.when(e.spin.keys.size() > 1 || is_random(e.spin), "spin", "turns straight from one random angle to another");
    losses.when(e.texture.filter == Filter::Nearest, "texture/filter", "leaves filtering to the game");
    losses.when(e.render.blend == Blend::Opaque, "render/blend", "blends by alpha, and writes no depth");
    losses.when(e.render.blend == Blend::Multiply || e.render.blend == Blend::Screen, "render/blend",
                "cannot fade this blend by a particle's alpha");
    losses.when(e.render.sort == Sort::OldestOnTop, "render/sort", "does not sort");
    losses.when(!e.initializers.empty() && !orbits && !faces_motion, "initializers", "has no initializers");
    for (std::size_t i = 0; i < e.updaters.size() && !orbits; ++i) {
        const auto* radial = std::get_if<Radial>(&e.updaters[i]);
        const bool carried = radial != nullptr && radial->center == Anchor{} && radial->axis == Radial{}.axis &&
                             radial->radial.keys.size() + radial->tangential.keys.size() == 2;
        losses.when(!carried, fmt::format("updaters/{}", i),
                    "has no " + lower_case(in_words(type_name(record(e.updaters[i])))));
    }
}

}  // namespace mote
