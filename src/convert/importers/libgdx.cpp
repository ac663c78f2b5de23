#include <fmt/core.h>
#include <set>

#include "convert/importers/libgdx_file.h"

namespace mote {
namespace {

constexpr double millisecond = 0.001;

double middle_of(const glm::dvec2& ends) {
    return (ends.x + ends.y) / 2;
}

struct GdxCycle {
    explicit GdxCycle(const GdxEmitter& source)
        : delay(std::max(middle_of(source.value("Delay", millisecond).low), 0.0)),
          duration(std::max(middle_of(source.value("Duration", millisecond).low), millisecond)),
          repeats(source.option("continuous")) {}

    [[nodiscard]] double length() const { return delay + duration; }

    double delay, duration;
    bool repeats;
};

class GdxImporter {
public:
    GdxImporter(const GdxEmitter& source, Import& import)
        : source_(source), import_(import), e_(import.add_emitter(source.name)), cycle_(source) {
        read_life();
        read_emission();
        read_shape();
        read_motion();
        read_size();
        read_color();
        read_images();
        if (source.option("attached")) e_.space = Space::Local;
        if (source.option("behind")) note("behind", "it is for the game to draw this emitter behind its subject");
    }

private:
    void note(std::string_view section, std::string_view what) {
        import_.note(fmt::format("{}, {}", e_.name, section), what);
    }

    /// Code for a value along `share`. Its samples, made by `sample`, are kept under `name`.
    template <class Sample>
    std::string code(const std::string& name, const GdxValue& value, std::string_view share, const Sample& sample) {
        if (value.is_fixed()) return code_of(value.mean(0));
        const auto end = [&](const char* which, const glm::dvec2& ends, bool random) {
            if (!random) return code_of(middle_of(ends));
            add_code(e_.initializers, fmt::format("{}_{} = {}", name, which, sample(ends)));
            return fmt::format("{}_{}", name, which);
        };
        const std::string low = end("low", value.low, value.draws_low());
        std::string high = end("high", value.high, value.draws_high());
        const std::string scaling = curve_code(value.curve, share);
        if (value.relative) return fmt::format("({} + {} * {})", low, high, scaling);
        return scaling == "1" ? high : fmt::format("mix({}, {}, {})", low, high, scaling);
    }

    std::string code_over_life(const std::string& name, const GdxValue& value, std::string_view share = "t") {
        return code(name, value, share, [](const glm::dvec2& ends) { return draw_code(ends.x, ends.y); });
    }

    /// For the values that change over the emitter's duration, and are sampled once in each cycle.
    std::string code_over_cycle(const std::string& name, const GdxValue& value) {
        const std::string length = code_of(cycle_.length());
        if (value.varies() && !std::exchange(knows_progress_, true))
            add_code(e_.initializers,
                     fmt::format("progress = ({}{}) / {}", cycle_.repeats ? "time % " + length : "time",
                                 cycle_.delay > 0 ? " - " + code_of(cycle_.delay) : "", code_of(cycle_.duration)));
        if (value.independent) return code_over_life(name, value, "progress");
        return code(name, value, "progress", [&](const glm::dvec2& ends) {
            // At whole numbers noise is an even sample, and at 0 it is the middle.
            return cycle_.repeats ? fmt::format("mix({}, {}, noise(floor(time / {}) * {}) / 2 + 0.5)", code_of(ends.x),
                                                code_of(ends.y), length, ++cycle_draws_)
                                  : code_of(middle_of(ends));
        });
    }

    /// A track has one sample for all its keys, and these values may have two.
    static bool fits_track(const GdxValue& value) { return !value.draws_low() || !value.draws_high(); }

    static Track track(const GdxValue& value, Quantity quantity, Range range) {
        std::vector<TrackKey> keys;
        for (const glm::dvec2& point : value.curve) {
            const glm::dvec2 bounds = glm::clamp(value.bounds(point.x), range.min, range.max);
            keys.push_back({point.x, between(bounds.x, bounds.y, quantity)});
        }
        return track_through(std::move(keys));
    }

    void set_always(const std::string& statement) {
        add_code(e_.initializers, statement);
        add_code(e_.updaters, statement);
    }

    void read_life() {
        const GdxValue life = source_.value("Life", millisecond);
        glm::dvec2 bounds = life.bounds(0);
        for (const glm::dvec2& point : life.curve)
            bounds = {std::min(bounds.x, life.bounds(point.x).x), std::max(bounds.y, life.bounds(point.x).y)};
        e_.life = between(std::max(bounds.x, 0.0), std::max(bounds.y, 0.0));
        if (!life.is_fixed() && !(life.independent && !life.varies() && fits_track(life)))
            add_code(e_.initializers, "life = " + code_over_cycle("life", life));

        const GdxValue offset = source_.value("Life Offset", millisecond);
        if (offset.is_fixed() && offset.mean(0) == 0) return;
        add_code(e_.initializers, "life -= " + code_over_cycle("offset", offset));
        note("Life Offset", "a particle cannot start partway through its life, so its life is shortened instead");
    }

    void read_emission() {
        Emission& emission = e_.emission;
        const Effect& effect = import_.result.effect;
        const double period = cycle_.repeats ? cycle_.length() : effect.loop ? longest_time : effect.duration;
        if (period != effect.duration) emission.period = period;
        emission.start = cycle_.delay;
        if (cycle_.length() < period) emission.duration = cycle_.duration;
        for (const char* section : {"Delay", "Duration"}) {
            if (const GdxValue value = source_.value(section, 1); value.low.x != value.low.y)
                note(section, "every cycle takes the middle of this range");
        }

        const GdxValue rate = source_.value("Emission", 1);
        if (rate.draws_low() || rate.draws_high()) note("Emission", "every cycle takes the middle of this range");
        std::vector<TrackKey> keys;
        keys.reserve(rate.curve.size());
        for (const glm::dvec2& point : rate.curve)
            keys.push_back({std::min((cycle_.delay + point.x * cycle_.duration) / period, 1.0),
                            Value::number(std::max(std::trunc(rate.mean(point.x)), 0.0))});
        emission.rate = track_through(std::move(keys));

        e_.max_particles = static_cast<Integer>(std::max(source_.number("Count", "max"), 0.0));
        const auto least =
            std::clamp<Integer>(static_cast<Integer>(source_.number("Count", "min")), 0, e_.max_particles);
        const double life = e_.life.middle().x;
        const double by_rate = emission.rate.highest().x * std::min(life, cycle_.repeats ? life : cycle_.duration);
        const bool unbroken = cycle_.repeats && cycle_.delay == 0;
        const bool tops_up =
            least > 0 && (least == e_.max_particles ||
                          (by_rate < static_cast<double>(least) && (unbroken || e_.life.lowest().x < cycle_.duration)));
        if (tops_up) {  // Pressing against a cap replaces each particle as it dies.
            e_.max_particles = least;
            emission.rate = Track::single(Value::number(static_cast<double>(least) * effect.step_rate));
        }
        const Integer first =
            std::max<Integer>(least, emission.rate.at(cycle_.delay / period).x == 0 && !unbroken ? 1 : 0);
        if (first > 0 && (tops_up || !unbroken)) emission.bursts = {{cycle_.delay, first}};
        if (least > 1 && least < static_cast<Integer>(source_.number("Count", "max")))
            note("Count", tops_up    ? "the count stays at the minimum, and emission adds no more"
                          : unbroken ? "the count rises by emission alone, and does not start at the minimum"
                                     : "the minimum comes as one burst, and is not topped up");
    }

    void read_shape() {
        for (int axis = 0; axis < 2; ++axis) {
            const glm::dvec2 offset = source_.value(axis == 0 ? "X Offset" : "Y Offset", pixel).low;
            e_.position[axis] = middle_of(offset);
            if (offset.x != offset.y)
                scatter_.push_back(fmt::format("position.{} += {}", "xy"[axis],
                                               draw_code(offset.x - e_.position[axis], offset.y - e_.position[axis])));
        }
        const std::string_view shape = source_.text("Spawn Shape", "shape");
        const GdxValue width = source_.value("Spawn Width", pixel);
        const GdxValue height = source_.value("Spawn Height", pixel);
        const bool fixed = width.is_fixed() && height.is_fixed();
        const glm::dvec2 size = fixed ? glm::abs(glm::dvec2(width.mean(0), height.mean(0))) : glm::dvec2(1);
        const auto size_code = [&] {
            const std::string across = code_over_cycle("width", width);
            return fmt::format("vec2({}, {})", across, code_over_cycle("height", height));
        };

        const bool has_area = shape == "square" || (shape == "ellipse" && std::min(size.x, size.y) > 0);
        on_rim_ = shape == "ellipse" && has_area && source_.text("Spawn Shape", "edges") == "true";
        if (on_rim_) {
            const std::string_view side = source_.text("Spawn Shape", "side");
            add_code(e_.initializers, "rim = " + draw_code(0, side == "top" ? -179 : side == "bottom" ? 179 : 360));
            add_code(e_.initializers,
                     fmt::format("position.xy += {} / 2 * vec2(cos(radians(rim)), sin(radians(rim)))", size_code()));
        } else if (shape == "line" && size != glm::dvec2(0)) {
            add_code(e_.initializers, fmt::format("position.xy += {} * random()", size_code()));
        } else if (has_area && size != glm::dvec2(0)) {
            e_.shape = shape == "square" ? Shape(BoxShape{{size, 0}}) : EllipseShape{.size = size};
            if (!fixed)
                add_code(e_.initializers,
                         fmt::format("position.xy = origin.xy + (position.xy - origin.xy) * {}", size_code()));
        }
        for (const std::string& line : scatter_) add_code(e_.initializers, line);
    }

    void read_motion() {
        const GdxValue speed = source_.value("Velocity", pixel);
        const GdxValue angle = source_.value("Angle", 1);
        const GdxValue wind = source_.value("Wind", pixel);
        const GdxValue gravity = source_.value("Gravity", pixel);
        const GdxValue rotation = source_.value("Rotation", 1);
        const bool follows_rim = on_rim_ && angle.curve.size() == 1;
        const bool aligned = source_.option("aligned") && (follows_rim || !angle.is_fixed() || angle.mean(0) != 0);
        const auto is_plain = [](const GdxValue& value) { return !value.varies() && fits_track(value); };
        const bool plain =
            !follows_rim && !aligned && is_plain(speed) && is_plain(angle) && is_plain(wind) && is_plain(gravity);

        const std::string heading = follows_rim                           ? "rim"
                                    : aligned || (speed.active && !plain) ? code_over_life("angle", angle)
                                                                          : "";
        if (speed.active && plain) {
            e_.speed = between(speed.bounds(0).x, speed.bounds(0).y);
            e_.launch = fan(angle.bounds(0).x, angle.bounds(0).y);
            e_.velocity = Value::held(Quantity::Vector, {wind.bounds(0).x, gravity.bounds(0).x, 0, 0},
                                      {wind.bounds(0).y, gravity.bounds(0).y, 0, 0}, -largest_number, largest_number);
        } else if (speed.active) {
            add_code(e_.updaters, fmt::format("heading = radians({})", heading));
            const std::string along = code_over_life("speed", speed) + " * vec2(cos(heading), sin(heading))";
            const std::string across = code_over_life("wind", wind);
            const std::string drift = fmt::format(" + vec2({}, {})", across, code_over_life("gravity", gravity));
            add_steering(e_, along + (wind.active || gravity.active ? drift : ""));
        }

        if (!aligned && fits_track(rotation)) {
            e_.angle = track(rotation, Quantity::Number, {});
        } else {
            set_always(
                fmt::format("angle = {}{}", code_over_life("rotation", rotation), aligned ? " + " + heading : ""));
        }
    }

    void read_size() {
        const GdxValue width = source_.value(source_.sections.contains("X Scale") ? "X Scale" : "Scale", pixel);
        const GdxValue height = source_.value("Y Scale", pixel);
        e_.size = track(width, Quantity::Size, non_negative);
        if (!height.active) {
            e_.size_mode = SizeMode::Aspect;
            if (!fits_track(width)) set_always("size = " + code_over_life("size", width));
            return;
        }
        std::set<double> times;
        for (const GdxValue* side : {&width, &height}) {
            for (const glm::dvec2& point : side->curve) times.insert(point.x);
        }
        std::vector<TrackKey> keys;
        for (const double t : times) {
            const glm::dvec4 sides = glm::max(glm::dvec4(width.bounds(t), height.bounds(t)), 0.0);
            keys.push_back({t, Value::held(Quantity::Size, {sides.x, sides.z, 0, 0}, {sides.y, sides.w, 0, 0}, 0,
                                           largest_number)});
        }
        e_.size = track_through(std::move(keys));
        if (!fits_track(width)) set_always("size.x = " + code_over_life("size_x", width));
        if (!fits_track(height)) set_always("size.y = " + code_over_life("size_y", height));
    }

    void read_color() {
        const std::vector<double> channels = source_.numbers("Tint", "colors");
        const std::vector<double> times = source_.numbers("Tint", "timeline");
        std::vector<TrackKey> keys;
        for (std::size_t i = 0; i < std::min(times.size(), channels.size() / 3); ++i) {
            const glm::dvec4 color(channels[3 * i], channels[3 * i + 1], channels[3 * i + 2], 1);
            keys.push_back(
                {std::clamp(times[i], i == 0 ? 0 : keys.back().t, 1.0), Value::color(glm::clamp(color, 0.0, 1.0))});
        }
        if (!keys.empty()) e_.color = track_through(std::move(keys));

        GdxValue alpha = source_.value("Transparency", 1);
        alpha.relative = false;
        if (alpha.active && fits_track(alpha)) e_.alpha = track(alpha, Quantity::Number, zero_to_one);
        if (!fits_track(alpha)) set_always("color.a = " + code_over_life("alpha", alpha));

        const bool additive = source_.option("additive");
        e_.render.blend = source_.option("premultipliedAlpha") ? Blend::Premultiplied
                          : additive                           ? Blend::Additive
                                                               : Blend::Alpha;
        if (additive && e_.render.blend == Blend::Premultiplied) e_.render.glow = Track::single(Value::number(1));
    }

    void read_images() {
        const std::string_view mode = source_.text("Options", "spriteMode");
        std::vector<std::string> names = source_.images;
        if (mode != "random" && mode != "animated") names.resize(std::min<std::size_t>(names.size(), 1));
        import_.use_images(e_.name + ", Image Paths", names);
        if (names.size() > 1) e_.animation.mode = mode == "random" ? AnimationMode::Random : AnimationMode::Once;
    }

    const GdxEmitter& source_;
    Import& import_;
    Emitter& e_;
    GdxCycle cycle_;
    std::vector<std::string> scatter_;
    bool on_rim_ = false;
    bool knows_progress_ = false;
    int cycle_draws_ = 0;
};

}  // namespace

void import_libgdx(std::string_view text, Import& import) {
    const std::vector<GdxEmitter> sources = read_libgdx_file(text);
    Effect& effect = import.result.effect;
    effect.loop = false;
    effect.duration = 0;
    for (const GdxEmitter& source : sources) {
        effect.loop |= GdxCycle(source).repeats;
        effect.duration = std::max(effect.duration, GdxCycle(source).length());
    }
    for (const GdxEmitter& source : sources) {
        const GdxImporter does_it(source, import);
    }
}

}  // namespace mote
