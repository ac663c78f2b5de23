// Rows that hold text: names, files and code.

#include "asset/builtin.h"
#include "asset/builtin_mesh.h"
#include "asset/preset_file.h"
#include "draw/limits.h"
#include "editor/inspector/rows.h"
#include "editor/model/arranging.h"
#include "editor/model/edits.h"
#include "editor/model/library.h"
#include "editor/model/parameter_uses.h"
#include "effect/text.h"

namespace mote {
namespace {

template <class Item>
void name_choice(const Row& row, std::string& value, const std::vector<Item>& items, const char* none, float width) {
    need_glyphs(value);
    probe(row.pointer, cursor(), cursor() + glm::vec2(width, ImGui::GetFrameHeight()));
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo("##name", value.empty() ? none : value.c_str(),
                           ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge))
        return;
    if (list_item(none, value.empty())) value.clear();
    for (const Item& item : items) value = list_item(item.name, item.name == value) ? item.name : value;
    ImGui::EndCombo();
}

/// Returns the one that was clicked.
std::optional<std::string> builtin_textures(RowContext& context, const std::string& current) {
    constexpr int across = 8;
    const glm::vec2 size(px(56));
    std::optional<std::string> chosen;
    int count = 0;
    for (const std::string& path : builtin_texture_paths()) {
        const Named id(path);
        if (count++ % across != 0) ImGui::SameLine();
        const glm::vec2 low = cursor();
        if (ImGui::Selectable("##texture", path == current, 0, im(size + glm::vec2(0, px(16))))) chosen = path;
        probe(path);
        const auto atlas = context.studio.assets.atlas(path, "").value();
        const Image& page = atlas->pages[0].image;
        const glm::vec4 part = glm::vec4(atlas->frames[atlas->frames.size() / 4].rect) / static_cast<float>(page.width);
        canvas().AddImage(texture_id(context.studio.pictures.texture(atlas, page, false)), im(low + px(4)),
                          im(low + size - px(4)), {part.x, part.y}, {part.x + part.z, part.y + part.w});
        draw_text(path.substr(builtin_prefix.size()), low + glm::vec2(-px(3), size.y),
                  low + size + glm::vec2(px(3), px(16)), color::dim, 0.5F);
    }
    return chosen;
}

bool has_own_texture(const Render& render) {
    const std::string path = lower_case(render.mesh);
    return render.draw == Draw::Mesh && (path.ends_with(".gltf") || path.ends_with(".glb"));
}

void file_field(const Row& row, std::string& value, float width) {
    RowContext& context = row.context;
    const Path file = context.tab().document.folder() / path_from(value);
    if (row.field.role == Role::PresetFile && is_waiting_in_library(file)) {
        list_item(preset_stem(file) + ", from the library", false, width - ImGui::GetFrameHeight(), color::dim);
    } else {
        text_field("##path", value, width - ImGui::GetFrameHeight(), std::string(row.field.unset).c_str());
    }
    probe(row.pointer);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::open, "Choose"))
        row.field.role == Role::PresetFile ? context.documents.locate(row.pointer) : ImGui::OpenPopup("files");
    probe(row.pointer + "/choose");
    file_menu(row, value);
}

void code_row(const Row& row, std::string& code) {
    const auto lines = static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(code, '\n') + 1, 3, 14));
    live_lines("##code", code, {room().x, lines * ImGui::GetFontSize() + px(12)});
    probe(row.pointer);
    if (code.empty()) paragraph(row.field.tip);
    for (const Diagnostic& problem : row.context.tab().problems.all()) {
        if (problem.pointer == row.pointer)
            paragraph(problem.message + ". The last good version is playing.", color::error);
    }
}

}  // namespace

void file_menu(const Row& row, std::string& value) {
    if (!ImGui::BeginPopup("files")) return;
    RowContext& context = row.context;
    const bool sprite = row.field.role == Role::TextureFile;
    if (menu_item("From a file…")) sprite ? context.documents.ask_for_texture() : context.documents.locate(row.pointer);
    if (menu_item(std::string(row.field.unset), value.empty())) value.clear();
    if (const Emitter* emitter = context.tab().selected_emitter();
        sprite && emitter != nullptr && has_own_texture(emitter->render) &&
        menu_item("The mesh's own", value == emitter->render.mesh))
        context.documents.set_texture(emitter->render.mesh);
    ImGui::Separator();
    if (row.field.role == Role::MeshFile) {
        for (const std::string_view name : builtin_mesh_names)
            value = menu_item(in_words(name)) ? fmt::format("{}{}", builtin_prefix, name) : value;
    } else if (const std::optional<std::string> chosen = builtin_textures(context, value)) {
        value = *chosen;
        if (sprite) context.documents.set_texture(*chosen);
    }
    ImGui::EndPopup();
}

void text_row(const Row& row, std::string& value) {
    Tab& tab = row.context.tab();
    if (names_file(row.field)) return file_field(row, value, begin_row(row));
    if (row.field.role == Role::Code) return code_row(row, value);
    if (row.field.role == Role::EmitterName)
        return name_choice(row, value, tab.draft.emitters, "Nothing", begin_row(row));
    if (row.field.role == Role::EffectName) {
        if (!tab.draft.effects.empty()) name_choice(row, value, tab.draft.effects, "Nothing", begin_row(row));
        return;
    }
    if (row.field.role == Role::GroupName) {
        if (!tab.draft.groups.empty()) name_choice(row, value, tab.draft.groups, "None", begin_row(row));
        return;
    }
    if (row.field.role == Role::VariantName) {
        const Effect* nested = row.context.selected_nested();
        return name_choice(row, value, nested != nullptr ? nested->variants : Variants(), "Original", begin_row(row));
    }
    if (row.field.role == Role::ParameterName)
        return name_choice(row, value, tab.draft.parameters, "None", begin_row(row));
    if (row.field.role == Role::ClipName) {
        const std::size_t index = tab.selected().value_or(0);
        const Atlas* atlas =
            index < tab.plan->emitters.size() ? tab.plan->emitters[index].assets.sprites->atlas.get() : nullptr;
        if (value.empty() && (atlas == nullptr || atlas->clips.empty())) return;
        return name_choice(row, value, atlas != nullptr ? atlas->clips : std::vector<AtlasClip>(), "All frames",
                           begin_row(row));
    }
    const std::optional<PartRef> part = part_at(tab.draft, row.pointer);
    const float width = part ? begin_row("Name", row.field.tip) : begin_row(row);
    if (std::string typed = value; text_field("##text", typed, width)) {
        if (part) rename_part(tab.draft, *part, typed);
        value = typed;
    }
    probe(row.pointer);
}

void named_file_rows(const Row& row, NamedFiles& files) {
    std::vector<NamedFiles::Entry>& entries = files.entries;
    const auto is_free = [&](const std::string& name) {
        return std::ranges::count(entries, name, &NamedFiles::Entry::name) == 0;
    };
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Named id(i);
        const std::string pointer = row.pointer + "/" + entries[i].name;
        if (std::string name = entries[i].name; text_field("##name", name, room().x * 0.3F) && is_free(name))
            entries[i].name = name;
        probe(pointer + "/name");
        ImGui::SameLine();
        const Field path{.value = &entries[i].path, .role = Role::ImageFile};
        file_field({row.context, path, path, pointer}, entries[i].path, room().x - ImGui::GetFrameHeight());
        ImGui::SameLine(0, 0);
        if (icon_button(icon::close, "Remove")) entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (entries.size() < most_layer_textures && button("Add a texture to sample")) {
        std::string name = "map";
        for (int number = 2; !is_free(name); ++number) name = fmt::format("map{}", number);
        entries.push_back({name, "builtin:noise"});
    }
}

void anchor_row(const Row& row, Anchor& anchor) {
    const Parameters& parameters = row.context.tab().draft.parameters;
    const float width = begin_row(row);
    if (anchor.parameter.empty()) vector_field(&anchor.offset.x, 3, row.style(), width, row.pointer);
    if (!parameters.empty())
        name_choice(row, anchor.parameter, parameters, "The emitter",
                    anchor.parameter.empty() ? begin_sub_row("Follows") : width);
}

}  // namespace mote
