#pragma once

#include "convert/export.h"
#include "effect/fields.h"

namespace mote {

struct Place {
    std::string path{};
    UnknownKeys unknown{};
    bool operator==(const Place&) const = default;
};

enum class Background { Color, Checkerboard, Image };

/// The light in which an effect is previewed: its own, or a game's at some hour.
enum class Hour { Preset, Day, Dusk, Night };

/// What the editor remembers from one run to the next. Lengths are in pixels at a scale of 1.
struct Settings {
    double scale = 0;  ///< 0 follows the display.
    glm::dvec2 window{1440, 900};
    double list_width = 220;
    double inspector_width = 380;
    double short_panel = 212;
    double tall_panel = 350;
    bool grid = true;
    bool colliders = true;
    bool gizmos = true;
    bool paths = false;
    bool figure = false;
    bool snap = false;
    bool forward_plus = false;                   ///< Effects are shown as Godot's default renderer blends them.
    ExportTarget target = ExportTarget::Bundle;  ///< The inspector marks what it cannot express.
    Hour hour = Hour::Preset;
    Background background = Background::Color;
    glm::dvec3 background_color{0.086, 0.09, 0.106};
    std::string project{};
    std::string reference_image{};
    std::string reference_mesh{};
    std::vector<Place> recent{};
    std::vector<Place> bookmarks{};
    UnknownKeys unknown{};

    void note_recent(const Path& path);

    bool operator==(const Settings&) const = default;
};

Fields fields(Place& place);
Fields fields(Settings& settings);

/// Whatever is missing or wrong keeps its default.
Settings load_settings(const Path& file);
Result<void> save_settings(Settings settings, const Path& file);

}  // namespace mote
