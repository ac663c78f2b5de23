#include "editor/panels/panels.h"

namespace mote {

void draw_transport(Playhead& playhead, Commands& commands) {
    for (const auto& [glyph, name] : {std::pair(icon::restart, "Restart"),
                                      {icon::back, "Step back"},
                                      {playhead.playing ? icon::pause : icon::play, "Play or pause"},
                                      {icon::forward, "Step forward"}}) {
        if (icon_button(glyph, name, glyph == icon::play)) commands.run(name);
        ImGui::SameLine(0, px(1));
    }
    ImGui::SameLine(0, px(8));
    if (double time = snapped(playhead.time, playhead.playing ? 0.01 : 1e-4);
        number_field(time, {{0, 3600}, 0.005, "s"}, px(84), "time field")) {
        playhead.time = time;
        playhead.playing = false;
    }
    tooltip("The time shown. Drag it, or click to type.");
    ImGui::SameLine();
    number_field(playhead.speed, {{0.01, 8}, 0.01, "×"}, px(60), "speed field");
    tooltip("Playback speed");
    probe_value("time", playhead.time);
    probe_value("playing", playhead.playing ? 1 : 0);
}

}  // namespace mote
