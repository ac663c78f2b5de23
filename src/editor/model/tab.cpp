#include "editor/model/tab.h"

#include <algorithm>

#include "editor/model/edits.h"
#include "sim/estimates.h"

namespace mote {
namespace {

int next_id() {
    static int last = 0;
    return ++last;
}

}  // namespace

void Playhead::advance(const Effect& effect, double seconds) {
    constexpr double pause_between_plays = 0.3;
    if (!playing) return;
    time += seconds * speed;
    if (range && (time > range->y || time < range->x)) {
        time = range->x;
    } else if (!range && !effect.loop && time > longest_showing(effect) + pause_between_plays) {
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
    : document(std::move(opened)), draft(*document.effect()), id(next_id()), flat(has_tag(draft, "2d")) {
    select(draft.emitters.empty() ? std::nullopt : std::optional<std::size_t>(0));
    camera.look_from(flat ? Viewpoint::Front : Viewpoint::Perspective);
}

void Tab::select(std::optional<std::size_t> emitter, bool keeps_others) {
    if (!keeps_others) selection.clear();
    if (emitter) selection.toggle(draft.emitters[*emitter]);
    const std::optional<std::size_t> leading = selected();
    handle = leading ? emitter_pointer(*leading) : "";
}

void Tab::take_from_document() {
    const std::optional<std::size_t> before = selected();
    draft = *document.effect();
    if (!before || selected() == before) return;
    // Where all that was selected has gone, its neighbour takes its place.
    const bool has_gone = !selected() && !draft.emitters.empty();
    select(has_gone ? std::optional(std::min(*before, draft.emitters.size() - 1)) : std::nullopt, !has_gone);
}

void Tab::move_selected_emitter(std::size_t place) {
    if (!selected() || place >= draft.emitters.size()) return;
    edit_name = "Reorder " + selected_emitter()->name;
    std::swap(draft.emitters[place], *selected_emitter());
    select(std::nullopt, true);
}

void Tab::look_from(Viewpoint viewpoint) {
    flat = false;
    camera.look_from(viewpoint);
}

Result<void> Tab::commit() {
    // After an undo or a reload the draft is out of date, and is no edit.
    if (std::exchange(discard_draft, false) || planned_ != document.effect()) take_from_document();
    unreadable &= draft == *document.effect();
    settle_pairs(draft, *document.effect());
    Result<void> result = document.edit(draft, std::exchange(edit_name, ""));
    if (!result) take_from_document();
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
    if (planned_ == document.effect() && !files_changed) return;
    planned_ = document.effect();
    take_from_document();
    peaks.assign(draft.emitters.size(), 0);

    problems = document.warnings();
    const Assets loaded = assets.load(draft, document.folder(), problems);
    plan = compile_plan(planned_, loaded, problems, {}, plan.get());
    if (Effect playable = with_good_code(draft, problems); playable != draft) {
        Diagnostics ignored;
        plan = compile_plan(std::make_shared<const Effect>(std::move(playable)), loaded, ignored, {}, plan.get());
    }
    // An edit replays from the start. Once the effect has settled, an earlier loop serves as well and is quicker.
    if (playhead.playing && draft.loop && !playhead.range) {
        const double settled = std::max(longest_showing(draft) - draft.duration, 0.0);
        playhead.time -= std::max(std::floor((playhead.time - settled) / draft.duration) - 1, 0.0) * draft.duration;
    }
}

}  // namespace mote
