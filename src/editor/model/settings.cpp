#include "editor/model/settings.h"

#include "effect/record_json.h"
#include "platform/system.h"

namespace mote {

Fields fields(Place& place) {
    return {{"path", &place.path}};
}

Fields fields(Settings& s) {
    static constexpr std::array<std::string_view, 3> background_names = {"color", "checkerboard", "image"};
    static constexpr std::array<std::string_view, 4> hour_names = {"preset", "day", "dusk", "night"};
    constexpr Range any_length{80, 16384};
    return {{.key = "scale", .value = &s.scale, .range = {0, 4}},
            {.key = "window", .value = &s.window, .range = any_length},
            {.key = "list_width", .value = &s.list_width, .range = any_length},
            {.key = "inspector_width", .value = &s.inspector_width, .range = any_length},
            {.key = "short_panel", .value = &s.short_panel, .range = any_length},
            {.key = "tall_panel", .value = &s.tall_panel, .range = any_length},
            {"grid", &s.grid},
            {"colliders", &s.colliders},
            {"gizmos", &s.gizmos},
            {"paths", &s.paths},
            {"figure", &s.figure},
            {"snap", &s.snap},
            {"forward_plus", &s.forward_plus},
            {"target", choice(s.target, export_target_names)},
            {"hour", choice(s.hour, hour_names)},
            {"background", choice(s.background, background_names)},
            {"background_color", &s.background_color},
            {"project", &s.project},
            {"reference_image", &s.reference_image},
            {"reference_mesh", &s.reference_mesh},
            {"recent", list(s.recent)},
            {"bookmarks", list(s.bookmarks)}};
}

void Settings::note_recent(const Path& path) {
    constexpr std::size_t most_recent = 10;
    const Place place{text_of(path.lexically_normal())};
    std::erase(recent, place);
    recent.insert(recent.begin(), place);
    recent.resize(std::min(recent.size(), most_recent));
}

Settings load_settings(const Path& file) {
    Settings settings;
    Diagnostics ignored;
    if (const auto json = parse_json(read_file(file).value_or("")))
        read_record(JsonReader(*json, "", ignored), record(settings));
    return settings;
}

Result<void> save_settings(Settings settings, const Path& file) {
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
    return write_file(file, format_json(to_json(record(settings))));
}

}  // namespace mote
