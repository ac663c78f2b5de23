// Rows for what is picked at random, and what changes over life.

#include "editor/inspector/ready_values.h"
#include "editor/inspector/rows.h"
#include "editor/model/parameter_uses.h"
#include "editor/widgets/track_editor.h"

namespace mote {
namespace {

bool is_square(const Value& value) {
    return value.min.x == value.min.y && value.max.x == value.max.y &&
           (value.form == Value::Form::Constant || value.linked);
}

/// A size is one number for as long as it is a square, unless the artist has asked for both sides.
bool shows_as_number(const Value& value) {
    return value.quantity == Quantity::Number || (value.quantity == Quantity::Size && is_square(value) &&
                                                  !ImGui::GetStateStorage()->GetBool(ImGui::GetID("sides")));
}

void set_form(Value& value, Value::Form form, Range allowed) {
    const glm::dvec4 middle = glm::round(value.middle() * 1e4) / 1e4;
    if (form == value.form) return;
    if (form == Value::Form::Palette) value.palette = {value.lowest(), value.highest()};
    value.form = form;
    value.parameter.clear();
    value.min = value.max = middle;
    value.below = value.above = glm::dvec4(0);
    value.linked =
        form == Value::Form::Range && (value.quantity == Quantity::Color || value.quantity == Quantity::Size);
    if (form == Value::Form::Constant) value = Value::constant(value.quantity, middle);
    if (form != Value::Form::Range) return;
    value.palette.clear();
    for (int i = 0; i < std::min(components(value.quantity), 3); ++i) {
        const double spread = std::abs(middle[i]) / 4;
        value.min[i] = std::max(snapped(middle[i] - spread, 1e-4), allowed.min);
        value.max[i] = std::min(snapped(middle[i] + spread, 1e-4), allowed.max);
    }
}

void binding_menu(Value& value, Parameters& parameters) {
    if (!begin_menu("Times a parameter")) return;
    std::optional<std::string> chosen;
    if (menu_item("None", value.parameter.empty())) value.parameter.clear();
    for (const Parameter& parameter : parameters) {
        const bool fits = parameter.quantity == Quantity::Number || parameter.quantity == value.quantity;
        if (fits && list_item(parameter.name, parameter.name == value.parameter)) chosen = parameter.name;
    }
    if (parameters.size() < longest_list && menu_item("A new one")) {
        const bool is_color = value.quantity == Quantity::Color;
        chosen = add_parameter(parameters, is_color ? Parameter{"tint", Quantity::Color, glm::dvec4(1)}
                                                    : Parameter{"number", Quantity::Number, {1, 0, 0, 0}});
    }
    if (chosen) {
        set_form(value, Value::Form::Constant, {});
        value.parameter = *chosen;
    }
    ImGui::EndMenu();
}

void value_menu(Value& value, const Row& row) {
    using Form = Value::Form;
    if (row.field.role == Role::NotRandom) return;
    for (const auto& [form, label] : {std::pair(Form::Constant, "Same for all"),
                                      {Form::Range, "Random in a range"},
                                      {Form::Palette, "Random from a list"}}) {
        if (menu_item(label, value.form == form)) set_form(value, form, row.field.range);
    }
    if (row.field.role == Role::Bindable) binding_menu(value, row.context.tab().draft.parameters);
    if (value.form == Form::Constant) return;
    ImGui::Separator();
    if (value.form == Form::Range && begin_menu("Distribution")) {
        for (const std::string_view name : distribution_names)
            value.distribution = menu_item(in_words(name), value.distribution == name) ? name : value.distribution;
        ImGui::EndMenu();
    }
    if (value.form == Form::Range && value.quantity != Quantity::Number &&
        menu_item("One random pick for all components", value.linked))
        value.linked = !value.linked;
    if (const bool piles = value.below + value.above != glm::dvec4(0);
        value.form == Form::Range && menu_item("Favour the bounds", piles))
        value.below = value.above = piles ? glm::dvec4(0) : glm::abs(value.max - value.min) / 2.0;
    if (menu_item("Reroll")) value.seed = value.seed % 1000000 + 1;
}

void track_menu(Track& track) {
    using Form = Track::Form;
    const Value first = track.keys.front().value;
    const Value last = track.keys.back().value;
    if (menu_item("Fixed over time", track.form == Form::Single)) track = Track::single(first);
    if (menu_item("Start to end", track.form == Form::StartEnd) && track.form != Form::StartEnd) {
        track = Track::start_end(first, last);
        track.linked = first.form != Value::Form::Constant;
    }
    if (menu_item(track.quantity() == Quantity::Color ? "Gradient" : "Curve", track.form == Form::Keys)) {
        if (track.keys.size() == 1) track = Track::start_end(first, last);
        track.linked |= track.form != Form::Keys && first.form != Value::Form::Constant;
        track.form = Form::Keys;
    }
    if (track.form != Form::Single && first.form != Value::Form::Constant &&
        menu_item("One random pick for all keys", track.linked))
        track.linked = !track.linked;
}

bool constant_field(Quantity quantity, glm::dvec4& value, const Row& row, float width, const std::string& name) {
    const Named id(name);
    if (quantity != Quantity::Color) return vector_field(&value.x, components(quantity), row.style(), width, name);
    const glm::vec2 low = cursor();
    probe(name, low, low + glm::vec2(width, ImGui::GetFrameHeight()));
    return swatch_field(row.context, value, width);
}

void palette_rows(Value& value, const Row& row, const std::string& name) {
    for (std::size_t i = 0; i < value.palette.size(); ++i) {
        const Named id(i);
        constant_field(value.quantity, value.palette[i], row,
                       begin_sub_row(std::to_string(i + 1)) - ImGui::GetFrameHeight(),
                       fmt::format("{}/palette/{}", name, i));
        ImGui::SameLine(0, 0);
        if (icon_button(icon::close, "Remove") && value.palette.size() > 1)
            value.palette.erase(value.palette.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

/// The button that ends a value's first line. `track` is set if the value is all of one.
void form_button(Value* value, Track* track, const Row& row, const std::string& name) {
    const bool over_time = value == nullptr;
    ImGui::SameLine(0, 0);
    if (icon_button(over_time                              ? icon::curve
                    : value->form == Value::Form::Constant ? icon::expanded
                                                           : icon::dice,
                    track != nullptr ? "Make it random, or change it over time" : "Make it random"))
        ImGui::OpenPopup("form");
    probe(name + "/form");
    const ImGuiID sides = ImGui::GetID("sides");
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool square = value != nullptr && shows_as_number(*value);
    if (!ImGui::BeginPopup("form")) return;
    if (value != nullptr) value_menu(*value, row);
    if (value != nullptr && value->quantity == Quantity::Size && menu_item("Square", square)) {
        storage.SetBool(sides, square);
        value->min.y = value->min.x;
        value->max.y = value->max.x;
        value->linked = value->form == Value::Form::Range;
    }
    if (value != nullptr && track != nullptr && row.field.role != Role::NotRandom) ImGui::Separator();
    if (track != nullptr) track_menu(*track);
    ImGui::EndPopup();
}

void value_fields(Value& shown, Track* track, const Row& row, float width, const std::string& name) {
    const Named id(name);
    width -= ImGui::GetFrameHeight();
    const bool number = shows_as_number(shown);
    if (shown.form == Value::Form::Palette) {
        if (button("Add to the list", false, width) && shown.palette.size() < longest_list)
            shown.palette.push_back(glm::dvec4(shown.palette.back()));
    } else if (shown.form == Value::Form::Constant) {
        constant_field(number ? Quantity::Number : shown.quantity, shown.min, row, width, name);
        shown.max = shown.min;
    } else if (number) {
        range_field(shown.min.x, shown.max.x, row.style(), width, name);
    } else if (shown.quantity == Quantity::Color) {
        constant_field(shown.quantity, shown.min, row, (width - px(3)) / 2, name + "/min");
        ImGui::SameLine(0, px(3));
        constant_field(shown.quantity, shown.max, row, (width - px(3)) / 2, name + "/max");
    } else if (constant_field(shown.quantity, shown.min, row, width, name + "/min")) {
        shown.max = glm::max(shown.min, shown.max);
    }
    if (number && shown.quantity == Quantity::Size) {
        shown.min.y = shown.min.x;
        shown.max.y = shown.max.x;
    }
    form_button(&shown, track, row, name);
    // The menu may have rebuilt the track, and the value with it.
    Value& value = track != nullptr ? track->keys[0].value : shown;
    if (value.form == Value::Form::Palette) palette_rows(value, row, name);
    if (!value.parameter.empty()) factor_row(value.parameter);
    if (value.form != Value::Form::Range || shows_as_number(value) || value.quantity == Quantity::Color) return;
    if (constant_field(value.quantity, value.max, row, begin_sub_row("up to") - ImGui::GetFrameHeight(), name + "/max"))
        value.min = glm::min(value.min, value.max);
}

}  // namespace

void value_row(const Row& row, Value& value) {
    value_fields(value, nullptr, row, begin_row(row), row.pointer);
}

void key_value_row(const Row& row, TrackKey& key) {
    value_fields(key.value, nullptr, row, begin_row("Value"), row.pointer + "/value");
}

void track_row(const Row& row, Track& track) {
    const float width = begin_row(row);
    if (track.form == Track::Form::Single) return value_fields(track.keys[0].value, &track, row, width, row.pointer);
    const bool is_curve = track.quantity() != Quantity::Color;
    const auto enlarge = [&row] {
        row.context.modes.curve = row.pointer;
        row.context.modes.bottom = BottomPanel::Curves;
    };
    const glm::vec2 corner = cursor() + glm::vec2(width - ImGui::GetFrameHeight(), ImGui::GetFrameHeight());
    const std::size_t selected =
        track_editor(track, row.style(), {width - ImGui::GetFrameHeight(), px(is_curve ? 92 : 38)}, row.pointer,
                     {.menu = [&] { offer_ready_tracks(row.context, track, row.style()); }});
    const Track::Form before = track.form;
    form_button(nullptr, &track, row, row.pointer);
    if (track.form != before) return;
    if (is_curve) {
        const glm::vec2 next = cursor();
        ImGui::SetCursorScreenPos(im(corner));
        if (icon_button(icon::frame, "Open it in the large editor")) enlarge();
        probe(row.pointer + "/enlarge");
        ImGui::SetCursorScreenPos(im(next));
    }
    if (selected >= track.keys.size()) return;
    if (track.form == Track::Form::Keys) {
        TrackKey& key = track.keys[selected];
        return value_fields(key.value, nullptr, row, begin_sub_row(fmt::format("Key at {:.0f}%", key.t * 100)),
                            row.pointer + "/key");
    }
    value_fields(track.keys[0].value, nullptr, row, begin_sub_row("Start"), row.pointer + "/start");
    value_fields(track.keys[1].value, nullptr, row, begin_sub_row("End"), row.pointer + "/end");
}

}  // namespace mote
