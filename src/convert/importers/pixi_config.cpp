#include "convert/importers/pixi_config.h"
#include <fmt/core.h>

#include <charconv>
#include <numbers>

#include "asset/asset_cache.h"
#include "graph/expression/tokens.h"
#include "sim/plan.h"

namespace mote {
namespace {

double pixi_eased(const PixiNode& ease, double t) {
    const std::vector<PixiNode> spans = ease.items();
    if (spans.empty()) return t;
    const auto count = static_cast<double>(spans.size());
    const double index = std::clamp(std::floor(t * count), 0.0, count - 1);
    const PixiNode& span = spans[static_cast<std::size_t>(index)];
    const double u = t * count - index;
    return glm::mix(glm::mix(span["s"].number(), span["cp"].number(), u),
                    glm::mix(span["cp"].number(), span["e"].number(), u), u);
}

/// An old {start, end} or list as a list, and the multiplier that goes with it.
Json old_list(const PixiNode& old, const char* key, const char* multiplier = "") {
    const PixiNode value = old[key];
    const bool two_ends = value["start"].given();
    const auto end = [&](double time, const PixiNode& given) { return Json{{"time", time}, {"value", given.json()}}; };
    const Json list =
        two_ends ? Json{{"list",
                         Json::array({end(0, value["start"]), end(1, value[value["end"].given() ? "end" : "start"])})}}
                 : value.json();
    return {{key, list}, {"minMult", (two_ends ? value : old)[multiplier].number(1)}};
}

void add_old_motion(const PixiNode& old, const std::function<void(const char*, Json, const char*)>& add) {
    Json speed = old_list(old, "speed", "minimumSpeedMultiplier");
    if (old["acceleration"].place() != glm::dvec2(0)) {
        const double start = pixi_keys(PixiNode(speed, "")["speed"], old[""], false)[0].value.min.x;
        add("moveAcceleration",
            {{"accel", old["acceleration"].json()},
             {"minStart", start * speed["minMult"].get<double>()},
             {"maxStart", start},
             {"rotate", !old["noRotation"].flag()},
             {"maxSpeed", old["maxSpeed"].json()}},
            "acceleration");
    } else if (old["extraData"]["path"].given()) {
        speed["path"] = old["extraData"]["path"].json();
        add("movePath", speed, "extraData");
    } else if (old["speed"].given()) {
        add("moveSpeed", speed, "speed");
    }
}

}  // namespace

PixiNode PixiNode::operator[](std::string_view key) const {
    static const Json nothing;
    return {json_->is_object() && json_->contains(key) ? json_->at(key) : nothing, pointer_ + pointer_step(key)};
}

std::vector<PixiNode> PixiNode::items() const {
    std::vector<PixiNode> all;
    if (json_->size() > longest_list)
        throw ImportError(
            Diagnostic{Severity::Error, pointer_, fmt::format("more than the limit of {} items", longest_list)});
    for (std::size_t i = 0; json_->is_array() && i < json_->size(); ++i)
        all.emplace_back((*json_)[i], fmt::format("{}/{}", pointer_, i));
    return all;
}

double PixiNode::number(double otherwise) const {
    if (!given() || (json_->is_string() && text().empty())) return otherwise;
    return json_->is_boolean() ? (json_->get<bool>() ? 1 : 0)
                               : number_in(json_->is_string() ? text() : json_->dump(), pointer_);
}

glm::dvec4 PixiNode::color() const {
    std::string digits = text();
    digits.erase(0, digits.starts_with('#') ? 1 : digits.starts_with("0x") ? 2 : 0);
    auto rgb = static_cast<std::uint32_t>(json_->is_string() ? 0 : std::abs(number(0xffffff)));
    const char* end = digits.data() + digits.size();
    if (json_->is_string() &&
        ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, rgb, 16).ptr != end))
        throw ImportError(
            Diagnostic{Severity::Error, pointer_, "expected a colour such as #ff8000, found " + describe_json(*json_)});
    return glm::dvec4(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255) / 255.0;
}

Json pixi_behaviors_of(const PixiNode& old) {
    Json list = Json::array();
    const auto add = [&](const char* type, Json config, const char* from) {
        list.push_back({{"type", type}, {"config", std::move(config)}, {"from", pointer_step(from)}});
    };
    if (old["alpha"].given()) add("alpha", old_list(old, "alpha"), "alpha");
    if (old["scale"].given()) add("scale", old_list(old, "scale", "minimumScaleMultiplier"), "scale");
    if (old["color"].given()) add("color", old_list(old, "color"), "color");
    add_old_motion(old, add);
    add("rotation",
        {{"accel", old["rotationAcceleration"].number()},
         {"minSpeed", old["rotationSpeed"]["min"].number()},
         {"maxSpeed", old["rotationSpeed"]["max"].number()},
         {"minStart", old["startRotation"]["min"].number()},
         {"maxStart", old["startRotation"]["max"].number()}},
        "startRotation");
    if (old["noRotation"].flag()) add("noRotation", {}, "noRotation");
    if (old["blendMode"].given()) add("blendMode", {{"blendMode", old["blendMode"].json()}}, "blendMode");

    const std::string spawn = old["spawnType"].text();
    const PixiNode circle = old["spawnCircle"];
    if (spawn == "burst")
        add("spawnBurst", {{"start", old["angleStart"].number()}, {"spacing", old["particleSpacing"].number()}},
            "spawnType");
    if (spawn == "rect" || spawn == "polygonalChain")
        add("spawnShape", {{"type", spawn}, {"data", old[spawn == "rect" ? "spawnRect" : "spawnPolygon"].json()}},
            "spawnType");
    if (spawn == "ring" || spawn == "circle") {
        add("spawnShape",
            {{"type", "torus"},
             {"data",
              {{"x", circle["x"].number()},
               {"y", circle["y"].number()},
               {"radius", circle["r"].number()},
               {"innerRadius", spawn == "ring" ? circle["minR"].number() : 0},
               {"affectRotation", spawn == "ring"}}}},
            "spawnCircle");
    }
    return list;
}

std::vector<TrackKey> pixi_keys(const PixiNode& list, const PixiNode& emitter_ease, bool colors) {
    const auto value_of = [colors](const PixiNode& node) {
        return colors ? Value::color(node.color()) : Value::number(node.number());
    };
    Track track{Track::Form::Keys, {}};
    for (const PixiNode& item : list["list"].items())
        track.keys.push_back({std::clamp(item["time"].number(), track.keys.empty() ? 0 : track.keys.back().t, 1.0),
                              value_of(item["value"])});
    if (track.keys.empty())
        track.keys = {{0, value_of(list["start"])}, {1, value_of(list[list["end"].given() ? "end" : "start"])}};

    if (track.keys.size() > 1 && track.keys[1].t == 1) {  // Pixi takes this for a straight line, whatever else is said.
        track.keys = {{0, track.keys[0].value}, track.keys[1]};
    } else if (list["isStepped"].flag()) {
        for (TrackKey& key : track.keys) key.ease = Ease::Step;
    }
    if (emitter_ease.items().empty() && list["ease"].items().empty()) return track.keys;

    std::vector<TrackKey> keys;
    for (int i = 0, count = track.keys.size() > 2 ? 48 : 12; i <= count; ++i) {
        const double t = 1.0 * i / count;
        keys.push_back(
            {t, Value::constant(track.quantity(), track.at(pixi_eased(list["ease"], pixi_eased(emitter_ease, t))))});
    }
    return keys;
}

std::optional<std::string> pixi_formula(std::string_view formula, std::string_view x) try {
    using namespace std::numbers;
    const std::map<std::string_view, double> constants = {
        {"E", e},           {"LN2", ln2}, {"LN10", ln10},         {"LOG2E", log2e},
        {"LOG10E", log10e}, {"PI", pi},   {"SQRT1_2", sqrt2 / 2}, {"SQRT2", sqrt2}};
    const std::vector<Token> tokens = tokenize(formula);
    std::string code;
    for (std::size_t i = 0; tokens[i].kind != Token::Kind::End; ++i) {
        const std::string_view text = tokens[i].text;
        const bool is_function = tokens[i].kind == Token::Kind::Name && tokens[i + 1].text == "(";
        if (text == "Math" || text == ".") continue;
        if (text != "x" && !constants.contains(text) && !is_function && tokens[i].kind != Token::Kind::Number &&
            std::string_view("+-*/(),").find(text) == std::string_view::npos)
            return std::nullopt;
        code += text == "x"                ? std::string(x)
                : constants.contains(text) ? code_of(constants.at(text))
                                           : std::string(text);
    }

    const Effect trial{
        .emitters = {{.name = "path", .updaters = {Expression{fmt::format("{} = 1\nposition.y = ({})", x, code)}}}}};
    Diagnostics problems;
    compile_plan(std::make_shared<const Effect>(trial), AssetCache().load(trial, "", problems), problems);
    return problems.has_errors() ? std::nullopt : std::optional(code);
} catch (const ExpressionError&) {
    return std::nullopt;
}

}  // namespace mote
