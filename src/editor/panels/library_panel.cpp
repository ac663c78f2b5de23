#include "editor/panels/library_panel.h"

#include <fmt/format.h>
#include <sstream>

#include "editor/model/borrowing.h"
#include "editor/model/library.h"
#include "editor/ui/probe.h"
#include "editor/widgets/basics.h"
#include "effect/row_pointer.h"
#include "effect/text.h"

namespace mote {
namespace {

using ItemKind = ProjectFile::Kind;

constexpr const char* preset_payload = "library preset";
constexpr std::array<std::string_view, 4> item_kinds = {"Effects", "Emitters", "Textures", "Meshes"};
constexpr std::array<std::string_view, 4> item_probes = {"preset/", "template/", "texture/", "mesh/"};

Path file_of(const CatalogItem& item) {
    return item.effect != nullptr ? library_file(*item.effect) : item.file;
}

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace

std::optional<Path> dropped_preset() {
    if (!ImGui::BeginDragDropTarget()) return std::nullopt;
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(preset_payload);
    auto file = payload != nullptr ? std::optional(path_from(static_cast<const char*>(payload->Data))) : std::nullopt;
    ImGui::EndDragDropTarget();
    return file;
}

void LibraryPanel::apply_filter() {
    filter_.version = studio_.project.version();
    if (studio_.project.listing().root.empty()) filter_.folder.reset();
    if (std::exchange(applied_, filter_) == filter_) return;
    shown_ = catalog_of(filter_.kind, studio_.project.listing());
    folders_.clear();
    std::map<std::string, int> uses;
    for (const CatalogItem& item : shown_) {
        for (Path folder = path_from(item.folder); !folder.empty(); folder = folder.parent_path())
            folders_.insert(text_of(folder));
        for (const std::string& tag : words_of(item.tags)) ++uses[tag];
    }
    tags_.clear();
    for (const auto& [tag, count] : uses) tags_.push_back(tag);
    std::ranges::stable_sort(tags_, std::greater(), [&](const std::string& tag) { return uses[tag]; });
    std::erase_if(shown_, [this](const CatalogItem& item) {
        const bool is_placed = filter_.folder ? !item.file.empty() && (filter_.folder->empty() ||
                                                                       lies_within(item.folder, *filter_.folder))
                                              : !filter_.only_builtin || item.file.empty();
        return !is_placed || !matches_search(item.name + " " + item.tags + " " + item.folder, filter_.search) ||
               (!filter_.tag.empty() && std::ranges::count(words_of(item.tags), filter_.tag) == 0);
    });
}

void LibraryPanel::draw_folder_choice() {
    const ProjectListing& project = studio_.project.listing();
    const std::string root = text_of(project.root.filename());
    const std::string label = project.root.empty()   ? "No project"
                              : filter_.folder       ? (filter_.folder->empty() ? root : *filter_.folder)
                              : filter_.only_builtin ? "Built in"
                                                     : "Everything";
    const glm::vec2 low = cursor();
    if (ImGui::Button("##folders", {px(130), 0})) ImGui::OpenPopup("folders");
    probe("library folders");
    draw_text(fmt::format("{}  {}", icon::folder, label), low + glm::vec2(px(8), 0), vec(ImGui::GetItemRectMax()));
    if (!ImGui::BeginPopup("folders")) return;
    const auto offer = [&](const std::string& name, const std::optional<std::string>& folder, bool only_builtin) {
        if (!list_item(name, filter_.folder == folder && filter_.only_builtin == only_builtin, px(280))) return;
        filter_.folder = folder;
        filter_.only_builtin = only_builtin;
    };
    if (!project.root.empty()) {
        offer("Everything", std::nullopt, false);
        offer("Built in", std::nullopt, true);
        offer(root, "", false);
        for (const std::string& folder : folders_) offer(fmt::format("{}/{}", root, folder), folder, false);
        if (!project.is_whole) text("The folder is too large to list it all.", color::warning);
        ImGui::Separator();
    }
    if (menu_item("Choose a project folder…")) commands_.run_later("Choose a project folder…");
    ImGui::EndPopup();
}

void LibraryPanel::draw_filter() {
    probe("library kind", cursor(), cursor() + glm::vec2(px(100), ImGui::GetFrameHeight()));
    if (auto kind = static_cast<std::size_t>(filter_.kind); choose(item_kinds, kind, px(100)))
        filter_ = {.kind = static_cast<ItemKind>(kind), .search = {}, .tag = {}, .folder = {}};
    ImGui::SameLine();
    draw_folder_choice();
    ImGui::SameLine();
    live_text("##search", filter_.search, px(130), "Search", ImGuiInputTextFlags_AutoSelectAll);
    probe("search presets");
    const auto toggle = [this](const std::string& tag) { filter_.tag = filter_.tag == tag ? "" : tag; };
    std::size_t shown = 0;
    for (; shown < tags_.size(); ++shown) {
        ImGui::SameLine();
        if (room().x < ImGui::CalcTextSize(tags_[shown].c_str()).x + px(48)) break;
        if (button(tags_[shown], filter_.tag == tags_[shown])) toggle(tags_[shown]);
    }
    const auto others = std::span(tags_).subspan(shown);
    if (!others.empty() && icon_button(icon::more, "More tags", std::ranges::count(others, filter_.tag) > 0))
        ImGui::OpenPopup("tags");
    if (!ImGui::BeginPopup("tags")) return;
    for (const std::string& tag : others) {
        if (menu_item(tag, filter_.tag == tag)) toggle(tag);
    }
    ImGui::EndPopup();
}

void LibraryPanel::take(const CatalogItem& item) {
    const std::string path = item.path_from(documents_.tab().document.folder());
    switch (item.kind) {
        case ItemKind::Emitter: return composer_.add_from(item);
        case ItemKind::Texture: return documents_.set_texture(path);
        case ItemKind::Mesh: return documents_.offer_mesh(path);
        default: return item.effect != nullptr ? documents_.open_copy(*item.effect) : documents_.open(item.file);
    }
}

void LibraryPanel::offer_parts(const CatalogItem& item) {
    if (!offered_) return text(offered_.error(), color::error);
    if (menu_item("Nest the whole effect")) composer_.nest(file_of(item));
    if (offered_->emitters.empty()) return;
    ImGui::Separator();
    text("Or add one of its emitters", color::dim);
    Tab& tab = documents_.tab();
    for (std::size_t i = 0; i < offered_->emitters.size(); ++i) {
        if (!menu_item(offered_->emitters[i].name)) continue;
        tab.select(borrow_emitter(tab.draft, *offered_, i));
        tab.edit_name = fmt::format("Add {} from {}", offered_->emitters[i].name, item.name);
    }
}

void LibraryPanel::draw_card(const CatalogItem& item, glm::vec2 size) {
    const glm::vec2 low = cursor();
    const float side = item.kind == ItemKind::Effect ? ImGui::GetFrameHeight() : 0;
    if (cards_.draw(item, size, side)) take(item);
    probe(std::string(item_probes[static_cast<std::size_t>(item.kind)]) + item.name);
    if (item.kind != ItemKind::Effect) return;
    const bool asks = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (ImGui::BeginDragDropSource()) {
        const std::string file = text_of(file_of(item));
        ImGui::SetDragDropPayload(preset_payload, file.c_str(), file.size() + 1);
        text("Nest " + item.name);
        text("Drop it on an emitter to play it on an event.", color::dim);
        ImGui::EndDragDropSource();
    }
    ImGui::SetCursorScreenPos(im(low + size - side));
    if (icon_button(icon::plus, "Add it, or one of its emitters, to the open effect") || asks) {
        offered_ = effect_of_item(item, documents_.tab().document.folder(), studio_.assets);
        ImGui::OpenPopup("emitters");
    }
    probe("borrow/" + item.name);
    if (!ImGui::BeginPopup("emitters")) return;
    offer_parts(item);
    ImGui::EndPopup();
}

void LibraryPanel::draw() {
    apply_filter();
    draw_filter();
    ImGui::BeginChild("cards", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (filter_ != applied_) ImGui::SetScrollY(0);
    if (shown_.empty()) paragraph("Nothing matches.");
    Cards::draw_grid(shown_.size(), px(filter_.kind == ItemKind::Effect ? 140 : 116),
                     [this](std::size_t i, glm::vec2 size) { draw_card(shown_[i], size); });
    ImGui::EndChild();
}

void LibraryPanel::draw_templates() {
    if (std::exchange(opens_templates_, false)) ImGui::OpenPopup("templates");
    if (!ImGui::BeginPopup("templates")) return;
    heading("Add an emitter");
    const std::vector<CatalogItem> items = catalog_of(ItemKind::Emitter, studio_.project.listing());
    ImGui::BeginChild("cards", {px(410), px(items.size() > 9 ? 440 : 382)});
    Cards::draw_grid(items.size(), px(126), [&](std::size_t i, glm::vec2 size) {
        if (cards_.draw(items[i], size)) {
            take(items[i]);
            ImGui::CloseCurrentPopup();
        }
        probe("template/" + items[i].name);
    });
    ImGui::EndChild();
    ImGui::EndPopup();
}

}  // namespace mote
