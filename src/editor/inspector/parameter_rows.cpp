// Rows for an effect's parameters, for those of a nested effect, and for binding a number to one.

#include "editor/inspector/rows.h"
#include "editor/model/parameter_uses.h"
#include "effect/bindings.h"
#include "effect/json.h"

#include <fmt/format.h>

namespace mote {
namespace {

bool parameter_field(const Parameter& described, glm::dvec4& value, float width, const std::string& name) {
    if (described.quantity == Quantity::Color) return color_field(value, width);
    const Range range{described.min.value_or(-largest_number), described.max.value_or(largest_number)};
    return vector_field(&value.x, components(described.quantity), {range}, width, name);
}

void details_rows(Parameter& parameter, const std::string& pointer) {
    const auto line = [](const char* label) {
        ImGui::AlignTextToFramePadding();
        text(label, color::dim);
        ImGui::SameLine(px(64));
    };
    line("Label");
    text_field("##label", parameter.label, px(240), parameter.name.c_str());
    probe(pointer + "/label");
    line("Tip");
    text_field("##tip", parameter.tip, px(240), "For whoever uses the effect");
    probe(pointer + "/tip");
    line("Range");
    if (bool bounded = parameter.min || parameter.max; ImGui::Checkbox("##range", &bounded)) {
        const glm::dvec4 reach = glm::abs(parameter.value);
        const double most = std::min(round_up(std::max({2 * reach.x, reach.y, reach.z, 1.0})), largest_number);
        parameter.min =
            bounded ? std::optional(glm::any(glm::lessThan(parameter.value, glm::dvec4(0))) ? -most : 0) : std::nullopt;
        parameter.max = bounded ? std::optional(most) : std::nullopt;
    }
    probe(pointer + "/range");
    for (const auto& [bound, name] : {std::pair(&parameter.min, "/min"), {&parameter.max, "/max"}}) {
        if (!*bound) continue;
        ImGui::SameLine(0, px(4));
        number_field(**bound, {}, px(102), pointer + name);
    }
}

/// A menu of the parameters that fit. Returns the choice, which is empty for none. `make` adds a new one.
template <class Fits, class Make>
std::optional<std::string> choose_parameter(const Parameters& parameters, const std::string& current, const Fits& fits,
                                            const Make& make) {
    std::optional<std::string> chosen;
    if (menu_item("None", current.empty())) chosen = "";
    for (const Parameter& parameter : parameters) {
        if (fits(parameter) && list_item(parameter.name, parameter.name == current)) chosen = parameter.name;
    }
    if (parameters.size() < longest_list && menu_item("A new parameter")) chosen = make();
    return chosen;
}

Quantity quantity_of(const Field& field) {
    if (auto* const* value = std::get_if<Value*>(&field.value)) return (*value)->quantity;
    auto* const* track = std::get_if<Track*>(&field.value);
    return track != nullptr ? (*track)->quantity() : Quantity::Number;
}

/// A parameter that changes nothing as yet.
Parameter new_factor(const Field& field) {
    const std::string name = fmt::format("{}_factor", field.key);
    if (quantity_of(field) == Quantity::Color) return {"tint", Quantity::Color, glm::dvec4(1)};
    std::size_t zeros = 0;
    std::size_t count = 0;
    for_each_number(field, [&](double& number, int /*part*/) {
        zeros += number == 0 ? 1 : 0;
        ++count;
    });
    const bool is_one_number =
        count == 1 || (quantity_of(field) == Quantity::Number && !std::holds_alternative<glm::dvec3*>(field.value));
    if (zeros < count || !is_one_number || field.range.max < 1) return {name, Quantity::Number, {1, 0, 0, 0}};
    // Nothing can multiply 0, so the parameter takes that and the row becomes 1.
    if (auto* const* number = std::get_if<double*>(&field.value)) **number = 1;
    if (auto* const* value = std::get_if<Value*>(&field.value)) **value = Value::number(1);
    if (auto* const* track = std::get_if<Track*>(&field.value)) **track = Track::single(Value::number(1));
    return {name, Quantity::Number, glm::dvec4(std::holds_alternative<Integer*>(field.value) ? 1 : 0, 0, 0, 0)};
}

void binding_items(const Row& row, const FoundRow& found) {
    Effect& effect = row.context.tab().draft;
    const std::string* current = row.context.tab().binding_of(row.pointer);
    text("Multiply it by", color::dim);
    const auto fits = [&](const Parameter& parameter) {
        return parameter.quantity == Quantity::Number || parameter.quantity == quantity_of(row.field);
    };
    const auto make = [&] { return add_parameter(effect.parameters, new_factor(row.field)); };
    const std::optional<std::string> chosen =
        choose_parameter(effect.parameters, current != nullptr ? *current : "", fits, make);
    if (!chosen) return;
    Bindings kept;
    std::ranges::copy_if(effect.bindings, std::back_inserter(kept), [&](const Binding& binding) {
        const Result<FoundRow> other = find_row(effect, binding.pointer);
        return !other || other->pointer != found.pointer;
    });
    if (!chosen->empty()) kept.push_back({found.named_pointer, *chosen});
    effect.bindings = std::move(kept);
    row.context.tab().edit_name = fmt::format("{} {}", chosen->empty() ? "Unbind" : "Bind", label_of(row.field));
}

void setting_row(const Row& row, Parameters& settings, const Parameter& own) {
    Tab& tab = row.context.tab();
    const Named id(own.name);
    const std::string pointer = row.pointer + pointer_step(own.name);
    const Parameter* given = named(settings, own.name);
    const Parameter plain{own.name, own.quantity, own.value};
    const Parameter before = given != nullptr ? *given : plain;
    std::optional<Parameter> after = given != nullptr ? std::optional(before) : std::nullopt;
    const bool overridden = tab.is_overridden(pointer);
    const glm::vec2 low = cursor();
    const float side = ImGui::GetFrameHeight();
    const float width = begin_row(own.label.empty() ? own.name : own.label, own.tip,
                                  overridden ? color::variant
                                  : after    ? color::text
                                             : color::dim);
    const float right = cursor().x;
    if (is_pointed_at(low, cursor() + glm::vec2(width, side))) {
        if (label_button(right, icon::link, "Follow one of this effect's parameters")) ImGui::OpenPopup("follow");
        if (overridden) offer_revert(tab, pointer, right - side);
        if (!overridden && after && label_button(right - side, icon::reset, "Reset to the preset's own")) after.reset();
    }
    if (!before.follows.empty()) {
        ImGui::AlignTextToFramePadding();
        text(fmt::format("{}  {}", icon::link, before.follows), color::accent);
        probe(pointer);
    } else if (glm::dvec4 value = before.value; parameter_field(own, value, width, pointer)) {
        after = {own.name, own.quantity, value};
    }
    if (ImGui::BeginPopup("follow")) {
        Parameter copy = own;
        copy.value = own.held(before.value);
        const auto fits = [&](const Parameter& parameter) { return parameter.quantity == own.quantity; };
        const auto chosen = choose_parameter(tab.draft.parameters, before.follows, fits,
                                             [&] { return add_parameter(tab.draft.parameters, copy); });
        if (chosen)
            after = chosen->empty() ? std::nullopt : std::optional(Parameter{.name = own.name, .follows = *chosen});
        ImGui::EndPopup();
    }
    if (!after) {
        std::erase_if(settings, [&](const Parameter& setting) { return setting.name == own.name; });
    } else if (Parameter* setting = named(settings, own.name)) {
        *setting = *after;
    } else {
        settings.push_back(*after);
    }
}

}  // namespace

void factor_row(const std::string& parameter) {
    begin_sub_row("times");
    ImGui::AlignTextToFramePadding();
    text(parameter, color::accent);
}

bool offer_binding(const Row& row, bool pointed, float right) {
    if (!pointed && !ImGui::IsPopupOpen("bind")) return false;
    const Result<FoundRow> found = find_row(row.context.tab().draft, row.pointer);
    if (!found || !may_be_bound(*found)) return false;
    if (label_button(right, icon::link, "Bind to a parameter", row.context.tab().binding_of(row.pointer) != nullptr))
        ImGui::OpenPopup("bind");
    if (ImGui::BeginPopup("bind")) {
        binding_items(row, *found);
        ImGui::EndPopup();
    }
    return true;
}

void parameter_rows(const Row& row, Parameters& parameters) {
    Tab& tab = row.context.tab();
    const float side = ImGui::GetFrameHeight();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Named id(i);
        Parameter& parameter = parameters[i];
        const std::string pointer = row.pointer + pointer_step(parameter.name);
        if (tab.is_overridden(pointer))
            canvas().AddRectFilled(im(cursor() + glm::vec2(-px(6), px(3))),
                                   im(cursor() + glm::vec2(-px(3), side - px(3))), color::variant, px(1));
        if (std::string name = parameter.name; text_field("##name", name, room().x * 0.33F)) {
            if (const Result<void> renamed = rename_parameter(tab.draft, i, name); !renamed)
                row.context.prompts.say("That cannot be done: " + renamed.error(), true);
        }
        probe("parameter name/" + parameter.name);
        tooltip(parameter.label + (parameter.label.empty() || parameter.tip.empty() ? "" : ": ") + parameter.tip);
        ImGui::SameLine();
        parameter_field(parameter, parameter.value, room().x - 2 * side, "/parameters/" + parameter.name);
        ImGui::SameLine(0, 0);
        if (icon_button(icon::more, "Its range, label and tip")) ImGui::OpenPopup("details");
        probe(pointer + "/details");
        if (ImGui::BeginPopup("details")) {
            details_rows(parameter, pointer);
            ImGui::EndPopup();
        }
        ImGui::SameLine(0, 0);
        if (icon_button(icon::close, "Remove")) parameters.erase(parameters.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (parameters.empty()) paragraph(row.field.tip);
    for (const Parameter& fresh : {Parameter{"number", Quantity::Number, {1, 0, 0, 0}},
                                   {"point", Quantity::Vector, {0, 1, 0, 0}},
                                   {"tint", Quantity::Color, glm::dvec4(1)}}) {
        if (button("Add " + fresh.name)) add_parameter(parameters, fresh);
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void setting_rows(const Row& row, Parameters& settings) {
    const Effect* nested = row.context.selected_nested();
    if (nested == nullptr) return;
    if (nested->parameters.empty()) paragraph("The preset has no parameters.");
    for (const Parameter& own : nested->parameters) setting_row(row, settings, own);
    const auto is_stale = [&](const Parameter& setting) {
        return find_parameter(nested->parameters, setting.name) < 0;
    };
    if (std::ranges::any_of(settings, is_stale) && button("Forget those that the preset no longer has"))
        std::erase_if(settings, is_stale);
}

}  // namespace mote
