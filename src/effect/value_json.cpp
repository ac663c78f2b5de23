#include "effect/value_json.h"

#include <fmt/core.h>

namespace mote {
namespace {

constexpr std::array<std::string_view, 8> value_keys = {"min",     "max",          "below",  "above",
                                                        "palette", "distribution", "linked", "seed"};
constexpr std::array<std::string_view, 4> start_end_keys = {"start", "end", "ease", "linked"};
constexpr std::array<std::string_view, 2> keyed_keys = {"keys", "linked"};
constexpr std::array<std::string_view, 4> key_keys = {"t", "value", "ease", "handles"};

void read_range(const JsonReader& in, Range range, Value& value) {
    value.form = Value::Form::Range;
    // A missing bound equals the other.
    const auto min = in.at(in.has("min") ? "min" : "max").constant(value.quantity, range);
    const auto max = in.has("min") && in.has("max") ? in.at("max").constant(value.quantity, range) : min;
    if (!min || !max) return;
    value.min = *min;
    value.max = *max;
    if (in.has("below")) assign(value.below, in.at("below").constant(value.quantity, non_negative));
    if (in.has("above")) assign(value.above, in.at("above").constant(value.quantity, non_negative));
    // Between two squares every sample is a square.
    value.linked = value.quantity == Quantity::Size && in.has("min") && in.has("max") &&
                   in.at("min").json().is_number() && in.at("max").json().is_number();
    // A colour range is a pair of colours, and neither need be the darker in every channel.
    for (int i = 0; i < components(value.quantity) && value.quantity != Quantity::Color; ++i) {
        if (value.min[i] <= value.max[i]) continue;
        in.fail(fmt::format("min ({}) is above max ({})", value.min[i], value.max[i]));
        return;
    }
}

void read_palette(const JsonReader& in, Range range, Value& value) {
    if (!in.is_list(1)) return;
    value.form = Value::Form::Palette;
    value.palette.assign(in.json().size(), glm::dvec4(0));
    for (std::size_t i = 0; i < value.palette.size(); ++i) {
        assign(value.palette[i], in.at(i).constant(value.quantity, range));
    }
}

void read_binding(const JsonReader& in, Range range, Value& value) {
    constexpr std::array<std::string_view, 2> keys = {"parameter", "times"};
    assign(value.parameter, in.at("parameter").text());
    value.min = all_ones(value.quantity);
    if (in.has("times")) assign(value.min, in.at("times").constant(value.quantity, range));
    value.max = value.min;
    value.unknown = in.unknown_keys(keys);
}

void read_keys(const JsonReader& in, const Field& field, Track& track) {
    if (!in.is_list(1)) return;
    track.form = Track::Form::Keys;
    track.keys.resize(in.json().size(), track.keys.front());
    for (std::size_t i = 0; i < track.keys.size(); ++i) {
        const JsonReader item = in.at(i);
        TrackKey& key = track.keys[i];
        if (!item.is_object()) continue;
        if (item.has("t")) assign(key.t, item.at("t").number(zero_to_one));
        if (item.has("value")) read_value(item.at("value"), field, key.value);
        if (item.has("ease")) assign(key.ease, item.at("ease").name_among(ease_names));
        if (item.has("handles")) key.handles = item.at("handles").constant(Quantity::Size, any_handle);
        key.unknown = item.unknown_keys(key_keys);
        if (i > 0 && key.t < track.keys[i - 1].t) {
            item.fail(fmt::format("t ({}) is before the previous key's ({})", key.t, track.keys[i - 1].t));
        }
    }
}

}  // namespace

void read_value(const JsonReader& in, const Field& field, Value& value) {
    value = {.quantity = value.quantity};
    if (!in.json().is_object()) {
        assign(value.min, in.constant(value.quantity, field.range));
        value.max = value.min;
        return;
    }
    if (field.role == Role::Bindable && in.has("parameter")) return read_binding(in, field.range, value);
    value.unknown = in.unknown_keys(value_keys);
    const bool bounded = in.has("min") || in.has("max");
    if (bounded == in.has("palette")) {
        const bool over_life = in.has("start") || in.has("keys");
        in.fail(over_life ? "this is picked once for each particle, so it cannot change over life"
                          : R"(expected either "min" and "max", or "palette")");
        return;
    }
    if (field.role == Role::NotRandom) in.fail("this belongs to no one particle, so it cannot be random");
    if (bounded) {
        read_range(in, field.range, value);
    } else {
        read_palette(in.at("palette"), field.range, value);
    }
    if (in.has("distribution")) assign(value.distribution, in.at("distribution").text());
    if (in.has("linked")) assign(value.linked, in.at("linked").boolean());
    if (in.has("seed")) assign(value.seed, in.at("seed").integer(any_seed));
}

void read_track(const JsonReader& in, const Field& field, Track& track) {
    track = Track::single(track.keys.front().value);
    if (in.has("keys")) {
        read_keys(in.at("keys"), field, track);
        track.unknown = in.unknown_keys(keyed_keys);
    } else if (in.has("start") || in.has("end")) {
        track = Track::start_end(track.keys[0].value, track.keys[0].value);
        if (in.has("start")) read_value(in.at("start"), field, track.keys[0].value);
        if (in.has("end")) read_value(in.at("end"), field, track.keys[1].value);
        if (!in.has("end")) track.keys[1].value = track.keys[0].value;
        if (in.has("ease")) assign(track.keys[0].ease, in.at("ease").name_among(ease_names));
        track.unknown = in.unknown_keys(start_end_keys);
    } else {
        read_value(in, field, track.keys[0].value);
        return;
    }
    if (in.has("linked")) assign(track.linked, in.at("linked").boolean());
}

Json to_json(Quantity quantity, const glm::dvec4& constant) {
    if (quantity == Quantity::Number) return constant.x;
    Json list = Json::array();
    for (int i = 0; i < components(quantity); ++i) list.push_back(constant[i]);
    return list;
}

Json to_json(const Value& value) {
    const auto constant = [&](const glm::dvec4& v) {
        return value.quantity == Quantity::Size && v.x == v.y ? Json(v.x) : to_json(value.quantity, v);
    };
    if (!value.parameter.empty()) {
        Json bound = {{"parameter", value.parameter}};
        if (value.min != all_ones(value.quantity)) bound["times"] = constant(value.min);
        append_unknown(bound, value.unknown);
        return bound;
    }
    if (value.form == Value::Form::Constant) return constant(value.min);
    const bool squares = value.form == Value::Form::Range && value.quantity == Quantity::Size && value.linked &&
                         value.min.x == value.min.y && value.max.x == value.max.y;
    Json json;
    if (value.form == Value::Form::Range) {
        json["min"] = squares ? Json(value.min.x) : to_json(value.quantity, value.min);
        json["max"] = squares ? Json(value.max.x) : to_json(value.quantity, value.max);
        if (value.below != glm::dvec4(0)) json["below"] = constant(value.below);
        if (value.above != glm::dvec4(0)) json["above"] = constant(value.above);
    } else {
        for (const glm::dvec4& entry : value.palette) json["palette"].push_back(constant(entry));
    }
    if (value.distribution != distribution_names[0]) json["distribution"] = value.distribution;
    if (value.linked && !squares) json["linked"] = true;
    if (value.seed != 0) json["seed"] = value.seed;
    append_unknown(json, value.unknown);
    return json;
}

Json to_json(const Track& track) {
    const auto put_ease = [](Json& json, Ease ease) {
        if (ease != Ease::Linear) json["ease"] = ease_names[static_cast<std::size_t>(ease)];
    };
    if (track.form == Track::Form::Single) return to_json(track.keys[0].value);
    Json json;
    if (track.form == Track::Form::StartEnd) {
        json["start"] = to_json(track.keys[0].value);
        json["end"] = to_json(track.keys[1].value);
        put_ease(json, track.keys[0].ease);
    } else {
        for (const TrackKey& key : track.keys) {
            Json item = {{"t", key.t}, {"value", to_json(key.value)}};
            put_ease(item, key.ease);
            if (key.handles) item["handles"] = to_json(Quantity::Size, {*key.handles, 0, 0});
            append_unknown(item, key.unknown);
            json["keys"].push_back(item);
        }
    }
    if (track.linked) json["linked"] = true;
    append_unknown(json, track.unknown);
    return json;
}

void append_unknown(Json& object, const UnknownKeys& unknown) {
    for (const UnknownKey& entry : unknown) {
        if (!object.contains(entry.key)) object[entry.key] = json_of(entry.json);
    }
}

}  // namespace mote
