#include "editor/model/tab.h"

#include <algorithm>

#include "editor/model/edits.h"
#include "editor/model/references.h"
#include "editor/model/shared_edits.h"
#include "editor/model/variant_editing.h"
#include "effect/row_pointer.h"
#include "effect/variants.h"
#include "sim/estimates.h"

namespace mote {
namespace {

int next_id() {
    static int last = 0;
    return ++last;
}

}  // namespace

void Playhead::advance(const Plan& plan, double seconds) {
    constexpr double pause_between_plays = 0.3;
    if (!playing) return;
    time += seconds * speed;
    if (range && (time > range->y || time < range->x)) {
        time = range->x;
    } else if (!range && !plan.effect->loop && time > plan.lengths.showing + pause_between_plays) {
        time = 0;
    }
}

void Playhead::step(const Effect& effect, int direction) {
    const double steps = time * effect.step_rate;
    playing = false;
    time =
        std::max((direction > 0 ? std::floor(steps + 1e-4) + 1 : std::ceil(steps - 1e-4) - 1) / effect.step_rate, 0.0);
}

double Playhead::loop_start(const Effect& effect) const {
    return effect.loop && !range ? std::floor(std::max(time - microsecond, 0.0) / effect.duration) * effect.duration
                                 : 0;
}

Tab::Tab(Document opened)
    : document(std::move(opened)),
      draft(*document.effect()),
      id(next_id()),
      flat(has_tag(draft, "2d")),
      shown_(document.effect()) {
    select(draft.emitters.empty() ? std::nullopt : std::optional<std::size_t>(0));
    camera.look_from(flat ? Viewpoint::Front : Viewpoint::Perspective);
}

void Tab::select(std::optional<std::size_t> emitter, bool keeps_others) {
    select_part(emitter ? std::optional(PartRef{.index = *emitter}) : std::nullopt, keeps_others);
}

void Tab::select_part(std::optional<PartRef> part, bool keeps_others) {
    if (!keeps_others) selection.clear();
    if (part) selection.toggle(id_of(draft, *part));
    const std::optional<PartRef> leading = selected_part();
    handle = leading ? leading->pointer() : "";
}

void Tab::select_up_to(PartRef part) {
    const std::vector<OutlineRow> rows = outline_of(draft);
    const auto from = std::ranges::find(rows, selected_part().value_or(part), &OutlineRow::part);
    const auto to = std::ranges::find(rows, part, &OutlineRow::part);
    selection.clear();
    // The leader stays, so that another Shift-click measures from it too.
    for (auto row = to; row != from; row += to < from ? 1 : -1) select_part(row->part, true);
    select_part(from->part, true);
}

void Tab::select_all() {
    const std::optional<PartRef> leader =
        draft.emitters.empty() ? selected_part() : PartRef{.index = selected().value_or(0)};
    selection.clear();
    for (const PartRef part : all_parts(draft)) {
        if (part != leader) select_part(part, true);
    }
    select_part(leader, true);
}

void Tab::spread_to_selection() {
    const std::vector<std::size_t> places = selection.places(draft);
    const std::optional<std::size_t> leader = selected();
    const auto id_number = [](const Emitter& emitter) { return emitter.id.number; };
    if (leader && places.size() > 1 && std::ranges::equal(draft.emitters, shown_->emitters, {}, id_number, id_number))
        spread_edit(draft, *shown_, *leader, places);
}

std::vector<std::size_t> Tab::emitters_of(PartRef part) const {
    std::vector<std::size_t> places;
    for (const PartRef own : part.kind == PartRef::Kind::Group ? branch_of(draft, part) : std::vector{part}) {
        if (own.kind == PartRef::Kind::Emitter && own.index < plan->emitters.size()) places.push_back(own.index);
        if (own.kind != PartRef::Kind::Nested || own.index >= plan->nested.size()) continue;
        const NestedPlan& nested = plan->nested[own.index];
        for (std::size_t i = 0; nested.plan && i < nested.plan->all_emitters.size(); ++i)
            places.push_back(nested.first_emitter + i);
    }
    return places;
}

void Tab::take_from_document() {
    const std::optional<PartRef> before = selected_part();
    if (find_named(document.effect()->variants, variant_) < 0) variant_.clear();
    shown_ = document.effect();
    if (!variant_.empty()) {
        Effect version = with_variant(*shown_, variant_);
        give_ids(version, *shown_);
        shown_ = std::make_shared<const Effect>(std::move(version));
    }
    draft = *shown_;
    overridden_ = variant_.empty() ? std::vector<std::string>() : overridden_rows(draft, variant_);
    bound_.clear();
    for (const Binding& binding : shown_->bindings) {
        if (const Result<FoundRow> row = find_row(draft, binding.pointer)) bound_[row->pointer] = binding.parameter;
    }
    if (!before && selected_part()) select(std::nullopt, true);
    if (!before || selected_part() == before) return;
    // Where all that was selected has gone, its neighbour takes its place.
    const bool has_gone = !selected_part() && before->emitter() && !draft.emitters.empty();
    select(has_gone ? std::optional(std::min(before->index, draft.emitters.size() - 1)) : std::nullopt, !has_gone);
}

void Tab::move_selected_part(int by) {
    const std::optional<PartRef> part = selected_part();
    if (!part) return;
    with_list(draft, part->kind, [&](auto& list) {
        const std::size_t place = part->index + static_cast<std::size_t>(by);
        if (place >= list.size()) return;
        edit_name = "Reorder " + list[part->index].name;
        std::swap(list[place], list[part->index]);
    });
    select(std::nullopt, true);
}

void Tab::show_variant(std::string name) {
    variant_ = std::move(name);
    switches_variant_ = true;
}

void Tab::change_original(std::string name, const std::function<void(Effect&)>& change) {
    edit_name = std::move(name);
    change(changed_original_.emplace(*document.effect()));
}

void Tab::revert(std::string name, const std::vector<std::string>& pointers) {
    change_original(std::move(name), [&](Effect& effect) {
        for (const std::string& pointer : pointers) {
            const std::optional<std::size_t> own = emitter_of(draft, pointer);
            if (!own) revert_overrides(effect, variant_, pointer);
            for (const std::size_t place : own ? selection.places(draft) : std::vector<std::size_t>())
                revert_overrides(effect, variant_,
                                 emitter_pointer(place) + pointer.substr(emitter_pointer(own.value_or(0)).size()));
        }
    });
}

bool Tab::is_overridden(std::string_view pointer, bool deep) const {
    return std::ranges::any_of(overridden_, [&](const std::string& row) {
        return lies_within(pointer, row) || (deep && lies_within(row, pointer));
    });
}

const std::string* Tab::binding_of(const std::string& pointer) const {
    const auto found = bound_.find(pointer);
    return found != bound_.end() ? &found->second : nullptr;
}

std::shared_ptr<const Plan> Tab::plan_of(const std::string& version, AssetCache& assets) const {
    Effect effect = with_variant(*document.effect(), version);
    if (!version.empty()) effect.variants.clear();
    Diagnostics shown_elsewhere;
    const Assets loaded = assets.load(effect, document.folder(), shown_elsewhere);
    return compile_plan(std::make_shared<const Effect>(std::move(effect)), loaded, shown_elsewhere, {}, plan.get());
}

void Tab::look_from(Viewpoint viewpoint) {
    flat = false;
    camera.look_from(viewpoint);
}

Effect Tab::edited_effect() {
    if (std::optional<Effect> changed = std::exchange(changed_original_, std::nullopt)) return *std::move(changed);
    settle_pairs(draft, *shown_);
    give_ids(draft, *shown_);
    if (!variant_.empty()) return edited_under_variant(*document.effect(), variant_, *shown_, draft);
    Effect edited = draft;
    if (!edited.bindings.empty() || !edited.variants.empty()) follow_references(*shown_, edited);
    return edited;
}

Result<void> Tab::commit() {
    // After an undo or a reload the draft is out of date, and is no edit.
    const bool is_stale = std::exchange(discard_draft, false) || planned_ != document.effect();
    if (!changed_original_ && (is_stale || switches_variant_)) take_from_document();
    std::string name = std::exchange(edit_name, "");
    if (!changed_original_ && draft == *shown_) return {};
    unreadable = false;
    if (name.empty()) spread_to_selection();
    const std::shared_ptr<const Effect> before = document.effect();
    Result<void> result = document.edit(edited_effect(), std::move(name));
    if (document.effect() == before) take_from_document();
    return result;
}

Effect Tab::with_good_code(Effect effect, const Diagnostics& errors) {
    for_each_field(record(effect), "", [&](const Field& field, const std::string& pointer) {
        if (field.role != Role::Code) return;
        std::string& code = *std::get<std::string*>(field.value);
        if (std::ranges::count(errors.all(), pointer, &Diagnostic::pointer) > 0) code = good_code_[pointer];
        good_code_[pointer] = code;
    });
    return effect;
}

void Tab::refresh(AssetCache& assets, bool files_changed) {
    if (planned_ == document.effect() && !files_changed && !switches_variant_) return;
    switches_variant_ = false;
    planned_ = document.effect();
    take_from_document();

    problems = document.warnings();
    const Assets loaded = assets.load(draft, document.folder(), problems);
    plan = compile_plan(shown_, loaded, problems, {}, plan.get());
    if (Effect playable = with_good_code(draft, problems); playable != draft) {
        Diagnostics ignored;
        plan = compile_plan(std::make_shared<const Effect>(std::move(playable)), loaded, ignored, {}, plan.get());
    }
    peaks.assign(plan->all_emitters.size(), 0);
    // An edit replays from the start. Once the effect has settled, an earlier loop serves as well and is quicker.
    if (playhead.playing && draft.loop && !playhead.range) {
        const double settled = std::max(plan->lengths.showing - draft.duration, 0.0);
        playhead.time -= std::max(std::floor((playhead.time - settled) / draft.duration) - 1, 0.0) * draft.duration;
    }
}

}  // namespace mote
