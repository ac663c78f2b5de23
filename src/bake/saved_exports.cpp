#include "bake/saved_exports.h"

#include "asset/preset_file.h"
#include "effect/json_reader.h"
#include "platform/system.h"

namespace mote {
namespace {

/// One list of keys serves both ways: with a reader it reads each value, and with none it writes it.
class Keys {
public:
    Keys(std::optional<JsonReader> in, Path folder) : in_(std::move(in)), folder_(std::move(folder)) {}

    void flag(const char* key, bool& value) { has(key) ? assign(value, in_->at(key).boolean()) : put(key, value); }
    void text(const char* key, std::string& value) { has(key) ? assign(value, in_->at(key).text()) : put(key, value); }
    void number(const char* key, int& value, Range range) {
        has(key) ? assign(value, in_->at(key).integer(range)) : put(key, value);
    }
    void number(const char* key, double& value, Range range) {
        has(key) ? assign(value, in_->at(key).number(range)) : put(key, value);
    }
    void number(const char* key, std::optional<double>& value, Range range) {
        if (has(key) || value) number(key, value ? *value : value.emplace(), range);
    }
    template <class Vector>
    void vector(const char* key, Vector& value, Range range) {
        if (has(key)) return assign(value, in_->at(key).constant(static_cast<Quantity>(Vector::length()), range));
        for (int i = 0; i < Vector::length(); ++i) out[key].push_back(value[i]);
    }
    template <class Enum>
    void name(const char* key, Enum& value, std::span<const std::string_view> names) {
        has(key) ? assign(value, in_->at(key).name_among(names)) : put(key, names[static_cast<std::size_t>(value)]);
    }
    void path(const char* key, Path& value) {
        std::string relative = value.empty() ? "" : path_in_preset(value, folder_);
        text(key, relative);
        if (!relative.empty()) value = (folder_ / path_from(relative)).lexically_normal();
    }
    [[nodiscard]] bool has(const char* key) const { return in_ && in_->has(key); }

    Json out = Json::object();

private:
    void put(const char* key, const Json& value) { out[key] = value; }

    std::optional<JsonReader> in_;
    Path folder_;
};

void visit_destination(Keys& keys, Destination& destination) {
    keys.path("output", destination.path);
    keys.text("variant", destination.variant);
    keys.flag("all_variants", destination.all_variants);
}

void visit_keys(Keys& keys, SavedExports::Engine& engine) {
    visit_destination(keys, engine);
    keys.name("to", engine.style.target, export_target_names);
    keys.flag("2d", engine.style.flat);
}

void visit_keys(Keys& keys, SavedExports::Bake& bake) {
    BakeSettings& settings = bake.settings;
    Framing& framing = settings.framing;
    visit_destination(keys, bake);
    keys.number("frames", settings.frames, {1, most_baked_frames});
    keys.number("fps", settings.fps, baked_frame_rates);
    keys.number("start", settings.start, any_time);
    keys.flag("loop", settings.loop);
    keys.vector("size", framing.size, {1, largest_picture_side});
    keys.vector("background", framing.background, zero_to_one);
    keys.name("view", framing.view, viewpoint_names);
    keys.number("extent", framing.extent, {1e-6, largest_number});
    if (keys.has("center") || framing.center)
        keys.vector("center", framing.center ? *framing.center : framing.center.emplace(0), {});
    keys.name("pass", settings.pass, bake_pass_names);
    keys.number("supersample", settings.supersample, supersamples);
    keys.number("motion_blur", settings.motion_blur, blur_samples);
    keys.number("shutter", settings.shutter, zero_to_one);
    keys.flag("pixel_art", settings.pixel_art);
    keys.number("shades", settings.shades, {0, pixel_art_shades.max});
    keys.path("palette", settings.palette);
    keys.flag("premultiplied", settings.premultiplied);
    keys.flag("packed", settings.layout.packed);
    keys.number("columns", settings.layout.columns, {0, most_baked_frames});
    keys.number("padding", settings.layout.padding, sheet_paddings);
    keys.flag("power_of_two", settings.layout.power_of_two);
}

}  // namespace

Path saved_exports_file(const Path& preset) {
    return preset.parent_path() / path_from(preset_stem(preset) + ".mote-export.json");
}

Result<SavedExports> read_saved_exports(const Path& preset) {
    const Path file = saved_exports_file(preset);
    SavedExports saved;
    if (!file_id(file)) return saved;
    const Result<std::string> text = read_file(file, 1U << 20);
    if (!text) return failure(text_of(file) + ": " + text.error());
    const auto json = parse_json(*text);
    if (!json) return failure(describe(text_of(file), json.error()));

    Diagnostics diagnostics;
    const JsonReader in(*json, "", diagnostics);
    const bool is_own = in.is_object() && in.has("preset") && in.at("preset").text() == text_of(preset.filename());
    const auto read = [&](const char* key, auto& part) {
        if (!in.has(key) || !in.at(key).is_object()) return;
        Keys keys(in.at(key), real_path(preset).parent_path());
        visit_keys(keys, part.emplace(typename std::decay_t<decltype(part)>::value_type{}));
        if (!is_own) part->path.clear();
    };
    read("bake", saved.bake);
    read("export", saved.engine);
    saved.baked_last = !saved.engine || (saved.bake && in.has("last") && in.at("last").text() == "bake");
    if (const Diagnostic* error = diagnostics.first_error()) return failure(describe(text_of(file), *error));
    return saved;
}

Result<void> write_saved_exports(SavedExports saved, const Path& preset) {
    Json json = {{"preset", text_of(preset.filename())}, {"last", saved.baked_last ? "bake" : "export"}};
    const auto write = [&](const char* key, auto& part) {
        if (!part) return;
        Keys keys(std::nullopt, real_path(preset).parent_path());
        visit_keys(keys, *part);
        json[key] = keys.out;
    };
    write("bake", saved.bake);
    write("export", saved.engine);
    const Path file = saved_exports_file(preset);
    return write_file(file, format_json(json)).map_error([&](const auto& cause) {
        return text_of(file) + ": " + cause;
    });
}

}  // namespace mote
