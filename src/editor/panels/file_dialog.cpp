#include "editor/panels/file_dialog.h"

#include <algorithm>

#include "asset/image.h"
#include "editor/widgets/basics.h"
#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

namespace fs = std::filesystem;

bool is_folder(const Path& path) {
    std::error_code unreadable;
    return fs::is_directory(path, unreadable);
}

bool suits(const std::string& name, FileRequest::Kind kind) {
    constexpr std::array<std::string_view, 6> extensions = {
        ".json.motepack.plist.pex.p.party.tscn.prefab.unity.",
        ".png.jpg.jpeg.tga.bmp.psd.hdr.webp.tif.tiff.dds.exr.gif.apng.ase.aseprite.json.atlas.txt.xml.plist.tres.meta.",
        ".obj.gltf.glb.fbx.",
        ".png.gif.apng.webp.mp4.webm.",
        "",
        ".png.jpg.jpeg.tga.bmp.psd.webp.tif.tiff."};
    const std::string extension = lower_case(text_of(path_from(name).extension()));
    // Unity puts one beside every file and folder.
    if (extension == ".meta" &&
        std::ranges::count(image_endings, lower_case(text_of(path_from(name).stem().extension()))) == 0)
        return false;
    return !extension.empty() &&
           extensions[static_cast<std::size_t>(kind)].find(extension + ".") != std::string_view::npos;
}

}  // namespace

void FileDialog::go_to(const Path& folder, FileRequest::Kind kind) {
    folder_ = (folder / "").lexically_normal().parent_path();
    complaint_.clear();
    entries_.clear();
    for (const std::string& name : list_folder(folder_)) {
        const bool inner = is_folder(folder_ / path_from(name));
        if (!name.starts_with('.') && (inner || suits(name, kind))) entries_.push_back({name, inner});
    }
    std::ranges::stable_sort(entries_, std::greater(), &Entry::is_folder);
}

void FileDialog::load_thumbnail(Entry& entry) const {
    entry.tried = true;
    const Path path = folder_ / path_from(entry.name);
    if (Diagnostics ignored; entry.name.ends_with(".mote.json")) {
        if (const auto effect = read_preset_file(path, ignored))
            entry.preview = std::make_unique<Preview>(studio_.context, studio_.assets, *effect, folder_);
    } else if (Result<Atlas> atlas = load_atlas(path)) {
        Image& page = atlas->pages[0].image;
        const int shrink = std::max(page.width, page.height) / 160 + 1;
        premultiply(page);
        entry.picture = std::make_shared<const Image>(
            resized(page, std::max(page.width / shrink, 1), std::max(page.height / shrink, 1)));
    }
}

void FileDialog::draw_places(const FileRequest& request, float height) {
    ImGui::BeginChild("places", {px(150), height});
    if (list_item("Home", folder_ == home_folder())) go_to(home_folder(), request.kind);
    if (list_item("This effect", folder_ == documents_.tab().document.folder()))
        go_to(documents_.tab().document.folder(), request.kind);
    ImGui::Separator();
    if (settings_.bookmarks.empty()) paragraph("The star keeps a folder here.");
    for (const Place& place : settings_.bookmarks) {
        const Named id(place.path);
        if (list_item(text_of(path_from(place.path).filename()), folder_ == path_from(place.path)))
            go_to(path_from(place.path), request.kind);
        tooltip(place.path);
    }
    ImGui::EndChild();
}

bool FileDialog::draw_entries(const FileRequest& request, float height) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::field);
    begin_panel("entries", {0, height});
    const glm::vec2 size(px(112), px(100));
    std::optional<Path> entered;
    bool taken = false;
    bool may_load = true;
    for (Entry& entry : entries_) {
        const Named id(entry.name);
        if (&entry != entries_.data()) flow(size.x);
        const glm::vec2 low = cursor();
        const glm::vec2 high = low + size - glm::vec2(0, px(20));
        if (ImGui::Selectable("##entry", entry.name == name_,
                              ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups, im(size))) {
            if (entry.is_folder) entered = folder_ / path_from(entry.name);
            if (!entry.is_folder) name_ = entry.name;
            taken = !entry.is_folder && ImGui::IsMouseDoubleClicked(0);
        }
        probe("file/" + entry.name);
        tooltip(entry.name);
        if (!ImGui::IsItemVisible()) continue;
        if (!entry.is_folder && !entry.tried && std::exchange(may_load, false)) load_thumbnail(entry);
        if (entry.preview) entry.preview->draw(studio_.renderer, low, high, false);
        if (entry.picture)
            draw_fitted(studio_.pictures.texture(entry.picture, *entry.picture, true),
                        {entry.picture->width, entry.picture->height}, low, high);
        if (!entry.preview && !entry.picture)
            canvas().AddText(nullptr, px(36), im((low + high) / 2.0F - px(17)),
                             entry.is_folder ? color::accent_medium : color::hovered,
                             entry.is_folder ? icon::folder : icon::file);
        draw_text(entry.name, {low.x, high.y}, low + size, color::text, 0.5F);
    }
    if (entries_.empty() && !request.save_as && request.kind != FileRequest::Kind::Folder)
        paragraph("Nothing here that Mote can use.");
    studio_.animating |= !may_load;
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (entered) go_to(*entered, request.kind);
    return taken;
}

void FileDialog::offer_new_folder(const FileRequest& request) {
    ImGui::SameLine();
    if (button("New folder", false, px(100))) {
        new_folder_.clear();
        ImGui::OpenPopup("new folder");
    }
    if (!ImGui::BeginPopup("new folder")) return;
    if (ImGui::IsWindowAppearing()) focus_next_field();
    if (live_text("##name", new_folder_, px(200), "Its name", ImGuiInputTextFlags_EnterReturnsTrue) &&
        !new_folder_.empty()) {
        const Path folder = folder_ / path_from(new_folder_);
        if (make_folder(folder)) go_to(folder, request.kind);
        takes_focus_ = true;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool FileDialog::make_folder(const Path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    complaint_ = error ? error.message() : "";
    return !error;
}

void FileDialog::accept(const FileRequest& request, bool takes_folder) {
    Path path = takes_folder              ? folder_
                : name_.starts_with("~/") ? home_folder() / path_from(name_.substr(2))
                                          : folder_ / path_from(name_);
    takes_focus_ = true;
    if (request.kind == FileRequest::Kind::Folder) {
        prompts_.file_request.reset();
        return request.then(path);
    }
    if (request.save_as && !make_folder(path.parent_path())) return;
    if (!takes_folder && is_folder(path)) {
        name_ = request.save_as.value_or("");
        return go_to(path, request.kind);
    }
    if (request.save_as && !lower_case(text_of(path)).ends_with(request.ending.substr(request.ending.rfind('.'))))
        path += request.ending;
    std::error_code absent;
    const bool exists = fs::exists(path, absent);
    complaint_ = !request.save_as && !exists && name_.find('%') == std::string::npos ? "There is no such file." : "";
    if (!complaint_.empty()) return;
    prompts_.file_request.reset();
    // For one of the effect's own files, the caller has a refusal or a question of its own.
    if (!request.save_as || !exists || documents_.output_rules(false).sources().has(path)) return request.then(path);
    prompts_.questions.push_back({"Replace the file?",
                                  text_of(path) + " exists already.",
                                  {{"Replace", [request, path] { request.then(path); }}, {"Cancel", {}}}});
}

void FileDialog::draw() {
    if (!prompts_.file_request) return;
    const FileRequest request = *prompts_.file_request;
    if (!std::exchange(open_, true)) {
        go_to(!request.folder.empty()                                        ? request.folder
              : folder_.empty() || !documents_.tab().document.path().empty() ? documents_.tab().document.folder()
                                                                             : Path(folder_),
              request.kind);
        name_ = request.save_as.value_or("");
        takes_focus_ = true;
    }
    if (!begin_dialog(request.title.c_str(), {840, 540})) return;
    if (icon_button(icon::up, "Up one folder")) go_to(folder_.parent_path(), request.kind);
    ImGui::SameLine();
    if (std::string typed = text_of(folder_); text_field(
            "##folder", typed, room().x - px(request.save_as || request.kind == FileRequest::Kind::Folder ? 136 : 30)))
        go_to(path_from(typed), request.kind);
    ImGui::SameLine();
    std::vector<Place>& bookmarks = settings_.bookmarks;
    const Place here{text_of(folder_)};
    if (icon_button(icon::star, "Bookmark this folder", std::ranges::count(bookmarks, here) > 0) &&
        std::erase(bookmarks, here) == 0)
        bookmarks.push_back(here);

    if (request.save_as || request.kind == FileRequest::Kind::Folder) offer_new_folder(request);
    const float height = room().y - ImGui::GetFrameHeightWithSpacing();
    draw_places(request, height);
    ImGui::SameLine();
    bool accepted = draw_entries(request, height);
    draw_text(complaint_, cursor(), cursor() + glm::vec2(px(150), ImGui::GetFrameHeight()), color::error);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(156));
    const bool offers_folder = request.kind == FileRequest::Kind::Texture;
    if (std::exchange(takes_focus_, false)) focus_next_field();
    accepted |= live_text("##name", name_, room().x - px(offers_folder ? 308 : 172), "A name or a path",
                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    probe("file name");
    ImGui::SameLine();
    const bool takes_folder = offers_folder && button("Folder as frames", false, px(130));
    ImGui::SameLine();
    accepted |= button(request.save_as                             ? "Save"
                       : request.kind == FileRequest::Kind::Folder ? "Choose"
                                                                   : "Open",
                       true, px(80));
    ImGui::SameLine();
    if (button("Cancel", false, px(80)) || pressed(ImGuiKey_Escape)) prompts_.file_request.reset();
    if (accepted || takes_folder) accept(request, takes_folder);
    if (!prompts_.file_request) {
        open_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace mote
