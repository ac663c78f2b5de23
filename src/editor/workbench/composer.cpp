#include "editor/workbench/composer.h"

#include "asset/preset_file.h"
#include "editor/model/borrowing.h"
#include "editor/model/library.h"
#include "editor/model/nesting.h"
#include "editor/model/references.h"
#include "effect/text.h"
#include "effect/validate.h"
#include "effect/variant_edits.h"
#include "effect/variants.h"
#include "platform/system.h"

#include <fmt/format.h>

namespace mote {
namespace {

std::optional<std::size_t> selected_nested(const Tab& tab) {
    const std::optional<PartRef> part = tab.selected_part();
    return part && part->kind == PartRef::Kind::Nested ? std::optional(part->index) : std::nullopt;
}

/// Has the tab take a whole new effect, unless that could not be saved.
Result<void> adopt(Tab& tab, const Effect& effect, std::string name) {
    tab.document.end_gesture();
    Result<void> edited = tab.document.edit(effect, std::move(name));
    tab.draft = *tab.document.effect();
    return edited;
}

}  // namespace

std::optional<PartRef> Composer::nest(const Path& file) {
    const Document& document = documents_.tab().document;
    Effect holder{.effects = {{.path = path_in_preset(file, document.folder())}}};
    if (!document.path().empty()) {
        if (const Result<void> brought = bring_library_along(holder, document.folder(), document.path()); !brought) {
            prompts_.questions.push_back({"The preset cannot be copied here", brought.error() + "."});
            return std::nullopt;
        }
    }
    return nest_file(document.folder() / path_from(holder.effects[0].path));
}

std::optional<PartRef> Composer::nest_file(const Path& file) {
    Tab& tab = documents_.tab();
    const Document& document = tab.document;
    const Effect holder{.effects = {{.path = path_in_preset(file, document.folder())}}};
    Diagnostics diagnostics;
    assets_.reload_changed();
    const bool is_read = assets_.load(holder, document.folder(), diagnostics).nested[0] != nullptr;
    const bool is_a_cycle =
        !document.path().empty() && SourceFiles::of({}, holder, document.folder(), assets_).has(document.path());
    if (is_a_cycle || !is_read) {
        prompts_.questions.push_back({"This preset cannot be nested",
                                      is_a_cycle
                                          ? fmt::format("{} would then play itself, without end.", document.title())
                                          : diagnostics.all()[0].message + "."});
        return std::nullopt;
    }
    std::string name = preset_stem(file);
    std::ranges::replace(name, '_', ' ');
    const PartRef part = add_nested(tab.draft, name, holder.effects[0].path);
    tab.select_part(part);
    tab.edit_name = "Nest " + name;
    return part;
}

void Composer::ask_to_nest() {
    prompts_.file_request = {"Nest a preset", FileRequest::Kind::Preset, [this](const Path& path) { nest_file(path); }};
}

void Composer::add_from(const CatalogItem& item) {
    Tab& tab = documents_.tab();
    const Result<Effect> source = effect_of_item(item, tab.document.folder(), assets_);
    if (!source || source->emitters.empty())
        return prompts_.say(source ? item.name + " has no emitter" : source.error(), true);
    const std::string group = tab.selected_group();
    const std::size_t place = borrow_emitter(tab.draft, *source, 0, tab.selected());
    tab.draft.emitters[place].group = group;
    tab.select(place);
    tab.edit_name = "Add " + tab.draft.emitters[place].name;
}

void Composer::save_emitter(Project& project) {
    Tab& tab = documents_.tab();
    Effect effect;
    borrow_emitter(effect, tab.draft, tab.selected().value_or(0));
    effect.duration = tab.draft.duration;
    Document document(std::move(effect), tab.document.folder());
    const std::string name = document.effect()->emitters[0].name;
    const Result<void> saved = project.place_for(ProjectFile::Kind::Emitter, name).and_then([&](const Path& path) {
        return bring_files_along(document, path).and_then([&] { return document.save_as(path); });
    });
    prompts_.say(saved ? fmt::format("Saved {} in the project", name) : "It was not saved: " + saved.error(), !saved);
}

void Composer::open_nested() {
    Tab& tab = documents_.tab();
    const std::optional<std::size_t> index = selected_nested(tab);
    if (!index) return;
    const NestedEffect& nested = tab.draft.effects[*index];
    const Path file = tab.document.folder() / path_from(nested.path);
    if (!is_waiting_in_library(file)) {
        const std::string variant = nested.variant;
        const int parent = tab.id;
        documents_.open(file);
        if (documents_.tab().id != parent) documents_.tab().show_variant(variant);
        return;
    }
    prompts_.questions.push_back(
        {"Save this effect first",
         fmt::format("\"{}\" then gets a file of its own beside it, which you can change.", nested.name),
         {{"Save…", [this] { documents_.save(false, [this] { open_nested(); }); }}, {"Cancel", {}}}});
}

void Composer::unpack() {
    Tab& tab = documents_.tab();
    const std::optional<PartRef> part = tab.selected_part();
    if (!part || part->kind == PartRef::Kind::Emitter) return;
    const std::string name = name_of(tab.draft, *part);
    if (part->kind == PartRef::Kind::Group) {
        tab.edit_name = "Ungroup " + name;
        return ungroup(tab.draft, part->index);
    }
    const Effect before = *tab.document.effect();
    const Path& folder = tab.document.folder();
    Diagnostics losses;
    Result<void> result;
    PartRef group;
    // Each variant unpacks the preset as it has it, and keeps what differs.
    const auto unpacked = [&](Effect version, Diagnostics& notes) {
        const NestedEffect& nested = version.effects[part->index];
        const auto file = assets_.preset(nested.path, folder);
        if (!file) result = failure(file.error());
        if (!file) return version;
        Effect child = with_variant((*file)->effect, nested.variant);
        relocate(child, folder_of_nested(nested.path, folder), folder);
        group = unpack_nested(version, part->index, std::move(child), notes);
        return version;
    };
    std::vector<Effect> variants;
    for (const EffectVariant& variant : before.variants) {
        Diagnostics told_once;
        variants.push_back(unpacked(with_variant(before, variant.name), told_once));
    }
    Effect effect = unpacked(before, losses);
    follow_references(before, effect);
    for (std::size_t i = 0; i < variants.size(); ++i) {
        variants[i].bindings = effect.bindings;
        change_variant(effect, before.variants[i].name, with_variant(effect, before.variants[i].name), variants[i]);
    }
    if (result) result = adopt(tab, effect, "Unpack " + name);
    if (!result) return prompts_.say("That cannot be done: " + result.error(), true);
    tab.select_part(group);
    std::string words;
    for (const Diagnostic& loss : losses.all()) words += fmt::format("\n• {}.", loss.message);
    if (!words.empty())
        prompts_.questions.push_back(
            {"Unpacked, with differences", fmt::format("\"{}\" no longer has a clock of its own:{}", name, words)});
}

void Composer::save_as_effect() {
    Tab& tab = documents_.tab();
    const std::optional<PartRef> leading = tab.selected_part();
    if (!leading) return;
    Effect trial = tab.draft;
    if (const Result<Effect> split = split_off(trial, tab.selection.parts(trial), "", ""); !split)
        return prompts_.say("That cannot be done: " + split.error(), true);
    std::string name = safe_name(name_of(tab.draft, *leading));
    std::ranges::replace(name, ' ', '_');
    prompts_.file_request = {"Save as an effect", FileRequest::Kind::Preset,
                             [this](const Path& path) { write_selection(path); }, name + ".mote.json"};
}

void Composer::write_selection(const Path& path) {
    Tab& tab = documents_.tab();
    const Path folder = tab.document.folder();
    Effect effect = *tab.document.effect();
    const std::string name = preset_stem(path);
    Result<Effect> child = split_off(effect, tab.selection.parts(effect), name, path_in_preset(path, folder));
    follow_references(*tab.document.effect(), effect);
    const std::array outputs{Output{path, Output::Claim::Named}};
    const Planned allowed = documents_.output_rules(false).check(outputs);
    Result<void> done = !child ? failure(child.error()) : !allowed ? failure(allowed.error().message) : Result<void>();
    if (done) {
        // As a document of its own, it brings along the files that wait elsewhere.
        Document document(*std::move(child), folder);
        done = bring_files_along(document, path).and_then([&] { return document.save_as(path); });
    }
    assets_.reload_changed();
    if (done) done = adopt(tab, effect, "Save as the effect " + name);
    if (!done) return prompts_.questions.push_back({"The effect was not saved", done.error() + "."});
    tab.select_part(PartRef{PartRef::Kind::Nested, tab.draft.effects.size() - 1});
    prompts_.say("Saved " + text_of(path.filename()));
}

}  // namespace mote
