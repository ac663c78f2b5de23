#include "editor/panels/export_dialog.h"
#include <algorithm>

#include <fmt/core.h>

#include "editor/inspector/rows.h"
#include "editor/panels/bake_form.h"
#include "effect/text.h"
#include "output/variant_names.h"

namespace mote {
namespace {

std::string export_stem(const Document& document) {
    return safe_name(document.path().empty() ? lower_case(document.title()) : preset_stem(document.path()));
}

void list_losses(const Effect& effect, const Diagnostics& losses) {
    std::optional<std::size_t> last;
    for (const Diagnostic& loss : losses.all()) {
        const std::optional<std::size_t> emitter = emitter_of(effect, loss.pointer);
        if (&loss == losses.all().data() || emitter != last)
            heading(emitter ? effect.emitters[*emitter].name : "Whole effect");
        last = emitter;
        const std::string row = loss.pointer.substr(emitter ? emitter_pointer(*emitter).size() + 1 : 1);
        begin_row(in_words(row), row, color::warning);
        ImGui::AlignTextToFramePadding();
        paragraph("T" + loss.message.substr(1) + ".", color::text);
        probe("loss" + loss.pointer);
    }
}

void answer_refusal(Prompts& prompts, const Refusal& refusal, const std::function<void()>& force) {
    if (!refusal.may_force) return prompts.questions.push_back({"Nothing was exported", refusal.message + "."});
    prompts.questions.push_back({"Replace files?", refusal.message + ".", {{"Replace", force}, {"Cancel", {}}}});
}

}  // namespace

void ExportDialog::draw_baking(glm::vec2 size) {
    ImGui::BeginChild("form", {px(330), size.y});
    ImGui::BeginDisabled(job_.has_value());
    const Tab& tab = documents_.tab();
    const auto ask_for_palette = [this] {
        prompts_.file_request = {"Choose a palette", FileRequest::Kind::Image,
                                 [this](const Path& path) { bake_.palette = path; }};
    };
    draw_bake_form(bake_, format_,
                   {preview_ ? preview_->camera().value_or(tab.camera) : tab.camera,
                    tab.flat ? std::optional(tab.draft.pixels_per_meter) : std::nullopt, ask_for_palette});
    ImGui::EndDisabled();
    ImGui::EndChild();
    ImGui::SameLine(0, px(14));
    ImGui::BeginChild("preview", {0, size.y}, false, ImGuiWindowFlags_NoScrollbar);
    (preview_ ? *preview_ : preview_.emplace()).draw(studio_, documents_.tab().plan, bake_, room());
    ImGui::EndChild();
}

void ExportDialog::draw_engines(glm::vec2 size) {
    ImGui::BeginChild("targets", {px(230), size.y});
    for (std::size_t i = 0; i < target_labels.size(); ++i) {
        if (list_item(target_labels[i], style_.target == static_cast<ExportTarget>(i)))
            settings_.target = style_.target = static_cast<ExportTarget>(i);
        probe(fmt::format("target/{}", export_target_names[i]));
    }
    ImGui::Dummy({0, px(8)});
    if (style_.target == ExportTarget::Godot3 || style_.target == ExportTarget::Godot4)
        ImGui::Checkbox("2D nodes", &style_.flat);
    if (!is_exact(style_.target))
        paragraph("The inspector marks these settings in amber while you work. Turn that off under View.");
    ImGui::EndChild();

    ImGui::SameLine(0, px(14));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::field);
    begin_panel("losses", {0, size.y});
    const Diagnostics losses = find_losses(documents_.tab().draft, style_);
    if (is_exact(style_.target)) {
        paragraph(style_.target == ExportTarget::Pack
                      ? "The preset and all that it draws, in one small file. A game loads it from memory with no "
                        "other, and Mote's runtime plays it exactly."
                  : style_.target == ExportTarget::GodotProject
                      ? "Copies the preset and its files into a folder of a Godot project, where a MoteEffect3D or a "
                        "MoteEffect2D plays it whole. A game that is running reloads it. View → Show as Godot's "
                        "Forward+ previews how it will blend there."
                      : "The preset and every file that it draws, in one folder. It opens anywhere, and Mote's runtime "
                        "plays it exactly.",
                  color::text);
        list_losses(documents_.tab().draft, losses);
    } else if (losses.all().empty()) {
        paragraph("Every setting of this effect carries over.", color::text);
    } else {
        baking_ = button("Bake instead");
        ImGui::SameLine();
        text("These settings do not carry over exactly. Baked frames keep the whole look.", color::dim);
        list_losses(documents_.tab().draft, losses);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

bool ExportDialog::may_take_all_variants() const {
    // A bundle or a pack holds them all anyway.
    return !documents_.tab().draft.variants.empty() && (baking_ || !is_exact(style_.target));
}

std::vector<std::string> ExportDialog::versions() const {
    const Tab& tab = documents_.tab();
    if (!may_take_all_variants()) return {""};
    if (!all_variants_) return {repeated_variant_.value_or(tab.variant())};
    std::vector<std::string> names{""};
    for (const EffectVariant& variant : tab.draft.variants) names.push_back(variant.name);
    return names;
}

void ExportDialog::start_bake(const Path& output, bool force) {
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(output.parent_path(), reported_by_the_write);
    const std::vector<std::string> names = versions();
    std::deque<std::pair<std::string, Path>> bakes;
    for (const std::string& name : names) {
        const auto outputs = baked_outputs(
            bakes.emplace_back(name, names.size() > 1 ? variant_path(output, name) : output).second, bake_);
        if (!outputs)
            return prompts_.questions.push_back(
                {"Nothing was exported", fmt::format("{}: {}.", text_of(output.filename()), outputs.error())});
        std::vector<Output> files = *outputs;
        // Only the one name has been asked about.
        for (Output& file : files)
            file.claim =
                bakes.back().second != output && file.claim == Output::Claim::Named ? Output::Claim::Own : file.claim;
        SourceFiles sources = documents_.output_rules(force).sources();
        if (!bake_.palette.empty()) sources.add(bake_.palette);
        if (const Planned allowed = OutputRules(sources, force).check(files); !allowed)
            return answer_refusal(prompts_, allowed.error(), [this, output] { start_bake(output, true); });
    }
    waiting_bakes_ = std::move(bakes);
    forced_ = force;
    SavedExports& saved = documents_.tab().exports;
    saved.bake = {{output, names[0], names.size() > 1}, bake_};
    saved.baked_last = true;
    documents_.keep_export_settings();
    start_next_bake();
}

void ExportDialog::start_next_bake() {
    const auto [variant, output] = waiting_bakes_.front();
    waiting_bakes_.pop_front();
    const Tab& tab = documents_.tab();
    auto baker = Baker::make(studio_.context,
                             variant == tab.variant() ? *tab.plan : *tab.plan_of(variant, studio_.assets), bake_);
    OpenedWriter writer = baker ? open_writer(output, bake_, documents_.output_rules(forced_)) : failure(baker.error());
    if (!writer) {
        waiting_bakes_.clear();
        return prompts_.questions.push_back(
            {"Nothing was exported", fmt::format("{}: {}.", text_of(output.filename()), writer.error())});
    }
    job_.emplace(*std::move(baker), *std::move(writer), bake_);
    output_ = output;
}

void ExportDialog::write_export(const Path& folder, bool force) {
    const Tab& tab = documents_.tab();
    const Document& document = tab.document;
    Exported written;
    for (const std::string& variant : versions()) {
        // What is shipped whole is shipped as it is saved, even if it does not play.
        const Plan plan = is_exact(style_.target) ? Plan{document.effect(), document.effect()} : Plan{};
        const ExportRequest request{document.folder(), folder, variant_stem(export_stem(document), variant), style_};
        if (written)
            written = export_effect(is_exact(style_.target) ? plan : *tab.plan_of(variant, studio_.assets), request,
                                    documents_.output_rules(force));
    }
    if (!written) return answer_refusal(prompts_, written.error(), [this, folder] { write_export(folder, true); });
    prompts_.say("Exported to " + text_of(folder));
    SavedExports& saved = documents_.tab().exports;
    saved.engine = {{folder, versions()[0], versions().size() > 1}, style_};
    saved.baked_last = false;
    documents_.keep_export_settings();
    if (std::error_code absent; style_.target == ExportTarget::GodotProject &&
                                !std::filesystem::exists(godot_project_of(folder).value_or("") / "addons/mote", absent))
        prompts_.questions.push_back(
            {"The project needs Mote's add-on",
             "The preset was copied. To play it, unzip addons/mote from mote-godot.zip into the project."});
    dialog_ = Dialog::None;
}

void ExportDialog::ask_where() {
    const Tab& tab = documents_.tab();
    const Result<void> distinct = check_variant_file_names(versions().size() > 1 ? tab.draft.variants : Variants());
    if (!distinct)
        return prompts_.questions.push_back({"Nothing can be exported", "Rename a variant: " + distinct.error() + "."});
    const std::string stem = variant_stem(export_stem(tab.document), baking_ ? versions()[0] : "");
    if (baking_) {
        const std::string_view ending = bake_endings[static_cast<std::size_t>(format_)];
        prompts_.file_request = {"Export as", FileRequest::Kind::Output, [this](const Path& path) { start_bake(path); },
                                 stem + std::string(ending), ending};
    } else {
        prompts_.file_request = {
            "Export into a folder", FileRequest::Kind::Folder, [this](const Path& path) { write_export(path); },
            style_.target == ExportTarget::GodotProject
                ? "effects"
                : fmt::format("{}_{}", stem, export_target_names[static_cast<std::size_t>(style_.target)])};
    }
}

void ExportDialog::draw_job() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(60);
    Result<void> worked;
    while (job_ && worked && !job_->finished() && std::chrono::steady_clock::now() < deadline)
        worked = job_->work(studio_.renderer);
    if (!job_) return;
    if (!worked)
        prompts_.questions.push_back({"The export failed", fmt::format("{}: {}.", text_of(output_), worked.error())});
    if (worked && job_->finished()) prompts_.say("Exported " + text_of(output_));
    if (worked && job_->finished() && !job_->warning().empty())
        prompts_.questions.push_back({"Other frames are in the folder", job_->warning() + "."});

    studio_.animating = true;
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color::accent_medium);
    ImGui::ProgressBar(static_cast<float>(job_->progress()), {room().x - px(92), 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    const bool stops = button("Cancel", false, px(84)) || pressed(ImGuiKey_Escape) || !worked;
    if (stops) waiting_bakes_.clear();
    if (stops || job_->finished()) job_.reset();
    if (!job_ && !waiting_bakes_.empty()) start_next_bake();
    if (!job_ && repeated_variant_) dialog_ = Dialog::None;
}

void ExportDialog::take_settings() {
    const Tab& tab = documents_.tab();
    const SavedExports& saved = tab.exports;
    tab_ = tab.id;
    bake_ = saved.bake ? saved.bake->settings : suggest_bake(tab, studio_.context);
    style_ = saved.engine ? saved.engine->style : ExportStyle{settings_.target, tab.flat};
    if (saved.bake) format_ = bake_format_of(saved.bake->path).value_or(format_);
    if (const Destination* last = saved.last()) {
        baking_ = saved.baked_last;
        all_variants_ = last->all_variants;
    }
}

void ExportDialog::export_again() {
    take_settings();
    dialog_ = Dialog::Export;
    const Destination* last = documents_.tab().exports.last();
    if (last == nullptr || last->path.empty()) return;
    if (!last->variant.empty() && find_named(documents_.tab().draft.variants, last->variant) < 0)
        return prompts_.say(fmt::format("The last export was of \"{}\", which is no longer a variant.", last->variant),
                            true);
    const Path path = last->path;
    repeated_variant_ = last->variant;
    baking_ ? start_bake(path) : write_export(path);
    if (!job_) repeated_variant_.reset();
}

void ExportDialog::draw() {
    if (tab_ != documents_.tab().id) take_settings();
    if (!begin_dialog("Export", {940, 660})) return;
    for (const auto& [label, bakes] : {std::pair("Frames", true), {"For an engine", false}}) {
        if (button(label, baking_ == bakes) && !job_) baking_ = bakes;
        ImGui::SameLine(0, px(2));
    }
    ImGui::NewLine();
    ImGui::Separator();
    const glm::vec2 body = room() - glm::vec2(0, ImGui::GetFrameHeightWithSpacing() + px(2));
    baking_ ? draw_baking(body) : draw_engines(body);

    if (job_) {
        draw_job();
    } else {
        if (may_take_all_variants()) {
            ImGui::Checkbox("All variants", &all_variants_);
            probe("All variants");
            tooltip("The original, and each variant with its name in that of its files.");
            ImGui::SameLine();
        }
        ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - px(196));
        if (button("Export…", true, px(104))) ask_where();
        ImGui::SameLine(0, px(8));
        if (button("Close", false, px(84)) ||
            (pressed(ImGuiKey_Escape) && !ImGui::IsWindowAppearing() && !ImGui::GetIO().WantTextInput))
            dialog_ = Dialog::None;
    }
    if (dialog_ == Dialog::None) {
        preview_.reset();
        repeated_variant_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace mote
