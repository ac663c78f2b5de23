// Pixi's y is down and its angles are clockwise, so both change sign here.
#include <fmt/core.h>
#include <algorithm>
#include "convert/designer.h"
#include "convert/importers/pixi_config.h"
#include "effect/text.h"

namespace mote {
namespace {

std::string point_code(const glm::dvec2& point) {
    return fmt::format("vec2({}, {})", code_of(point.x), code_of(point.y));
}
std::string toward(std::string_view degrees) {
    return fmt::format("vec2(cos(radians({0})), sin(radians({0})))", degrees);
}

class PixiImporter {
public:
    PixiImporter(const Json& json, Import& import)
        : top_(json, ""),
          import_(import),
          e_(import.add_emitter(import.result.effect.name)),
          upgraded_(top_["behaviors"].given() ? Json() : pixi_behaviors_of(top_)) {
        for (const PixiNode& behavior : (upgraded_.is_null() ? top_["behaviors"] : PixiNode(upgraded_, "")).items()) {
            const PixiNode config = behavior["config"];
            behaviors_.insert_or_assign(
                behavior["type"].text(),
                upgraded_.is_null() ? config : PixiNode(config.json(), behavior["from"].text()));
        }
        read_emission();
        read_shape();
        read_motion();
        read_colors();
        read_size(read_images());
        take("spawnPoint");
        for (const auto& [type, config] : behaviors_)
            import.note(config.pointer(), fmt::format("the behaviour \"{}\" is left out", type.substr(0, 60)));
    }

private:
    /// A behaviour's configuration, which then counts as carried over.
    std::optional<PixiNode> take(const std::string& type) {
        const auto taken = behaviors_.extract(type);
        return taken ? std::optional(taken.mapped()) : std::nullopt;
    }

    [[nodiscard]] std::vector<TrackKey> keys(const PixiNode& list, bool colors = false) const {
        return pixi_keys(list, top_["ease"], colors);
    }

    void read_emission() {
        Effect& effect = import_.result.effect;
        const auto positive = [this](const char* key, double otherwise) {
            return top_[key].number() > 0 ? top_[key].number() : otherwise;
        };
        e_.life =
            between(std::max(top_["lifetime"]["min"].number(1), 0.0), std::max(top_["lifetime"]["max"].number(1), 0.0));
        e_.max_particles = static_cast<Integer>(positive("maxParticles", 1000));
        e_.position = {top_["pos"].place(), 0};
        if (top_["addAtBack"].flag()) e_.render.sort = Sort::OldestOnTop;
        if (const double chance = positive("spawnChance", 1); chance < 1)
            add_code(e_.initializers, fmt::format("life = random() < {} ? life : 0", code_of(chance)));

        const double interval = std::max(positive("frequency", 1), 1e-6);
        wave_ = std::ceil(positive("particlesPerWave", 1));
        // Pixi counts its time down by subtraction, and its rounding decides whether a last wave is born.
        double left = top_["emitterLifetime"].number();
        effect.loop = left <= 0;
        double waves = std::max(std::floor(left / interval) - 1e5, 0.0);
        for (left -= (waves + 1) * interval; left > 0; left -= interval) ++waves;
        if (!effect.loop && waves == 0)
            import_.note("/emitterLifetime", "it ends before the first wave, so nothing is born");

        const bool in_waves = wave_ > 1 && interval >= 1e-3;
        if (in_waves) e_.emission.bursts = {{0, static_cast<Integer>(wave_), 0, interval}};
        if (!in_waves) e_.emission.rate = Track::single(Value::number(wave_ / interval));
        if (effect.loop && in_waves) effect.duration = interval * std::ceil(effect.duration / interval);
        if (!effect.loop) effect.duration = std::max((waves - (in_waves || wave_ == 1 ? 0.5 : 0)) * interval, 1e-3);
        if (!effect.loop && waves == 0) e_.emission = {};
    }

    void read_chain(const PixiNode& data) {
        constexpr std::size_t most_segments = 100;
        std::vector<std::pair<glm::dvec2, glm::dvec2>> segments;
        const std::vector<PixiNode> items = data.items();
        for (const PixiNode& chain : !items.empty() && items[0].json().is_array() ? items : std::vector{data}) {
            const std::vector<PixiNode> points = chain.items();
            for (std::size_t i = 1; i < points.size(); ++i) {
                if (points[i - 1].place() != points[i].place())
                    segments.emplace_back(points[i - 1].place(), points[i].place());
            }
        }
        if (segments.size() > most_segments)
            import_.note(data.pointer(), fmt::format("only the first {} segments are kept", most_segments));
        segments.resize(std::min(segments.size(), most_segments));

        std::string code;
        double total = 0;
        for (const auto& [from, to] : segments) {
            const std::string place = fmt::format("mix({}, {}, (along - {}) / {})", point_code(from), point_code(to),
                                                  code_of(total), code_of(glm::distance(from, to)));
            code += total == 0 ? "\nplace = " + place
                               : fmt::format("\nplace = along < {} ? place : {}", code_of(total), place);
            total += glm::distance(from, to);
        }
        if (total > 0)
            add_code(e_.initializers, fmt::format("along = {}{}\nposition.xy += place", draw_code(0, total), code));
    }

    void read_shape() {
        if (const auto burst = take("spawnBurst")) {
            const double spacing = (*burst)["spacing"].number();
            add_code(e_.initializers, "outward = " + (spacing == 0 ? draw_code(0, 360)
                                                                   : fmt::format("{} - id % {} * {}",
                                                                                 code_of(-(*burst)["start"].number()),
                                                                                 code_of(wave_), code_of(spacing))));
            if (const double distance = (*burst)["distance"].number(); distance != 0)
                add_code(e_.initializers,
                         fmt::format("position.xy += {} * {}", code_of(distance * pixel), toward("outward")));
            aims_outward_ = true;
        }
        const auto shape = take("spawnShape");
        if (!shape) return;
        const std::string type = (*shape)["type"].text();
        const PixiNode data = (*shape)["data"];
        e_.position += glm::dvec3(data.place(), 0);
        if (type == "rect") {
            const glm::dvec3 size(data["w"].number() * pixel, -data["h"].number() * pixel, 0);
            e_.position += size / 2.0;
            if (size != glm::dvec3(0)) e_.shape = BoxShape{glm::abs(size)};
        } else if (type == "torus" || type == "circle") {
            const char* angle = data["affectRotation"].flag() ? "outward" : "around";
            aims_outward_ |= data["affectRotation"].flag();
            add_code(e_.initializers,
                     fmt::format("{} = random(0, 360)\nposition.xy += {} * {}", angle,
                                 draw_code(data["innerRadius"].number() * pixel, data["radius"].number() * pixel),
                                 toward(angle)));
        } else if (type == "polygonalChain") {
            read_chain(data);
        } else {
            import_.note(shape->pointer(), fmt::format("the shape \"{}\" is left out", type.substr(0, 60)));
        }
    }

    /// The range of the sprite's turn at birth, in Mote's degrees.
    glm::dvec2 read_rotation() {
        glm::dvec2 start(0);
        if (const auto fixed = take("rotationStatic"))
            start -= glm::dvec2((*fixed)["min"].number(), (*fixed)["max"].number());
        const auto rotation = take("rotation");
        if (!rotation) return start;
        const glm::dvec2 spin(-(*rotation)["minSpeed"].number(), -(*rotation)["maxSpeed"].number());
        const glm::dvec2 last = spin - (*rotation)["accel"].number() * e_.life.middle().x;
        e_.spin = track_through({{0, between(spin.x, spin.y)}, {1, between(last.x, last.y)}});
        if (last != spin && e_.life.form != Value::Form::Constant)
            import_.note(rotation->pointer(), "spin gains over each life what it would over the mean life");
        return start - glm::dvec2((*rotation)["minStart"].number(), (*rotation)["maxStart"].number());
    }

    /// Code for a speed list, in `unit`s a second.
    std::string speed_code(const PixiNode& config, double unit) {
        std::vector<glm::dvec2> points;
        const std::vector<TrackKey> list = keys(config["speed"]);
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (i > 0 && list[i - 1].ease == Ease::Step) points.emplace_back(list[i].t, points.back().y);
            points.emplace_back(list[i].t, list[i].value.min.x * unit);
        }
        const double least = config["minMult"].number(1);
        if (least != 1) add_code(e_.initializers, "pace = " + draw_code(least, 1));
        return curve_code(points, "t") + (least != 1 ? " * pace" : "");
    }

    void follow_path(const PixiNode& config) {
        const std::optional<std::string> formula =
            pixi_formula(config["path"].given() ? config["path"].text() : "x", "pixels");
        if (!formula) import_.note(config.pointer(), "the path's formula cannot be read, so particles fly straight");
        add_code(e_.initializers, "start = position.xy");
        add_code(e_.updaters, fmt::format("pixels += {} * dt", speed_code(config, 1)));
        add_code(e_.updaters,
                 fmt::format("position.xy = start + (course * pixels + vec2(course.y, -course.x) * ({})) / 100",
                             formula.value_or("0")));
    }

    void read_motion() {
        const glm::dvec2 turn = read_rotation();
        const auto path = take("movePath");
        const auto listed = take("moveSpeed");
        const auto accelerated = take("moveAcceleration");
        const auto upright = take("noRotation");
        glm::dvec2 speed(0);
        bool steers = false;
        if (const auto fixed = take("moveSpeedStatic")) speed = {(*fixed)["min"].number(), (*fixed)["max"].number()};
        if (accelerated) speed = {(*accelerated)["minStart"].number(), (*accelerated)["maxStart"].number()};
        if (listed) {
            const Track track = track_through(keys((*listed)["speed"]));
            speed = track.at(0).x * glm::dvec2((*listed)["minMult"].number(1), 1);
            steers = track.keys.size() > 1 && track.at(0).x != 0;  // Pixi keeps a direction only as a velocity.
            if (track.keys.size() > 1 && !steers)
                import_.note(listed->pointer(), "a speed that starts at 0 never moves in Pixi, and so does not here");
            if (steers && std::ranges::any_of(track.keys, [](const TrackKey& key) { return key.value.min.x < 0; }))
                import_.note(listed->pointer(), "a negative speed goes backward, where in Pixi it trembles in place");
        }
        speed *= pixel;

        if (aims_outward_ || path || steers || std::min(speed.x, speed.y) < 0) {
            add_code(e_.initializers,
                     fmt::format("heading = {}", !aims_outward_          ? draw_code(turn.x, turn.y)
                                                 : turn == glm::dvec2(0) ? "outward"
                                                                         : "outward + " + draw_code(turn.x, turn.y)));
            if (!upright) add_code(e_.initializers, "angle = heading");
            add_code(e_.initializers, path || steers ? "course = " + toward("heading")
                                                     : fmt::format("velocity.xy = {} * {}", draw_code(speed.x, speed.y),
                                                                   toward("heading")));
            if (path) follow_path(*path);
            if (!path && listed && steers) add_steering(e_, "course * " + speed_code(*listed, pixel));
        } else if (speed != glm::dvec2(0)) {
            e_.speed = between(speed.x, speed.y);
            e_.launch = fan(turn.x, turn.y);
            if (!upright && turn.x != turn.y) add_code(e_.initializers, face_motion);
        }
        const glm::dvec2 angle = upright ? glm::dvec2(-(*upright)["rotation"].number()) : turn;
        e_.angle = Track::single(between(angle.x, angle.y));

        if (!accelerated) return;
        e_.acceleration = Value::vector({(*accelerated)["accel"].place(), 0});
        if (const double limit = (*accelerated)["maxSpeed"].number(); limit > 0)
            e_.updaters.emplace_back(SpeedLimit{Track::single(Value::number(limit * pixel))});
        if ((*accelerated)["rotate"].flag()) add_code(e_.updaters, face_motion);
    }

    void read_colors() {
        const auto held = [](std::vector<TrackKey> list) {
            for (TrackKey& key : list) key.value.min = key.value.max = glm::clamp(key.value.min, 0.0, 1.0);
            return track_through(std::move(list));
        };
        if (const auto color = take("color")) e_.color = held(keys((*color)["color"], true));
        if (const auto color = take("colorStatic")) e_.color = Track::single(Value::color((*color)["color"].color()));
        if (const auto alpha = take("alpha")) e_.alpha = held(keys((*alpha)["alpha"]));
        if (const auto alpha = take("alphaStatic")) e_.alpha = held({{0, Value::number((*alpha)["alpha"].number(1))}});

        const auto blend = take("blendMode");
        const std::string mode = blend ? lower_case((*blend)["blendMode"].text()) : "";
        e_.render.blend = mode == "add" || mode == "add_npm"         ? Blend::Additive
                          : mode == "multiply"                       ? Blend::Multiply
                          : mode == "screen" || mode == "screen_npm" ? Blend::Screen
                                                                     : Blend::Alpha;
        if (blend && e_.render.blend == Blend::Alpha && !mode.empty() && !mode.starts_with("normal"))
            import_.note(blend->pointer(), fmt::format("the blend mode \"{}\" plays as normal", mode.substr(0, 60)));
    }

    static std::vector<std::string> image_names(const PixiNode& list) {
        std::vector<std::string> names;
        for (const PixiNode& item : list.items())
            names.insert(names.end(), static_cast<std::size_t>(std::clamp(item["count"].number(1), 1.0, 256.0)),
                         item.json().is_string() ? item.text() : item["texture"].text());
        return names;
    }

    std::optional<glm::dvec2> read_animations(const std::vector<PixiNode>& animations) {
        std::vector<std::string> names;
        const std::size_t length = image_names(animations[0]["textures"]).size();
        for (const PixiNode& animation : animations) {
            const std::vector<std::string> own = image_names(animation["textures"]);
            const bool alike =
                own.size() == length && animation["framerate"].json() == animations[0]["framerate"].json();
            if (alike) names.insert(names.end(), own.begin(), own.end());
            if (!alike)
                import_.note(animation.pointer(), "an animation of another length or rate than the first is left out");
        }
        const PixiNode framerate = animations[0]["framerate"];
        const double rate = framerate.text() == "matchLife" ? -1 : framerate.number();
        e_.animation.mode = rate >= 0 && animations[0]["loop"].flag() ? AnimationMode::Loop : AnimationMode::Once;
        if (rate >= 0) e_.animation.fps = rate > 0 ? rate : 60;
        const auto size = import_.use_images(animations[0].pointer(), names, {},
                                             names.size() > length ? static_cast<int>(length) : 0);
        e_.animation.random_row = names.size() > length && e_.texture.rows > 1;
        return size;
    }

    std::optional<glm::dvec2> read_images() {
        if (const auto single = take("animatedSingle")) return read_animations({(*single)["anim"]});
        if (const auto several = take("animatedRandom"); several && !(*several)["anims"].items().empty())
            return read_animations((*several)["anims"].items());
        if (const auto single = take("textureSingle"))
            return import_.use_images(single->pointer(), {(*single)["texture"].text()});
        const auto ordered = take("textureOrdered");
        const auto list = ordered ? ordered : take("textureRandom");
        const std::vector<std::string> names = list ? image_names((*list)["textures"]) : std::vector<std::string>();
        if (names.size() > 1) e_.animation.mode = AnimationMode::Random;
        if (names.size() > 1 && ordered)
            import_.note(ordered->pointer(), "the images are picked at random, not in turn");
        const auto size = import_.use_images(list ? list->pointer() : "texture", names);
        import_.result.wants_texture = names.empty() && !size;
        return size;
    }

    void read_size(const std::optional<glm::dvec2>& image) {
        constexpr double stand_in_pixels = 50;
        const double width = (image ? image->x : stand_in_pixels) * pixel;
        const auto size = [width](double a, double b) {
            return between(std::abs(a) * width, std::abs(b) * width, Quantity::Size);
        };
        e_.size = Track::single(size(1, 1));
        if (const auto fixed = take("scaleStatic"))
            e_.size = Track::single(size((*fixed)["min"].number(1), (*fixed)["max"].number(1)));
        if (const auto scale = take("scale")) {
            std::vector<TrackKey> list = keys((*scale)["scale"]);
            for (TrackKey& key : list)
                key.value = size(key.value.min.x * (*scale)["minMult"].number(1), key.value.min.x);
            e_.size = track_through(std::move(list));
        }
        const auto& made = import_.result.new_files;
        e_.size_mode = !made.empty() && !std::get<Atlas>(made.back()).plain ? SizeMode::Pixels : SizeMode::Aspect;
    }

    PixiNode top_;
    Import& import_;
    Emitter& e_;
    Json upgraded_;
    std::map<std::string, PixiNode> behaviors_;
    double wave_ = 1;
    bool aims_outward_ = false;
};

}  // namespace

void import_pixi(const Json& json, Import& import) {
    const PixiImporter does_it(json, import);
}

}  // namespace mote
