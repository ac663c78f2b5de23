#include "editor/inspector/rows.h"

#include "asset/builtin.h"
#include "editor/inspector/ready_values.h"
#include "editor/model/library.h"
#include "editor/model/shared_edits.h"
#include "editor/model/variant_editing.h"
#include "effect/text.h"

namespace mote {
namespace {

float label_width() {
    return std::floor(std::clamp(ImGui::GetWindowWidth() * 0.32F, px(96), px(170)));
}

template <class Number>
void optional_number(const Row& row, std::optional<Number>& value, Number first) {
    const float width = begin_row(row) - ImGui::GetFrameHeight() - px(4);
    bool set = value.has_value();
    if (ImGui::Checkbox("##set", &set)) value = set ? std::optional(first) : std::nullopt;
    probe(row.pointer + "/set");
    ImGui::SameLine(0, px(4));
    if (!value) return text("Automatic", color::dim);
    auto number = static_cast<double>(*value);
    if (number_field(number, row.style(), width, row.pointer)) value = static_cast<Number>(number);
}

void choice_field(const Choice& choice, float width, const std::string& pointer) {
    const glm::vec2 low = cursor();
    if (std::size_t index = choice.get(); choose(choice.names, index, width)) choice.set(index);
    if (ImGui::IsRectVisible(im(low), im(low + 1.0F)))
        probe(pointer, low, low + glm::vec2(width, ImGui::GetFrameHeight()));
}

void point_rows(const Row& row, Points& points) {
    begin_row(row);
    if (button("Add point") && points.size() < longest_list)
        points.push_back(
            glm::min(points.empty() ? glm::dvec3(0) : points.back() + glm::dvec3(0, 0.5, 0), largest_number));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Named id(i);
        vector_field(&points[i].x, 3, row.style(), begin_sub_row(std::to_string(i + 1)) - ImGui::GetFrameHeight(),
                     fmt::format("{}/{}", row.pointer, i));
        ImGui::SameLine(0, 0);
        if (icon_button(icon::close, "Remove") && points.size() > 2)
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

/// A flipbook that knows its own frames has no use for a grid, so this shows the one that it has.
bool show_own_grid(const Row& row) {
    const Tab& tab = row.context.tab();
    const std::size_t index = tab.selected().value_or(SIZE_MAX);
    const bool is_columns = row.pointer.ends_with("/texture/columns");
    if ((!is_columns && !row.pointer.ends_with("/texture/rows")) || index >= tab.plan->emitters.size()) return false;
    const Texture& texture = tab.draft.emitters[index].texture;
    const Atlas* atlas = tab.plan->emitters[index].assets.sprites->atlas.get();
    if (atlas == nullptr || atlas->plain || !texture.path.starts_with(builtin_prefix) ||
        texture.columns * texture.rows > 1)
        return false;
    const glm::dvec2 grid =
        glm::dvec2(atlas->pages[0].image.width, atlas->pages[0].image.height) / atlas->frames[0].source_size;
    begin_row(label_of(row.field), row.field.tip);
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{:g}, as it was drawn", is_columns ? grid.x : grid.y), color::dim);
    probe_value("own grid" + row.pointer, is_columns ? grid.x : grid.y);
    return true;
}

}  // namespace

NumberStyle Row::style() const {
    NumberStyle style{field.range, field.step, std::string(field.unit)};
    style.whole =
        std::holds_alternative<Integer*>(field.value) || std::holds_alternative<std::optional<Integer>*>(field.value);
    if (const Tab& tab = context.tab(); tab.flat && (field.unit.starts_with('m') || field.unit == "/m")) {
        style.shown_per_stored = field.unit == "/m" ? 1 / tab.draft.pixels_per_meter : tab.draft.pixels_per_meter;
        style.unit.replace(style.unit.find('m'), 1, "px");
    }
    return style;
}

float begin_row(std::string_view label, std::string_view tip, ImU32 shade) {
    const glm::vec2 low = cursor();
    const glm::vec2 size(label_width() - ImGui::GetCursorPosX() + px(10), ImGui::GetFrameHeight());
    ImGui::Dummy(im(size));
    draw_text(label, low, low + size, shade);
    tooltip(tip);
    ImGui::SameLine(0, 0);
    return room().x;
}

float begin_sub_row(std::string_view label) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(12));
    return begin_row(label);
}

bool is_pointed_at(glm::vec2 low, glm::vec2 high) {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
           ImGui::IsMouseHoveringRect(im(low), im(high));
}

bool label_button(float right, const char* glyph, std::string_view tip, bool lit) {
    const glm::vec2 controls = cursor();
    const float side = ImGui::GetFrameHeight();
    ImGui::SetCursorScreenPos({right - side, controls.y});
    canvas().AddRectFilled(im(cursor()), im(cursor() + side), color::panel);
    const bool clicked = icon_button(glyph, tip, lit);
    ImGui::SameLine(0, 0);
    ImGui::SetCursorScreenPos(im(controls));
    return clicked;
}

void offer_revert(Tab& tab, const std::string& pointer, float right) {
    if (label_button(right, icon::reset, "Revert to the original")) tab.revert("Revert an override", {pointer});
}

bool offer_alike(RowContext& context, const std::string& pointer, float right) {
    if (!context.differing.contains(pointer)) return false;
    const glm::vec2 mark(right - ImGui::GetFrameHeight(), cursor().y);
    probe("differs" + pointer, mark, mark + ImGui::GetFrameHeight());
    if (label_button(right, icon::differs, "The selected emitters differ here. Click to make them all as this one is.",
                     true)) {
        Tab& tab = context.tab();
        make_alike(tab.draft, pointer, tab.selection.places(tab.draft));
        tab.edit_name = "Make the selection alike";
    }
    return true;
}

float begin_row(const Row& row) {
    Tab& tab = row.context.tab();
    const bool changed = !same_value(row.field, row.untouched);
    const bool overridden = tab.is_overridden(row.pointer);
    const float side = ImGui::GetFrameHeight();
    const glm::vec2 low = cursor();
    const Diagnostic* loss = row.context.loss_at(row.pointer);
    const float width = loss != nullptr
                            ? begin_row(label_of(row.field),
                                        fmt::format("T{}.\n{}", loss->message.substr(1), row.field.tip), color::warning)
                            : begin_row(label_of(row.field), row.field.tip,
                                        overridden ? color::variant
                                        : changed  ? color::text
                                                   : color::dim);
    if (loss != nullptr) probe("marked" + row.pointer, low, cursor());
    if (overridden) {
        probe("overridden" + row.pointer, low, cursor());
        canvas().AddRectFilled({low.x - px(6), low.y + px(3)}, {low.x - px(3), low.y + side - px(3)}, color::variant,
                               px(1));
    }
    float right = cursor().x;
    const bool pointed = is_pointed_at(low, cursor() + glm::vec2(width, side));
    if (offer_alike(row.context, row.pointer, right)) right -= side;
    if (offer_binding(row, pointed, right)) right -= side;
    if (pointed && overridden) {
        offer_revert(tab, row.pointer, right);
    } else if (pointed && changed && label_button(right, icon::reset, "Reset to the default")) {
        reset(row.field, row.untouched);
    }
    return width;
}

bool vector_field(double* parts, int count, NumberStyle style, float width, const std::string& name) {
    bool changed = false;
    for (int i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, px(3));
        style.mark = count > 1 ? color::axes[i] : 0;
        changed |= number_field(parts[i], style, (width + px(3)) / static_cast<float>(count) - px(3),
                                count > 1 ? fmt::format("{}/{}", name, i) : name);
    }
    return changed;
}

void draw_rows(RowContext& context, const Record& record, const std::string& pointer, std::string_view search) {
    if (type_matches(record, search)) search = {};
    if (record.type) {
        const float width = begin_row("Type");
        offer_alike(context, pointer, cursor().x);
        choice_field(*record.type, width, pointer + "/type");
    }
    const Fields fields = record.fields();
    const Fields defaults = record.defaults();
    for (std::size_t i = 0; i < fields.size(); ++i)
        draw_row({context, fields[i], defaults[i], fmt::format("{}/{}", pointer, fields[i].key)}, search);
}

void draw_row(const Row& row, std::string_view search) {
    if (!matches(row.field, search) || row.field.role == Role::Switch || show_own_grid(row)) return;
    if (name_matches(row.field, search)) search = {};
    const Named id(row.field.key);
    const auto check = [&row](bool& value) {
        begin_row(row);
        const bool changed = ImGui::Checkbox("##on", &value);
        probe(row.pointer);
        return changed;
    };
    std::visit(
        Overloaded{[&](bool* value) { check(*value); },
                   [&](double* value) { number_field(*value, row.style(), begin_row(row), row.pointer); },
                   [&](Integer* value) {
                       const float width = begin_row(row);
                       if (auto number = static_cast<double>(*value);
                           number_field(number, row.style(), width, row.pointer))
                           *value = static_cast<Integer>(number);
                   },
                   [&](std::optional<Integer>* value) {
                       optional_number(row, *value, static_cast<Integer>(row.field.when_set));
                   },
                   [&](std::optional<double>* value) { optional_number(row, *value, row.field.when_set); },
                   [&](glm::dvec2* value) { vector_field(&value->x, 2, row.style(), begin_row(row), row.pointer); },
                   [&](glm::dvec3* value) { vector_field(&value->x, 3, row.style(), begin_row(row), row.pointer); },
                   [&](glm::dvec4* value) {
                       const float width = begin_row(row);
                       probe(row.pointer, cursor(), cursor() + glm::vec2(width, ImGui::GetFrameHeight()));
                       swatch_field(row.context, *value, width);
                   },
                   [&](std::string* value) { text_row(row, *value); },
                   [&](Value* value) { value_row(row, *value); },
                   [&](Track* track) { track_row(row, *track); },
                   [&](Anchor* anchor) { anchor_row(row, *anchor); },
                   [&](Points* points) { point_rows(row, *points); },
                   [&](Parameters* parameters) {
                       (row.field.role == Role::Settings ? setting_rows : parameter_rows)(row, *parameters);
                   },
                   [](Variants* /*the menu edits them*/) {},
                   [](Bindings* /*each row shows its own*/) {},
                   [&](const Choice& choice) { choice_field(choice, begin_row(row), row.pointer); },
                   [&](const Record& record) {
                       record.named != nullptr ? named_file_rows(row, *record.named)
                                               : draw_rows(row.context, record, row.pointer, search);
                   },
                   [&](const List& list) { list_rows(row, list, search); },
                   [&](const OptionalRecord& optional) {
                       if (bool present = optional.present(); check(present)) optional.set_present(present);
                       if (!optional.present()) return;
                       ImGui::Indent(px(12));
                       draw_rows(row.context, optional.record(), row.pointer, search);
                       ImGui::Unindent(px(12));
                   }},
        row.field.value);
    if (const std::string* parameter = row.context.tab().binding_of(row.pointer)) factor_row(*parameter);
}

}  // namespace mote
