#pragma once

#include "asset/asset_cache.h"
#include "editor/model/document.h"
#include "editor/model/selection.h"
#include "picture/camera.h"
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

    /// The leading emitter of the selection. With none, the effect itself is selected.
    [[nodiscard]] std::optional<std::size_t> selected() const { return selection.leading(draft); }
    [[nodiscard]] Emitter* selected_emitter() {
        const std::optional<std::size_t> place = selected();
        return place ? &draft.emitters[*place] : nullptr;
    }
    /// With `keeps_others`, it joins the selection or leaves it.
    void select(std::optional<std::size_t> emitter, bool keeps_others = false);
    [[nodiscard]] std::optional<std::size_t> soloed() const { return place_of(draft, solo); }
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

    /// Its file was last seen broken, perhaps half written, and it has not been edited since.
    bool unreadable = false;

    std::shared_ptr<const Plan> plan;
    Diagnostics problems;
    Result<void> painted;      ///< What the graphics driver last made of it.
    Diagnostics import_notes;  ///< Shown until they are dismissed.
    std::vector<std::size_t> peaks;

    Selection selection;
    std::string handle;  ///< The JSON pointer of what the gizmo holds.
    std::optional<EmitterId> solo;
    Playhead playhead;
    Camera camera;
    bool flat = false;    ///< The 2D view, with lengths in pixels.
    bool framed = false;  ///< The camera has been fitted to the effect.
    bool circles = false;
    std::optional<glm::dvec3> dragged_to;

private:
    Effect with_good_code(Effect effect, const Diagnostics& errors);

    void take_from_document();

    std::shared_ptr<const Effect> planned_;
    std::map<std::string, std::string> good_code_;  ///< The last version of each expression that compiled.
};

}  // namespace mote
