// Opening, importing, saving and watching files.

#include <fmt/core.h>

#include <algorithm>

#include "asset/builtin.h"
#include "asset/pack/pack.h"
#include "editor/model/edits.h"
#include "editor/model/importing.h"
#include "editor/model/library.h"
#include "editor/model/unpacking.h"
#include "editor/workbench/documents.h"
#include "effect/text.h"

namespace mote {
namespace {

std::string describe_all(const Path& file, const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic :
         std::span(diagnostics.all()).first(std::min<std::size_t>(diagnostics.all().size(), 8)))
        text += describe(text_of(file.filename()), diagnostic) + "\n";
    return text;
}

bool is_motes_own(const Path& path) {
    return lower_case(text_of(path)).ends_with(".mote.json") || is_pack_file(path);
}

}  // namespace

Result<void> bring_files_along(Document& document, const Path& preset) {
    return bring_imported_files_along(document, preset)
        .and_then([&] { return bring_unpacked_files_along(document, preset); })
        .and_then([&] {
            Effect effect = *document.effect();
            return bring_library_along(effect, document.folder(), preset).and_then([&] {
                document.end_gesture();
                return document.edit(effect, "Keep the nested presets beside this one");
            });
        });
}

bool Documents::import(const Path& path, const Path& texture) {
    auto imported = import_preset(path, texture);
    const std::string name = text_of(path.filename());
    if (!imported) {
        if (imported.error().kind == ImportFailure::Kind::Foreign) return false;
        if (imported.error().kind == ImportFailure::Kind::Own) {
            open_preset(path);
        } else {
            prompts_.questions.push_back({"This file cannot be imported", describe(name, imported.error().diagnostic)});
        }
        return true;
    }
    const auto adopt = [this, path, name, imported = *imported] {
        Result<Document> document = imported_document(imported, path);
        if (!document) return prompts_.questions.push_back({"This file cannot be imported", document.error()});
        add_tab(*std::move(document)).import_notes = imported.notes;
        prompts_.say("Imported " + name);
    };
    if (!imported->wants_texture) {
        adopt();
        return true;
    }
    const auto choose = [this, path] {
        prompts_.file_request = {"Choose the particles' image", FileRequest::Kind::Texture,
                                 [this, path](const Path& image) { import(path, image); }};
        prompts_.file_request->folder = std::filesystem::absolute(path).parent_path();
    };
    prompts_.questions.push_back({"Which image?",
                                  name + " names no image, and its particles' sizes are multiples of one.",
                                  {{"Choose an image…", choose}, {"Use a soft disc", adopt}, {"Cancel", {}}}});
    return true;
}

void Documents::open(const Path& path) {
    if (is_motes_own(path) || !import(path)) open_preset(path);
}

void Documents::open_pack(const Path& path) {
    Result<Document> document = unpacked_document(path);
    if (!document) return prompts_.questions.push_back({"This pack cannot be opened", document.error()});
    add_tab(*std::move(document));
    prompts_.say("Opened a copy of " + text_of(path.filename()));
}

void Documents::open_preset(const Path& path) {
    if (is_pack_file(path)) return open_pack(path);
    for (std::size_t i = 0; i < tabs.size(); ++i) {
        if (std::error_code absent; !std::filesystem::equivalent(tabs[i]->document.path(), path, absent)) continue;
        current = i;
        return;
    }
    Diagnostics diagnostics;
    std::optional<Document> document = Document::open(path, diagnostics);
    if (!document)
        return prompts_.questions.push_back({"This preset cannot be opened", describe_all(path, diagnostics)});
    settings_.note_recent(add_tab(*std::move(document)).document.path());
}

void Documents::ask_to_open() {
    prompts_.file_request = {"Open", FileRequest::Kind::Preset, [this](const Path& path) { take_file(path); }};
}

void Documents::ask_for_texture() {
    prompts_.file_request = {"Choose a texture", FileRequest::Kind::Texture,
                             [this](const Path& path) { take_file(path); }};
}

void Documents::take_file(const Path& path) {
    if (is_motes_own(path)) return open_preset(path);
    // A folder or a numbered name is a sequence of frames.
    if (std::error_code absent; std::filesystem::is_regular_file(path, absent) && import(path)) return;
    const std::string name = path_in_preset(path, tab().document.folder());
    const std::string extension = lower_case(text_of(path.extension()));
    std::ranges::count(mesh_endings, extension) > 0 ? offer_mesh(name) : set_texture(name);
}

Emitter& Documents::emitter_to_change() {
    if (tab().selected_emitter() == nullptr)
        tab().select(tab().draft.emitters.empty() ? add_emitter(tab().draft, starter_emitter()) : 0);
    return *tab().selected_emitter();
}

void Documents::offer_mesh(const std::string& path) {
    const auto draw_it = [this, path] {
        emitter_to_change().render.draw = Draw::Mesh;
        emitter_to_change().render.mesh = path;
    };
    prompts_.questions.push_back(
        {"Use this mesh",
         path,
         {{"As the emitter's shape", [this, path] { emitter_to_change().shape = MeshShape{path}; }},
          {"As its particles", draw_it},
          {"As a collider", [this, path] { tab().draft.world.colliders.emplace_back(MeshCollider{path}); }},
          {"Cancel", {}}}});
}

void Documents::keep_export_settings() {
    if (tab().document.path().empty() || (!tab().exports.bake && !tab().exports.engine)) return;
    if (const Result<void> kept = write_saved_exports(tab().exports, tab().document.path()); !kept)
        prompts_.say("The export settings were not kept: " + kept.error(), true);
}

void Documents::set_texture(const std::string& path) {
    assets_.reload_changed();
    const auto atlas = assets_.atlas(path, tab().document.folder());
    if (!atlas) return prompts_.questions.push_back({"This texture cannot be read", atlas.error()});
    adopt_texture(emitter_to_change(), path, **atlas);
    for (const std::size_t place : tab().selection.places(tab().draft))
        adopt_texture(tab().draft.emitters[place], path, **atlas);
    if (!path.starts_with(builtin_prefix) && on_own_texture) on_own_texture(**atlas);
}

void Documents::locate(const std::string& pointer) {
    const std::optional<Role> role = file_role_at(record(tab().draft), pointer);
    prompts_.file_request = {
        "Choose a file",
        role == Role::MeshFile     ? FileRequest::Kind::Mesh
        : role == Role::PresetFile ? FileRequest::Kind::Preset
                                   : FileRequest::Kind::Texture,
        [this, pointer](const Path& path) {
            for_each_field(record(tab().draft), "", [&](const Field& field, const std::string& at) {
                if (at == pointer && names_file(field))
                    *std::get<std::string*>(field.value) = path_in_preset(path, tab().document.folder());
            });
        }};
}

OutputRules Documents::output_rules(bool force) {
    const Document& document = tab().document;
    return OutputRules(SourceFiles::of(document.path(), *document.effect(), document.folder(), assets_), force);
}

void Documents::write_preset_to(const Path& path, const std::function<void()>& then) {
    Tab& own = tab();
    Document& document = own.document;
    const Path before = document.path();
    const Planned allowed = OutputRules(SourceFiles::of({}, *document.effect(), document.folder(), assets_))
                                .check({{{path, Output::Claim::Named}}});
    Result<void> saved = allowed ? bring_files_along(document, path) : failure(allowed.error().message);

    if (saved)
        saved =
            document.save_as(path).map_error([&](const std::string& cause) { return text_of(path) + ": " + cause; });
    if (!saved) {
        return prompts_.questions.push_back(
            {"The effect was not saved",
             saved.error() + ".\nThe file is as it was, and your edits are still here.",
             {{"Save elsewhere…", [this, then] { save(true, then); }}, {"Cancel", {}}}});
    }
    own.recovered = own.conflicted = own.unreadable = false;
    own.refresh(assets_, true);
    settings_.note_recent(document.path());
    prompts_.say("Saved " + document.title());
    if (document.path() != before) {
        // A copy must not write over its original's outputs.
        if (!before.empty() && own.exports.bake) own.exports.bake->path.clear();
        if (!before.empty() && own.exports.engine) own.exports.engine->path.clear();
        keep_export_settings();
    }
    if (then) then();
}

void Documents::save(bool ask_where, const std::function<void()>& then) {
    const auto write = [this, then](const Path& path) {
        const Document& document = tab().document;
        const bool is_own_file = file_id(path) && file_id(path) == file_id(document.path());
        const std::optional<std::string> loss = is_own_file ? document.what_a_save_would_lose() : std::nullopt;
        if (!loss) return write_preset_to(path, then);
        prompts_.questions.push_back({"Save over other changes?",
                                      fmt::format("{} is not as you left it. {}", document.title(), *loss),
                                      {{"Save elsewhere…", [this, then] { save(true, then); }},
                                       {"Replace it", [this, path, then] { write_preset_to(path, then); }},
                                       {"Cancel", {}}}});
    };
    const Document& document = tab().document;
    if (!ask_where && !document.path().empty()) return write(Path(document.path()));
    std::string name = document.path().empty() ? lower_case(document.title()) : preset_stem(document.path());
    if (document.path().empty())
        std::ranges::replace_if(
            name, [](char letter) { return letter == ' ' || letter == '/'; }, '_');
    prompts_.file_request = {"Save as", FileRequest::Kind::Preset, write, name + ".mote.json"};
}

bool Documents::watch_files() {
    const bool files_changed = assets_.reload_changed();
    bool changed = files_changed;
    for (const auto& open : tabs) {
        Document& document = open->document;
        if (!open->conflicted && document.changed_on_disk()) {
            changed = true;
            open->conflicted = document.unsaved() && !open->unreadable;
            if (Diagnostics diagnostics; !open->conflicted) {
                open->unreadable = !document.reload(diagnostics);
                prompts_.say(
                    open->unreadable ? describe_all(document.path(), diagnostics) : "Reloaded " + document.title(),
                    open->unreadable);
            }
        }
        open->refresh(assets_, files_changed);
    }
    return changed;
}

}  // namespace mote
