#include "editor/panels/manual.h"

#include "editor/ui/imgui_versions.h"
#include "editor/ui/probe.h"
#include "editor/widgets/basics.h"
#include "effect/text.h"

namespace mote {
namespace {

std::string plain_text(const PageBlock& block) {
    std::string words;
    for (const TextRun& run : block.runs) words += run.text;
    return words;
}

/// As a link names it.
std::string anchor_of(const PageBlock& heading) {
    std::string anchor = lower_case(plain_text(heading));
    std::erase_if(anchor, [](char letter) { return std::string_view(",.:'`").find(letter) != std::string_view::npos; });
    std::ranges::replace(anchor, ' ', '-');
    return anchor;
}

std::string page_title(std::string_view name) {
    const std::string_view text = manual_file(name);
    return std::string(trimmed(text.substr(1, text.find('\n'))));
}

bool leads_somewhere(const std::string& link) {
    return link.starts_with('#') || !manual_file(link.substr(0, link.find('#'))).empty();
}

}  // namespace

void Manual::show(const std::string& link) {
    const std::size_t mark = std::min(link.find('#'), link.size());
    if (mark > 0) page_ = link.substr(0, mark);
    blocks_ = read_manual_page(page_);
    wanted_heading_ = link.substr(std::min(mark + 1, link.size()));
    images_.clear();
    is_open_ = true;
}

void Manual::draw_words(const PageBlock& block) {
    const glm::vec2 corner = cursor();
    const float width = room().x;
    const float line = std::floor(ImGui::GetFontSize() * 1.35F);
    glm::vec2 pen(0);
    for (const TextRun& run : block.runs) {
        const bool is_link = leads_somewhere(run.link);
        need_glyphs(run.text);
        if (run.is_strong) ImGui::PushFont(heading_font());
        for (std::string_view rest = run.text; !rest.empty();) {
            const std::string_view word = rest.substr(0, std::min(rest.find(' '), rest.size() - 1) + 1);
            rest.remove_prefix(word.size());
            const char* end = word.data() + word.size();
            const float length = ImGui::CalcTextSize(word.data(), end).x;
            if (pen.x > 0 && pen.x + length > width && word.size() > 2) pen = {0, pen.y + line};
            const glm::vec2 low = glm::floor(corner + pen);
            canvas().AddText(im(low),
                             is_link       ? color::accent
                             : run.is_code ? color::nested
                                           : color::text,
                             word.data(), end);
            pen.x += length;
            if (!is_link || !ImGui::IsRectVisible(im(low), im(low + line))) continue;
            probe("link/" + run.link, low, low + glm::vec2(length, line));
            if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(im(low), im(low + glm::vec2(length, line))))
                continue;
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (ImGui::IsMouseClicked(0)) followed_ = run.link;
        }
        if (run.is_strong) ImGui::PopFont();
    }
    ImGui::Dummy({width, pen.y + line});
}

void Manual::draw_picture(const std::string& name) {
    std::shared_ptr<const Image>& image = images_[name];
    if (!image) image = std::make_shared<const Image>(decode_image(manual_file(name)).value_or(Image{}));
    if (image->width == 0) return;
    const glm::vec2 size = glm::vec2(image->width, image->height) * (room().x / static_cast<float>(image->width));
    draw_fitted(pictures_.texture(image, *image, false), size, cursor(), cursor() + size);
    ImGui::Dummy(im(size));
}

void Manual::draw_block(const PageBlock& block) {
    if (block.kind == PageBlock::Kind::Image) return draw_picture(block.runs.front().link);
    if (block.kind == PageBlock::Kind::Code) return paragraph(plain_text(block), color::nested);
    if (block.kind == PageBlock::Kind::Heading) {
        if (wanted_heading_ == anchor_of(block)) ImGui::SetScrollHereY(0);
        ImGui::Dummy({0, px(6)});
        heading(plain_text(block));
        return ImGui::Separator();
    }
    if (!block.marker.empty()) {
        text(block.marker, color::dim);
        ImGui::SameLine(px(24));
    }
    draw_words(block);
}

void Manual::draw_page_choice() {
    ImGui::SetNextItemWidth(room().x);
    if (!ImGui::BeginCombo("##page", page_title(page_).c_str(), ImGuiComboFlags_HeightLargest)) return;
    for (const std::string_view name : manual_page_names()) {
        if (list_item(page_title(name), name == page_)) followed_ = name;
    }
    ImGui::EndCombo();
}

void Manual::draw() {
    if (const std::optional<std::string> link = std::exchange(followed_, std::nullopt)) show(*link);
    if (!is_open_) return;
    ImGui::SetNextWindowPos({px(230), px(95)}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(im(glm::min(glm::vec2(px(420), px(520)), vec(ImGui::GetIO().DisplaySize) * 0.8F)),
                             ImGuiCond_FirstUseEver);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::panel);
    if (ImGui::Begin("Manual", &is_open_)) {
        probe_value("manual/" + page_, 1);
        draw_page_choice();
        ImGui::BeginChild("page", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
        if (wanted_heading_ == "") ImGui::SetScrollY(0);
        for (std::size_t i = 0; i < blocks_.size();) {
            const Named id(i);
            const unsigned columns = blocks_[i].columns;
            if (columns == 0 || !ImGui::BeginTable("table", static_cast<int>(columns),
                                                   ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchSame)) {
                draw_block(blocks_[i++]);
                continue;
            }
            for (; i < blocks_.size() && blocks_[i].columns == columns; ++i) {
                ImGui::TableNextColumn();
                draw_words(blocks_[i]);
            }
            ImGui::EndTable();
        }
        wanted_heading_.reset();
        ImGui::EndChild();
    }
    ImGui::End();
    ImGui::PopStyleColor();
}

}  // namespace mote
