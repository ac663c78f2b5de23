#include "editor/run_editor.h"

#include <imgui_internal.h>

#include "editor/commands.h"
#include "editor/layout.h"
#include "editor/model/library.h"
#include "editor/model/recovery.h"
#include "editor/model/view_memory.h"
#include "editor/ui/imgui_versions.h"
#include "editor/widgets/track_editor.h"
#include "sim/estimates.h"

namespace mote {
namespace {

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The main loop: input, then edits, then a frame of particles, then the interface.
class Editor {
public:
    Editor(Window& window, const Settings& settings, std::span<const Path> files)
        : window_(window), saved_settings_(settings), recovery_(state_folder() / "recovery") {
        bench_.settings = settings;
        for (Document& document : recovery_.take_abandoned())
            bench_.documents.add_tab(std::move(document)).recovered = true;
        for (const Path& file : files) {
            std::filesystem::is_directory(file) ? bench_.open_project(file) : bench_.documents.open(file);
        }
        if (!bench_.documents.tabs.empty()) return;
        bench_.documents.open_copy(library_presets().front());
        bench_.modes.bottom = BottomPanel::Library;
    }

    void run() {
        constexpr double chore_period = 0.4;
        // ImGui needs a few frames to settle after input, and a tooltip needs one after its delay.
        constexpr double settling = 0.6;
        constexpr int settling_frames = 10;
        double busy_until = 0;
        int last_busy_frame = 0;
        for (double last_frame = 0, last_chores = 0; !bench_.finished;) {
            const bool busy = bench_.studio.animating || bench_.tab().playhead.playing || seconds_now() < busy_until ||
                              ImGui::GetFrameCount() < last_busy_frame || bench_.playback.player.has_news();
            const double due = busy ? last_frame + 0.9 * window_.refresh_period() : last_chores + chore_period;
            if (window_.wait(due - seconds_now())) {
                busy_until = seconds_now() + settling;
                last_busy_frame = ImGui::GetFrameCount() + settling_frames;
            }
            const double now = seconds_now();
            if (now >= last_chores + chore_period) {
                last_chores = now;
                if (do_chores()) busy_until = now + settling;
            }
            const bool notice_ends =
                bench_.prompts.notice.until > 0 && ImGui::GetTime() + now - last_frame > bench_.prompts.notice.until;
            if (!notice_ends && !window_.has_input() && !(busy && now >= due)) continue;
            if (notice_ends) bench_.prompts.notice = {};
            frame(std::min(now - last_frame, 0.1));
            last_frame = now;
        }
        for (const auto& tab : bench_.documents.tabs) remember_view(*tab);
        bench_.documents.tabs.clear();
        do_chores();
    }

private:
    bool do_chores() {
        std::vector<const Document*> documents;
        for (const auto& tab : bench_.documents.tabs) {
            documents.push_back(&tab->document);
            if (!ImGui::IsAnyMouseDown()) remember_view(*tab);
        }
        const Result<void> kept = recovery_.keep(documents);
        if (!kept && !std::exchange(warned_of_recovery_, true))
            bench_.prompts.say("Unsaved work cannot be kept for recovery: " + kept.error(), true);
        if (bench_.settings != saved_settings_ && !ImGui::IsAnyMouseDown()) {
            saved_settings_ = bench_.settings;
            if (const Result<void> saved = save_settings(saved_settings_, settings_folder() / "settings.json"); !saved)
                bench_.prompts.say("Settings cannot be saved: " + saved.error(), true);
        }
        const bool stopped = bench_.playback.player.ran_out_of_memory();
        if (stopped) bench_.prompts.say("There is not enough memory to play this effect. Lower its emission.", true);
        const bool listed = bench_.studio.project.follow(path_from(bench_.settings.project));
        return bench_.documents.watch_files() || stopped || listed;
    }

    void commit() {
        for (const auto& tab : bench_.documents.tabs) {
            if (const Result<void> edited = tab->commit(); !edited)
                bench_.prompts.say("That cannot be done: " + edited.error(), true);
            if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) tab->document.end_gesture();
            tab->refresh(bench_.studio.assets, false);
        }
    }

    void act_on_input() {
        const Window::Input& input = window_.input();
        const bool in_dialog = bench_.prompts.is_asking() || bench_.modes.dialog != Dialog::None;
        bench_.commands.run_next();
        close_menus_on_escape();
        if (in_dialog) return;
        if (input.close) bench_.commands.run("Quit");
        for (const Path& path : input.dropped) bench_.documents.take_file(path);
        if (bench_.tab().abandoned) bench_.documents.close_tab();
        const Command* command = input.pressed ? find_command(*input.pressed) : nullptr;
        if (command == nullptr || (command->name == "Delete emitter" && is_editing_a_track())) return;
        if (!ImGui::IsAnyItemActive()) {
            ImGui::ClosePopupsOverWindow(nullptr, false);
            bench_.commands.run(command->name);
        } else if (ImGui::GetIO().WantTextInput && (command->menu == "File" || command->menu == "Help")) {
            ImGui::ClearActiveID();
            bench_.commands.run_later(command->name);
        }
    }

    void ask_for_particles(double seconds) {
        Tab& tab = bench_.tab();
        // A simulation slower than the clock plays slowly, and does not fall ever further behind.
        const Player::Frame& shown = bench_.playback.player.frame();
        if (!bench_.modes.varying && !bench_.modes.comparing && std::abs(shown.request.time - tab.playhead.time) < 0.1)
            tab.playhead.advance(*tab.plan, seconds);
        const double loop_end = tab.playhead.loop_start(tab.draft) + std::min(timeline_length(*tab.plan), 60.0);
        std::vector<bool> solo;
        if (const std::optional<PartRef> part = tab.soloed()) {
            solo.resize(tab.plan->all_emitters.size());
            for (const std::size_t emitter : tab.emitters_of(*part)) solo[emitter] = true;
        }
        const Player::Request request{tab.plan,
                                      tab.playhead.time,
                                      tab.playhead.playing ? 0 : loop_end,
                                      tab.circles ? 1.0 : 0,
                                      tab.dragged_to,
                                      -tab.camera.axes()[2],
                                      std::move(solo),
                                      tab.id};
        // It is only worth waiting for a simulation that keeps up.
        const Player::Frame& frame =
            bench_.playback.player.show(request, std::chrono::milliseconds(shown.milliseconds < 12 ? 12 : 0));
        for (std::size_t i = 0; frame.request.plan == tab.plan && i < tab.peaks.size(); ++i)
            tab.peaks[i] = std::max(tab.peaks[i], frame.alive[i]);
    }

    void frame(double seconds) {
        update_theme(bench_.settings.scale > 0 ? std::max(bench_.settings.scale, 0.5) : window_.display_scale());
        const double start = seconds_now();
        window_.begin_frame();
        bench_.studio.animating = false;
        act_on_input();
        commit();

        const double asked = seconds_now();
        ask_for_particles(seconds);
        const double waited = seconds_now() - asked;
        draw_panels(bench_);
        commit();
        probe_value("interface seconds", seconds_now() - start - waited - bench_.playback.painting_seconds);

        const Document& document = bench_.tab().document;
        window_.set_title(fmt::format("{}{} - Mote", document.title(), document.unsaved() ? "*" : ""));
        bench_.settings.window =
            glm::max(glm::round(glm::dvec2(vec(ImGui::GetIO().DisplaySize)) / window_.display_scale()), 400.0);
        probe_value("frame", ImGui::GetFrameCount());
        probe_value("history", static_cast<double>(document.current()));
        probe_value("idle", window_.has_input() || bench_.commands.has_pending() ? 0 : 1);
        window_.end_frame();
        bench_.playback.frame_seconds = seconds_now() - start;
        probe_value("frame seconds", bench_.playback.frame_seconds);
        finish_probe();
    }

    Window& window_;
    Workbench bench_;
    Settings saved_settings_;
    Recovery recovery_;
    bool warned_of_recovery_ = false;
};

}  // namespace

Result<void> run_editor(std::span<const Path> files) {
    const Settings settings = load_settings(settings_folder() / "settings.json");
    const auto window = Window::open(settings.window);
    if (!window) return failure(window.error());
    Editor(**window, settings, files).run();
    return {};
}

}  // namespace mote
