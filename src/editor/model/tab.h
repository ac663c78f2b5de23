#pragma once

#include "asset/asset_cache.h"
#include "bake/saved_exports.h"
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
    void advance(const Plan& plan, double seconds);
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

    /// The leading part of the selection. With none, the effect itself is selected.
    [[nodiscard]] std::optional<PartRef> selected_part() const { return selection.leading(draft); }
    /// Where a new emitter goes: into that part if it is a group, and otherwise beside it.
    [[nodiscard]] std::string selected_group() const {
        const std::optional<PartRef> part = selected_part();
        if (!part) return "";
        return part->kind == PartRef::Kind::Group ? name_of(draft, *part) : group_of(draft, *part);
    }
    /// That part, if it is an emitter.
    [[nodiscard]] std::optional<std::size_t> selected() const {
        const std::optional<PartRef> part = selected_part();
        return part ? part->emitter() : std::nullopt;
    }
    [[nodiscard]] Emitter* selected_emitter() {
        const std::optional<std::size_t> place = selected();
        return place ? &draft.emitters[*place] : nullptr;
    }
    /// With `keeps_others`, it joins the selection or leaves it.
    void select(std::optional<std::size_t> emitter, bool keeps_others = false);
    void select_part(std::optional<PartRef> part, bool keeps_others = false);
    /// All the tree's rows from the leading part to this one.
    void select_up_to(PartRef part);
    void select_all();
    /// Gives the other selected emitters the leading one's changes. An edit with no name gets that by itself.
    void spread_to_selection();
    [[nodiscard]] std::optional<PartRef> soloed() const { return find_part(draft, solo); }
    /// The places in the plan's `all_emitters` of the part's emitters. A group's are those of all that is under it.
    [[nodiscard]] std::vector<std::size_t> emitters_of(PartRef part) const;
    /// Swaps it with a neighbour in its list.
    void move_selected_part(int by);

    /// Empty for the effect as it is. Otherwise the draft is that variant, and edits of values become its overrides.
    [[nodiscard]] const std::string& variant() const { return variant_; }
    void show_variant(std::string name);
    /// Changes the effect itself with the next commit, whichever variant is shown.
    void change_original(std::string name, const std::function<void(Effect&)>& change);
    /// Drops the shown variant's overrides of those rows. Those of an emitter go for all that are selected.
    void revert(std::string name, const std::vector<std::string>& pointers);
    /// Whether the shown variant overrides the row at that pointer, or with `deep` any within it.
    [[nodiscard]] bool is_overridden(std::string_view pointer, bool deep = false) const;
    /// The parameter that multiplies the row, or null.
    [[nodiscard]] const std::string* binding_of(const std::string& pointer) const;
    /// Of the effect or one of its variants, as the document has it.
    [[nodiscard]] std::shared_ptr<const Plan> plan_of(const std::string& version, AssetCache& assets) const;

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
    std::optional<PartId> solo;
    Playhead playhead;
    Camera camera;
    bool flat = false;    ///< The 2D view, with lengths in pixels.
    bool framed = false;  ///< The camera has been fitted to the effect.
    std::string remembered_view;
    SavedExports exports;
    bool circles = false;
    std::optional<glm::dvec3> dragged_to;

private:
    Effect with_good_code(Effect effect, const Diagnostics& errors);

    void take_from_document();
    [[nodiscard]] Effect edited_effect();

    std::string variant_;
    bool switches_variant_ = false;
    std::shared_ptr<const Effect> planned_;
    std::shared_ptr<const Effect> shown_;  ///< The document's effect as that variant, which the draft starts from.
    std::optional<Effect> changed_original_;
    std::vector<std::string> overridden_;
    std::map<std::string, std::string> bound_;
    std::map<std::string, std::string> good_code_;  ///< The last version of each expression that compiled.
};

}  // namespace mote
