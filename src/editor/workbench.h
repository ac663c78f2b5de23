#pragma once

#include <deque>

#include "editor/model/player.h"
#include "editor/model/settings.h"
#include "editor/model/tab.h"
#include "editor/widgets/pictures.h"
#include "render/renderer.h"

namespace mote {

struct FileRequest {
    enum class Kind { Preset, Texture, Mesh, Output, Folder };

    std::string title;
    Kind kind = Kind::Preset;
    std::function<void(const Path&)> then;
    std::optional<std::string> save_as{};    ///< The name to suggest, if a file is to be written.
    std::string_view ending = ".mote.json";  ///< Added to a name that lacks its extension.
    Path folder{};                           ///< To start in, if not the present effect's.
};

/// Escape gives the last answer, and Enter the first.
struct Question {
    std::string title;
    std::string text;
    std::vector<std::pair<std::string, std::function<void()>>> answers{{"OK", {}}};
};

enum class BottomPanel { Timeline, Library, Atlas, Budget, History };
enum class Tool { Move, Turn, Carry };
enum class Dialog { None, Palette, Shortcuts, Rescale, Export };

inline constexpr std::array<std::string_view, 5> target_labels = {
    "Bundle: a preset and its files", "Pack: one file for a game", "Godot 3", "Godot 4", "cocos, Particle Designer"};

/// The open effects, and what the panels share.
class Workbench {
public:
    Workbench();

    [[nodiscard]] Tab& tab() { return *tabs[current]; }
    /// Null until the player has caught up with the present tab.
    [[nodiscard]] const Player::Frame* frame() const;

    /// It takes the place of a tab that has no file and was never edited.
    Tab& add_tab(Document document);
    void open_copy(Effect effect);
    /// A preset opens, and another tool's is imported. Anything else becomes the selected emitter's texture or mesh.
    void take_file(const Path& path);
    void open(const Path& path);
    void set_texture(const std::string& path);
    void ask_to_open();
    void ask_for_texture();
    /// `then` runs only if the file was written.
    void save(bool ask_where, const std::function<void()>& then = {});
    /// For exporting the present effect.
    [[nodiscard]] OutputRules output_rules(bool force);
    /// Asks about unsaved work first. `then` runs unless the artist cancels.
    void close_tab(const std::function<void()>& then = {});
    void quit();
    /// Lets the artist pick the file that the row at `pointer` names.
    void locate(const std::string& pointer);
    /// Follows changes that other programs make to presets and their files. Returns whether there were any.
    bool watch_files();

    /// What the chosen export target does instead of the row at `pointer`, or of any below it if `deep`. Or null.
    const Diagnostic* loss_at(std::string_view pointer, bool deep = false);

    void say(std::string words, bool is_problem = false);

    Settings settings;
    AssetCache assets;
    Renderer renderer;
    Context context;  ///< For small playings on the interface's thread.
    Pictures pictures;
    Player player;
    std::vector<std::unique_ptr<Tab>> tabs;
    std::size_t current = 0;

    std::optional<FileRequest> file_request;
    std::deque<Question> questions;
    std::deque<std::string_view> pending;  ///< Commands for the next frame.
    Dialog dialog = Dialog::None;
    BottomPanel bottom = BottomPanel::Timeline;
    Tool tool = Tool::Move;
    bool varying = false;
    bool overdraw = false;
    bool wants_grid_guess = false;
    bool wants_rename = false;
    bool wants_emitter_menu = false;
    bool wants_search = false;
    bool animating = false;  ///< Set in each frame by whatever needs the next.
    bool finished = false;
    double gpu_milliseconds = 0;
    double frame_seconds = 0, painting_seconds = 0;  ///< The last frame's work, and the viewport's part of it.

    struct Notice {
        std::string words;
        bool is_problem = false;
        double until = 0;
    } notice;

private:
    void open_preset(const Path& path);
    void open_pack(const Path& path);
    void write_preset_to(const Path& path, const std::function<void()>& then);
    /// Opens a particle preset, whichever tool's it is. False if the file is something else.
    bool import(const Path& path, const Path& texture = {});
    std::pair<std::shared_ptr<const Effect>, ExportStyle> losses_of_;
    Diagnostics losses_;
};

}  // namespace mote
