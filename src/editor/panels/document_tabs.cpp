#include "editor/panels/panels.h"

namespace mote {

void draw_document_tabs(Documents& documents, Commands& commands) {
    const float side = ImGui::GetFrameHeight();
    const float most_width = (room().x - 2 * side) / static_cast<float>(documents.tabs.size()) - side - px(4);
    std::optional<std::size_t> closing;
    for (std::size_t i = 0; i < documents.tabs.size(); ++i) {
        const Named id(i);
        const Document& document = documents.tabs[i]->document;
        const std::string title = document.title() + (document.unsaved() ? "*" : "");
        const glm::vec2 low = cursor();
        const glm::vec2 size(std::max(std::min(ImGui::CalcTextSize(title.c_str()).x + px(14), most_width), px(10)),
                             side);
        canvas().AddRectFilled(im(low), im(low + size + glm::vec2(side, 0)),
                               i == documents.current ? color::accent_faint : color::panel, px(3));
        if (ImGui::InvisibleButton("tab", im(size))) documents.current = i;
        probe("tab/" + document.title());
        tooltip(text_of(document.path()));
        draw_text(title, low + glm::vec2(px(10), 0), low + size, i == documents.current ? color::text : color::dim);
        ImGui::SameLine(0, 0);
        if (icon_button(icon::close, "Close")) closing = i;
        ImGui::SameLine(0, px(4));
    }
    if (icon_button(icon::plus, "New effect")) commands.run("New");
    if (!closing) return;
    documents.current = *closing;
    documents.close_tab();
}

}  // namespace mote
