#pragma once

#include "editor/model/settings.h"
#include "editor/model/tab.h"
#include "editor/workbench/prompts.h"

namespace mote {

/// Copies the files that wait in Mote's own folders to beside `preset`, and has the document use those.
Result<void> bring_files_along(Document& document, const Path& preset);

/// The open effects, and their way from and to files.
class Documents {
public:
    Documents(Settings& settings, AssetCache& assets, Prompts& prompts)
        : settings_(settings), assets_(assets), prompts_(prompts) {}

    [[nodiscard]] Tab& tab() { return *tabs[current]; }

    /// It takes the place of a tab that has no file and was never edited.
    Tab& add_tab(Document document);
    /// Of a library preset, or of an effect that names no file.
    void open_copy(const Effect& effect);
    /// A preset opens, and another tool's is imported. Anything else becomes the selected emitter's texture or mesh.
    void take_file(const Path& path);
    void open(const Path& path);
    void ask_to_open();
    /// `then` runs only if the file was written.
    void save(bool ask_where, const std::function<void()>& then = {});
    /// Asks about unsaved work first. `then` runs unless the artist cancels.
    void close_tab(const std::function<void()>& then = {});
    /// Likewise for every tab.
    void close_unsaved(const std::function<void()>& then);
    /// Follows changes that other programs make to presets and their files. Returns whether there were any.
    bool watch_files();

    void set_texture(const std::string& path);
    void ask_for_texture();
    /// Asks what it is for.
    void offer_mesh(const std::string& path);
    /// Beside the preset, once there is one.
    void keep_export_settings();
    /// Lets the artist pick the file that the row at `pointer` names.
    void locate(const std::string& pointer);
    /// For exporting the present effect.
    [[nodiscard]] OutputRules output_rules(bool force);

    std::vector<std::unique_ptr<Tab>> tabs;
    std::size_t current = 0;
    std::function<void()> on_new_tab;
    /// The selected emitter has been given a texture of the artist's own.
    std::function<void(const Atlas&)> on_own_texture;

private:
    Emitter& emitter_to_change();
    void open_preset(const Path& path);
    void open_pack(const Path& path);
    void write_preset_to(const Path& path, const std::function<void()>& then);
    /// Opens a particle preset, whichever tool's it is. False if the file is something else.
    bool import(const Path& path, const Path& texture = {});

    Settings& settings_;
    AssetCache& assets_;
    Prompts& prompts_;
};

}  // namespace mote
