#include "editor/panels/cards.h"

#include <fmt/format.h>
#include <mote.h>

#include "editor/ui/imgui_versions.h"
#include "editor/widgets/basics.h"
#include "effect/preset.h"
#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

constexpr glm::ivec2 still_size{216, 160};
constexpr std::size_t most_stills_in_memory = 200;
constexpr std::size_t most_stills_on_disk = 5000;

/// Of the effect, and of when each file that it names was changed.
std::uint64_t digest_of(Effect effect, const Path& folder) {
    std::string text = mote_version() + write_preset(effect);
    for_each_field(record(effect), "", [&](const Field& field, const std::string& /*pointer*/) {
        if (!names_file(field) || std::get<std::string*>(field.value)->empty()) return;
        std::error_code builtin_or_missing;
        const Path file = folder / path_from(*std::get<std::string*>(field.value));
        text += std::to_string(std::filesystem::last_write_time(file, builtin_or_missing).time_since_epoch().count());
    });
    return stable_hash(text);
}

std::unique_ptr<Preview> preview_of(const CatalogItem& item, const Effect& effect, Context& context, AssetCache& assets,
                                    const Path& folder) {
    auto preview = std::make_unique<Preview>(context, assets, effect, folder);
    if (item.kind == ProjectFile::Kind::Texture || item.kind == ProjectFile::Kind::Mesh) {
        const bool is_mesh = item.kind == ProjectFile::Kind::Mesh;
        preview->camera.center = {0, is_mesh ? 0.25 : 0, 0};
        preview->camera.extent = is_mesh ? 1.8 : 1.1;
        preview->survey = {.best_time = 0.5};
    }
    return preview;
}

}  // namespace

Cards::Cards(Studio& studio) : studio_(studio), folder_(state_folder() / "thumbnails") {
    std::error_code only_slower;
    if (list_folder(folder_).size() > most_stills_on_disk) std::filesystem::remove_all(folder_, only_slower);
    std::filesystem::create_directories(folder_, only_slower);
}

Result<Image> Cards::make_still(const CatalogItem& item) {
    AssetCache assets;  // Its own, so that browsing keeps no textures.
    const Result<Effect> effect = effect_of_item(item, folder_, assets);
    if (!effect) return failure(effect.error());
    const Path file = folder_ / fmt::format("{:016x}.png", digest_of(*effect, folder_));
    if (Result<Image> kept = read_file(file).and_then(decode_image)) return kept;
    Image image = preview_of(item, *effect, studio_.context, assets, folder_)->still(studio_.renderer, still_size);
    static_cast<void>(write_file(file, encode_png(image)));
    return image;
}

const Cards::Still* Cards::still_of(const CatalogItem& item) {
    const auto now = std::chrono::steady_clock::now;
    const int frame = ImGui::GetFrameCount();
    if (std::exchange(frame_, frame) != frame) {
        deadline_ = now() + std::chrono::milliseconds(8);
        if (stills_.size() > most_stills_in_memory)
            std::erase_if(stills_, [&](const auto& entry) { return entry.second.last_frame < frame - 1; });
    }
    auto found = stills_.find(item.id());
    if (found == stills_.end() || found->second.changed != item.changed) {
        studio_.animating = true;
        // The window's first picture does not wait for these.
        if (frame <= 2 || now() > deadline_) return nullptr;
        Result<Image> image = make_still(item);
        Still made{nullptr, image ? "" : image.error(), item.changed};
        if (image) made.image = std::make_shared<const Image>(*std::move(image));
        found = stills_.insert_or_assign(item.id(), std::move(made)).first;
        played_.clear();
    }
    found->second.last_frame = frame;
    return &found->second;
}

void Cards::play(const CatalogItem& item, glm::vec2 low, glm::vec2 high) {
    if (std::exchange(played_, item.id()) != item.id()) {
        AssetCache assets;
        const Result<Effect> effect = effect_of_item(item, folder_, assets);
        preview_ = effect ? preview_of(item, *effect, studio_.context, assets, folder_) : nullptr;
    }
    if (preview_) preview_->draw(studio_.renderer, low, high, true);
    studio_.animating = true;
}

bool Cards::draw(const CatalogItem& item, glm::vec2 size, float room_after_name) {
    const glm::vec2 low = cursor();
    const glm::vec2 high = low + size - glm::vec2(0, ImGui::GetFrameHeight());
    const bool clicked = ImGui::InvisibleButton("picture", im(high - low)) && ImGui::GetDragDropPayload() == nullptr;
    canvas().AddRectFilled(im(low), im(high), color::field);
    const Still* still = still_of(item);
    if (still != nullptr && !still->image) {
        draw_text(icon::warning, low, high, color::warning, 0.5F);
        tooltip(still->problem);
    } else if (still != nullptr) {
        draw_fitted(studio_.pictures.texture(still->image, *still->image, false), still_size, low, high);
        if (ImGui::IsItemHovered()) play(item, low, high);
        if (!item.file.empty()) tooltip(item.folder + (item.folder.empty() ? "" : "/") + text_of(item.file.filename()));
    }
    if (ImGui::IsItemHovered()) canvas().AddRect(im(low), im(high), color::accent, 0, 0, px(2));
    if (!item.file.empty()) draw_text(icon::folder, low + px(4), low + px(22), color::accent);
    draw_text(item.name, {low.x + px(2), high.y}, low + size - glm::vec2(room_after_name, 0));
    return clicked;
}

void Cards::draw_grid(std::size_t count, float least_width,
                      const std::function<void(std::size_t, glm::vec2)>& draw_item) {
    const auto across = std::max(static_cast<std::size_t>(room().x / least_width), std::size_t{1});
    const float width = std::floor(room().x / static_cast<float>(across) - px(6));
    const glm::vec2 size(width, std::floor(width * 0.74F) + ImGui::GetFrameHeight());
    const glm::vec2 pitch = size + glm::vec2(px(6), px(4));
    const glm::vec2 corner = cursor();
    const auto first = static_cast<std::size_t>(std::max(ImGui::GetWindowPos().y - corner.y, 0.0F) / pitch.y);
    const std::size_t rows = static_cast<std::size_t>(ImGui::GetWindowHeight() / pitch.y) + 2;
    for (std::size_t i = first * across; i < std::min(count, (first + rows) * across); ++i) {
        const Named id(i);
        ImGui::SetCursorScreenPos(im(corner + pitch * glm::vec2(i % across, i / across)));
        draw_item(i, size);
    }
    ImGui::SetCursorScreenPos(im(corner + pitch * glm::vec2(0, (count + across - 1) / across)));
    ImGui::Dummy({1, 0});
}

}  // namespace mote
