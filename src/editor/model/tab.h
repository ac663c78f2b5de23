#pragma once

#include "asset/asset_cache.h"
#include "editor/model/document.h"
#include "render/camera.h"
#include "sim/plan.h"

namespace mote {

struct Playhead {
    double time = 0;
    bool playing = true;
    double speed = 1;
    std::optional<glm::dvec2> range{};  ///< Playing repeats between these times.

    /// An effect that plays once starts again by itself.
    void advance(const Effect& effect, double seconds);
    /// Pauses, and goes to a neighbouring whole step.
    void step(const Effect& effect, int direction);
    /// When the loop that the timeline shows began.
    [[nodiscard]] double loop_start(const Effect& effect) const;
};

/// One open effect, and how it is being looked at.
class Tab {
public:
    explicit Tab(Document opened);

    /// Panels change the draft freely. This makes it the document's next state, or else puts it back and says why.
    Result<void> commit();
    /// Follows the document and its files.
    void refresh(AssetCache& assets, bool files_changed);

    [[nodiscard]] Emitter* selected_emitter() {
        return selected && *selected < draft.emitters.size() ? &draft.emitters[*selected] : nullptr;
    }
    void select(std::optional<std::size_t> emitter);
    void move_selected_emitter(std::size_t place);
    void look_from(Viewpoint viewpoint);

    Document document;
    Effect draft;
    std::string edit_name;  ///< For the history, where what changed does not say it.
    bool discard_draft = false;
    int id;
    bool recovered = false;
    bool abandoned = false;   ///< To be closed without a question.
    bool conflicted = false;  ///< Its file changed on disk while it had unsaved edits.

    bool unreadable =
        false;  ///< Its file was last seen broken, perhaps half written, and it has not been edited since.

    std::shared_ptr<const Plan> plan;
    Diagnostics problems;
    Diagnostics import_notes;  ///< Shown until they are dismissed.
    std::vector<std::size_t> peaks;

    std::optional<std::size_t> selected;  ///< An emitter, or else the effect itself.
    std::string handle;                   ///< The JSON pointer of what the gizmo holds.
    std::optional<std::size_t> solo;
    Playhead playhead;
    Camera camera;
    bool flat = false;  ///< The 2D view, with lengths in pixels.
    bool wants_framing = true;
    bool circles = false;
    std::optional<glm::dvec3> dragged_to;

private:
    Effect with_good_code(Effect effect, const Diagnostics& errors);

    std::shared_ptr<const Effect> planned_;
    std::map<std::string, std::string> good_code_;  ///< The last version of each expression that compiled.
};

}  // namespace mote
