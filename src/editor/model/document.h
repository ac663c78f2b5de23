#pragma once

#include <memory>

#include "asset/preset_file.h"

namespace mote {

/// An effect that is being edited: its history, and the file that it belongs to.
class Document {
public:
    struct Step {
        std::shared_ptr<const Effect> effect;
        std::string name;
        std::optional<Diagnostics> warnings{};  ///< Of reading its saved form, once that has been done.
    };

    /// One with no file yet. Its paths are relative to `folder`.
    Document(Effect effect, Path folder);
    static std::optional<Document> open(const Path& path, Diagnostics& diagnostics);

    [[nodiscard]] const std::shared_ptr<const Effect>& effect() const { return steps_[current_].effect; }
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const Path& folder() const { return folder_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool unsaved() const { return saved_ != effect() && (!saved_ || *saved_ != *effect()); }

    /// What opening it would warn of.
    const Diagnostics& warnings();

    /// Refuses an effect that could not be opened again. Until `end_gesture`, further edits join the same step.
    /// With no name, the step is named after what changed.
    Result<void> edit(const Effect& effect, std::string name = {});
    void end_gesture() { in_gesture_ = false; }

    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    [[nodiscard]] std::size_t current() const { return current_; }
    /// Undoes or redoes up to that step, if there is one.
    void go_to(std::size_t step);

    /// Paths in the effect are rewritten to suit a new folder.
    Result<void> save_as(const Path& path);

    /// Whether the file now differs from what was last read or written.
    [[nodiscard]] bool changed_on_disk();
    /// Why saving over the file would lose something that the artist has neither seen here nor given up, if it would.
    [[nodiscard]] std::optional<std::string> what_a_save_would_lose() const;
    /// Takes the file's content, as a step that can be undone.
    bool reload(Diagnostics& diagnostics);
    /// Accepts that the file differs, and counts the effect as unsaved.
    void keep_own_version();
    /// The file's text that the edits were made on.
    [[nodiscard]] const std::string& base_text() const { return base_text_; }
    /// For recovered work, whose file may since have changed or gone.
    void resume(const Path& path, std::string base_text);

private:
    std::vector<Step> steps_;
    std::size_t current_ = 0;
    bool in_gesture_ = false;
    std::shared_ptr<const Effect> saved_;
    Path path_, folder_;
    std::string base_text_;
    std::string text_on_disk_;   ///< As last seen, whether or not it could be read as a preset.
    std::string text_given_up_;  ///< Another program's, over which the artist chose their own version.
};

}  // namespace mote
