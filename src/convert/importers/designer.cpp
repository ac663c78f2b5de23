// cocos2d's emitter, and Starling's variant of it.
#include "convert/designer.h"
#include <fmt/core.h>
#include <algorithm>

#include <set>

#include "convert/importers/importers.h"

namespace mote {
namespace {

class DesignerImporter {
public:
    DesignerImporter(const DesignerFile& file, Import& import)
        : file_(file),
          import_(import),
          effect_(import.result.effect),
          e_(import.add_emitter(text("configName").empty() ? effect_.name : text("configName"))) {
        const double flipped = number("yCoordFlipped", file.starling ? 0 : 1);
        y_sign_ = (file.starling ? flipped == 1 : flipped >= 0) ? 1 : -1;
        effect_.integrator = Integrator::Euler;
        read_emission();
        number("emitterType") == 1 ? read_radius_mode() : read_gravity_mode();
        read_size_and_angle();
        read_colors();
        read_blending();
        import.use_images(file.starling ? "texture" : "textureFileName", {std::string(text("textureFileName"))},
                          text("textureImageData"));
        if (number("positionType") != 0) e_.space = Space::Local;
        note_the_rest();
    }

private:
    std::string_view text(std::string_view key) {
        const auto found = file_.values.find(*read_.insert(lower_case(key)).first);
        return found == file_.values.end() ? std::string_view() : trimmed(found->second.text);
    }

    double number(std::string_view key, double otherwise = 0) {
        const std::string_view given = text(key);
        const bool unfilled =
            given.starts_with("__");  // One editor saves its template's marks, which cocos reads as 0.
        return given.empty() || unfilled ? otherwise
               : given == "true"         ? 1
               : given == "false"        ? 0
                                         : number_in(given, key);
    }

    /// The two ends of a base and its variance.
    glm::dvec2 ends(const std::string& key, const std::string& variance = "") {
        const double spread = std::abs(number(variance.empty() ? key + "Variance" : variance));
        return number(key) + glm::dvec2(-spread, spread);
    }
    static Value ranged(const glm::dvec2& ends) { return between(ends.x, ends.y); }
    static std::string drawn_code(const glm::dvec2& ends) { return draw_code(ends.x, ends.y); }

    void read_emission() {
        const double most = std::max(std::floor(number("maxParticles")), 0.0);
        const double life = std::max(number("particleLifespan"), file_.starling ? 0.01 : -largest_number);
        const double variance = number("particleLifespanVariance");
        e_.life =
            Value::held(Quantity::Number, {life - variance, 0, 0, 0}, {life + variance, 0, 0, 0}, 0, largest_number);
        e_.max_particles = static_cast<Integer>(most);
        // With no lifespan, every free slot is filled at every step.
        const double rate = life > 0
                                ? std::min((file_.starling ? std::max(most - 1, 0.0) : most) / life, largest_number)
                                : most * effect_.step_rate;
        e_.emission.rate = Track::single(Value::number(rate));

        const double duration = number("duration", file_.starling ? -1 : 0);
        effect_.loop = duration < 0 || (file_.starling && duration == 0);
        if (effect_.loop) return;
        effect_.duration = duration + (file_.starling ? 0 : designer_overrun);
        if (!file_.starling && life > 0 && rate * effect_.duration > 1) e_.emission.start = 1 / rate;
    }

    void read_gravity_mode() {
        // cocos's flip reverses motion along both axes. Starling's y is simply down.
        const double x_sign = file_.starling ? 1 : y_sign_;
        const glm::dvec3 box =
            glm::abs(glm::dvec3(number("sourcePositionVariancex"), number("sourcePositionVariancey"), 0)) * (2 * pixel);
        if (box != glm::dvec3(0)) e_.shape = BoxShape{box};
        const glm::dvec2 angle = ends("angle") * (x_sign * y_sign_) + (x_sign < 0 ? 180.0 : 0.0);
        e_.launch = fan(angle.x, angle.y);
        e_.speed = ranged(ends("speed") * pixel);
        e_.acceleration = Value::vector({number("gravityx") * x_sign * pixel, number("gravityy") * y_sign_ * pixel, 0});
        const glm::dvec2 radial = ends("radialAcceleration", "radialAccelVariance") * (x_sign * pixel);
        const glm::dvec2 tangential = ends("tangentialAcceleration", "tangentialAccelVariance") * (y_sign_ * pixel);
        if (radial != glm::dvec2(0) || tangential != glm::dvec2(0))
            e_.updaters.emplace_back(
                Radial{.radial = Track::single(ranged(radial)), .tangential = Track::single(ranged(tangential))});
        if (number("rotationIsDir") != 0) add_code(e_.initializers, face_motion);
    }

    void read_radius_mode() {
        const bool whole = !file_.starling && !text("configName").empty();
        const auto cut = [&](const std::string& key) { return ends(key) - (whole ? std::fmod(number(key), 1) : 0); };
        const glm::dvec2 first = cut("maxRadius") * pixel;
        const glm::dvec2 last = cut("minRadius") * pixel;
        const glm::dvec2 phase = ends("angle") * y_sign_;
        const glm::dvec2 turning = cut("rotatePerSecond") * y_sign_;
        const std::string samples =
            fmt::format(fmt::runtime(orbit_start), code_of(first.x), code_of(first.y), code_of(last.x), code_of(last.y),
                        code_of(phase.x), code_of(phase.y), code_of(turning.x), code_of(turning.y));
        e_.initializers = {
            Expression{samples + (!file_.starling && number("minRadius") == -1 ? orbit_keeps_radius : "")},
            Expression{orbit_place}};
        e_.updaters = {Expression{orbit_place}};
    }

    static Track from_one_sample_to_another(const Value& start, const Value& end) {
        return start == end && start.form == Value::Form::Constant ? Track::single(start)
                                                                   : Track::start_end(start, end);
    }

    void read_size_and_angle() {
        const auto size = [this](const std::string& key) {
            const glm::dvec2 sides = ends(key) * pixel;
            Value value = Value::held(Quantity::Size, glm::dvec4(sides.x), glm::dvec4(sides.y),
                                      file_.starling ? 0.1 * pixel : 0, largest_number);
            value.linked = value.form == Value::Form::Range;
            return value;
        };
        const Value finish = size("finishParticleSize");
        e_.size = !file_.starling && number("finishParticleSize") == -1
                      ? Track::single(size("startParticleSize"))
                      : Track::start_end(size("startParticleSize"), finish);
        if (file_.starling) e_.size_mode = SizeMode::Aspect;

        const double sign = file_.starling ? y_sign_ : -1;
        e_.angle = from_one_sample_to_another(ranged(ends("rotationStart") * sign), ranged(ends("rotationEnd") * sign));
        if (number("emitterType") == 1 || number("rotationIsDir") == 0) return;
        e_.spin =
            Track::single(Value::number((e_.angle.at(1).x - e_.angle.at(0).x) / std::max(e_.life.middle().x, 0.01)));
        if (std::exchange(e_.angle, Emitter{}.angle).keys.size() > 1)
            import_.note("rotationIsDir", "every particle spins at the mean rate");
    }

    std::array<glm::dvec2, 4> color_ends(const std::string& which) {
        const auto channel = [&](const char* name) {
            return ends(which + "Color" + name, which + "ColorVariance" + name);
        };
        return {channel("Red"), channel("Green"), channel("Blue"), channel("Alpha")};
    }

    void read_colors() {
        const auto color = [this](const std::string& which) {
            const auto [r, g, b, a] = color_ends(which);
            leaves_range_ |= std::min({r.x, g.x, b.x, a.x}) < 0 || std::max({r.y, g.y, b.y, a.y}) > 1;
            return Value::held(Quantity::Color, {r.x, g.x, b.x, a.x}, {r.y, g.y, b.y, a.y}, 0, 1);
        };
        e_.color = from_one_sample_to_another(color("start"), color("finish"));
    }

    /// For Starling, which holds a colour within range only once it has been mixed.
    void mix_colors_in_code(bool weighs_color) {
        for (const auto& [name, which] : {std::pair("first_color", "start"), {"last_color", "finish"}}) {
            const auto [r, g, b, a] = color_ends(which);
            add_code(e_.initializers, fmt::format("{} = vec4({}, {}, {}, {})", name, drawn_code(r), drawn_code(g),
                                                  drawn_code(b), drawn_code(a)));
        }
        for (std::vector<Stage>* stages : {&e_.initializers, &e_.updaters})
            add_code(*stages, fmt::format("color = clamp(mix(first_color, last_color, t), 0, 1){}",
                                          !weighs_color                     ? ""
                                          : e_.render.blend == Blend::Alpha ? "\ncolor.rgb *= color.a"
                                                                            : "\ncolor.a *= color.a"));
    }

    int blend_factor(std::string_view key) {
        static const std::map<std::string, int> names = {{"zero", 0},
                                                         {"one", 1},
                                                         {"source_color", gl_factor::source_color},
                                                         {"one_minus_source_color", gl_factor::less_source_color},
                                                         {"source_alpha", gl_factor::source_alpha},
                                                         {"one_minus_source_alpha", gl_factor::less_source_alpha},
                                                         {"destination_alpha", gl_factor::frame_alpha},
                                                         {"one_minus_destination_alpha", gl_factor::less_frame_alpha},
                                                         {"destination_color", gl_factor::frame_color},
                                                         {"one_minus_destination_color", gl_factor::less_frame_color}};
        const auto named = names.find(lower_case(text(key)));
        return named != names.end() ? named->second : static_cast<int>(number(key));
    }

    void read_blending() {
        using namespace gl_factor;
        const std::pair given(blend_factor("blendFuncSource"), blend_factor("blendFuncDestination"));
        const auto on_opaque_frame = [](int factor) {
            return factor == frame_alpha ? one : factor == less_frame_alpha ? zero : factor;
        };
        const int source = on_opaque_frame(given.first);
        const int destination = on_opaque_frame(given.second);
        const bool screens =
            (source == less_frame_color && destination == one) || (source == one && destination == less_source_color);
        const bool multiplies =
            (source == frame_color && destination != one) || (source == zero && destination == source_color);
        const bool covers = destination == less_source_alpha || destination == zero;
        e_.render.blend = screens      ? Blend::Screen
                          : multiplies ? Blend::Multiply
                          : covers     ? Blend::Alpha
                                       : Blend::Additive;
        e_.texture.dark_edges = source == source_alpha;

        const bool exact =
            screens || (multiplies && destination == less_source_alpha && file_.starling) ||
            ((source == one || source == source_alpha) && (destination == one || destination == less_source_alpha));
        if (!exact || given != std::pair(source, destination)) {
            constexpr std::array nearest = {"alpha", "additive", "", "multiply", "screen"};
            import_.note("blendFuncSource",
                         fmt::format("Mote has no blend function {}/{}; the nearest is {}", given.first, given.second,
                                     nearest[static_cast<std::size_t>(e_.render.blend)]));
        }

        const Value first = e_.color.keys.front().value;
        const Value last = e_.color.keys.back().value;
        if (!file_.starling) {
            // Older cocos does not multiply the colour by its alpha, so files made with it add light this way.
            const glm::dvec4 most = glm::max(first.max, last.max);
            if (given == std::pair<int, int>(one, less_source_alpha) && most.a == 0 && most != glm::dvec4(0)) {
                e_.render.blend = Blend::Additive;
                import_.note(
                    "startColorAlpha",
                    "with no alpha, newer cocos shows nothing; it is imported as added light, as older cocos draws it");
            }
            if (source == source_alpha || e_.render.blend == Blend::Alpha || e_.render.blend == Blend::Multiply) return;
            for (TrackKey& key : e_.color.keys) {  // No factor reads the particle's alpha.
                key.value.min.a = key.value.max.a = 1;
                key.value.below.a = key.value.above.a = 0;
            }
            return;
        }
        const bool alpha_twice = source == source_alpha && std::min(first.min.a, last.min.a) < 1;
        const bool alpha_is_drawn = first.min.a != first.max.a || last.min.a != last.max.a;
        if (leaves_range_ || (alpha_twice && (covers || alpha_is_drawn))) return mix_colors_in_code(alpha_twice);
        if (alpha_twice) e_.alpha = from_one_sample_to_another(Value::number(first.min.a), Value::number(last.min.a));
    }

    void note_the_rest() {
        // The other mode's keys, and those that say nothing of how the effect looks.
        constexpr auto harmless = std::to_array<std::string_view>(
            {"sourceposition", "speed", "gravity", "radialaccel", "tangentialaccel", "maxradius", "minradius",
             "rotatepersecond", "rotationisdir", "absoluteposition", "emissionrate", "blendadditive"});
        for (const auto& [key, entry] : file_.values) {
            if (!read_.contains(key) &&
                std::ranges::none_of(harmless, [&key = key](std::string_view start) { return key.starts_with(start); }))
                import_.note(entry.key.substr(0, 60), "this is not part of the usual format, and is left out");
        }
    }

    const DesignerFile& file_;
    std::set<std::string> read_;
    Import& import_;
    Effect& effect_;
    Emitter& e_;
    double y_sign_ = 1;
    bool leaves_range_ = false;
};

}  // namespace

void import_designer(const DesignerFile& file, Import& import) {
    const DesignerImporter does_it(file, import);
}

}  // namespace mote
