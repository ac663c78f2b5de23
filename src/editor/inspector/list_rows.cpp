// Rows for lists: stages, events, colliders, lights and a material's layers.
#include "editor/inspector/rows.h"
#include "editor/widgets/pictures.h"
#include "effect/text.h"

namespace mote {
namespace {

class ListRows {
public:
    ListRows(const Row& row, const List& list)
        : row_(row), list_(list), is_layers_(row.field.role == Role::Layers), noun_(lower_case(label_of(row.field))) {
        noun_.pop_back();
        if (row.field.unset != Field().unset) noun_ = row.field.unset;
    }

    void draw(std::string_view search) {
        if (row_.context.differing.contains(row_.pointer)) {
            begin_row(label_of(row_.field));
            offer_alike(row_.context, row_.pointer, cursor().x);
            ImGui::AlignTextToFramePadding();
            text(" Each has a list of its own", color::dim);
        }
        for (std::size_t i = 0; i < list_.size(); ++i) {
            const Named id(i);
            const Record item = list_.at(i);
            const std::string pointer = fmt::format("{}/{}", row_.pointer, i);
            if (!search.empty() && !any_matches(item, search)) continue;
            if (!draw_title(item, i, pointer)) return;
            if (!is_folded() || !search.empty())
                draw_rows(row_.context, {item.fields, item.defaults, item.unknown}, pointer,
                          type_matches(item, search) ? "" : search);
            if (is_layers_) draw_problems(pointer);
        }
        if (list_.size() >= (is_layers_ ? most_layers : longest_list)) return;
        if (search.empty()) return draw_adder();
        for (const auto& [type, name] : types_to_offer(row_.field, search)) {
            if (button(fmt::format("{}  Add {}: {}", icon::plus, noun_, in_words(name)), true, room().x))
                list_.append().type->set(type);
            probe(fmt::format("offer/{}", name));
        }
    }

private:
    static bool& is_folded() { return *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("folded")); }

    /// False if the list changed.
    bool draw_title(const Record& item, std::size_t index, const std::string& pointer) {
        const Fields fields = item.fields();
        const auto switch_row = std::ranges::find(fields, Role::Switch, &Field::role);
        bool* enabled = switch_row != fields.end() ? std::get<bool*>(switch_row->value) : nullptr;
        const bool is_on = enabled == nullptr || *enabled;

        const float side = ImGui::GetFrameHeight();
        const glm::vec2 low = cursor();
        const glm::vec2 size(room().x, is_layers_ ? px(48) : side);
        const float title_width = std::max(size.x - side * (enabled != nullptr ? 4.0F : 3.0F), 1.0F);
        canvas().AddRectFilled(im(low), im(low + size), color::faded(color::raised, 110), px(3));
        ImGui::BeginGroup();
        if (ImGui::InvisibleButton("title", {title_width, size.y}) && is_layers_) is_folded() = !is_folded();
        probe(pointer + "/title");
        float indent = px(6);
        if (is_layers_) {
            draw_text(is_folded() ? icon::collapsed : icon::expanded, low + glm::vec2(indent, 0), low + size,
                      color::dim);
            draw_thumbnail(index, low + glm::vec2(px(26), px(2)), size.y - px(4));
            indent = size.y + px(32);
        }
        draw_text(item.type ? in_words(type_name(item)) : fmt::format("{} {}", in_words(noun_), index + 1),
                  low + glm::vec2(indent, 0), low + glm::vec2(title_width, size.y), is_on ? color::accent : color::dim);

        glm::vec2 next = low + glm::vec2(title_width, std::floor((size.y - side) / 2));
        const auto pressed = [&](const char* glyph, const char* tip, const char* name) {
            ImGui::SetCursorScreenPos(im(next));
            next.x += side;
            const bool clicked = icon_button(glyph, tip);
            probe(pointer + name);
            return clicked;
        };
        if (enabled != nullptr)
            *enabled ^= pressed(is_on ? icon::eye : icon::eye_shut, "Turn it on or off", "/enabled");
        const bool up = pressed(icon::up, "Move up", "/up") && index > 0;
        const bool down = pressed(icon::down, "Move down", "/down") && index + 1 < list_.size();
        const bool remove = pressed(icon::close, "Remove", "/remove");
        ImGui::EndGroup();
        if (up || down) list_.swap(index, up ? index - 1 : index + 1);
        if (remove) list_.erase(index);
        return !up && !down && !remove;
    }

    void draw_thumbnail(std::size_t layer, glm::vec2 low, float side) {
        RowContext& context = row_.context;
        const std::optional<std::size_t> emitter = context.tab().selected();
        if (!emitter || !ImGui::IsRectVisible(im(low), im(low + side))) return;
        const GLuint picture =
            context.thumbnails.after(context.tab().plan, *emitter, layer, static_cast<int>(2 * side));
        if (picture != 0) draw_fitted(picture, glm::vec2(side), low, low + side, true);
    }

    void draw_problems(const std::string& pointer) const {
        for (const Diagnostic& problem : row_.context.tab().problems.all()) {
            if (problem.pointer == pointer) paragraph(problem.message + ". The layer is left out.", color::error);
        }
    }

    void draw_adder() {
        const bool clicked = button(fmt::format("{}  Add {}", icon::plus, noun_), false, room().x);
        probe(row_.pointer + "/add");
        // An item is made to learn its kinds, and taken back unless one is chosen.
        if (!clicked && !ImGui::IsPopupOpen("kind")) return;
        const std::optional<Choice> kind = list_.append().type;
        if (!kind) return;
        if (clicked) ImGui::OpenPopup("kind");
        bool chosen = false;
        if (ImGui::BeginPopup("kind")) {
            for (std::size_t i = 0; i < kind->names.size(); ++i) {
                if ((row_.field.role == Role::CodeOnly && i > 0) || !menu_item(in_words(kind->names[i]))) continue;
                kind->set(i);
                chosen = true;
            }
            ImGui::EndPopup();
        }
        if (!chosen) list_.erase(list_.size() - 1);
    }

    const Row& row_;
    const List& list_;
    bool is_layers_;
    std::string noun_;
};

}  // namespace

void list_rows(const Row& row, const List& list, std::string_view search) {
    ListRows(row, list).draw(search);
}

}  // namespace mote
