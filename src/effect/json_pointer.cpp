// JSON pointers, as RFC 6901 has them, but with steps that may name a list's item.

#include "effect/json.h"

#include <fmt/format.h>
#include <charconv>

namespace mote {
namespace {

std::optional<std::size_t> item_at(const Json& list, const std::string& step) {
    std::size_t index = list.size();
    const char* end = step.data() + step.size();
    if (step == "-" || (!step.empty() && std::from_chars(step.data(), end, index).ptr == end)) return index;
    for (index = 0; list.is_array() && index < list.size(); ++index) {
        const auto name = list[index].find("name");
        if (name != list[index].end() && name->is_string() && name->get_ref<const std::string&>() == step) return index;
    }
    return std::nullopt;
}

}  // namespace

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char letter : key) step += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    return step;
}

std::optional<std::vector<std::string>> steps_of(std::string_view pointer) {
    std::vector<std::string> steps;
    for (std::size_t i = 0; i < pointer.size(); ++i) {
        const std::string_view pair = pointer.substr(i, 2);
        if (pair[0] == '/') {
            steps.emplace_back();
        } else if (steps.empty() || (pair[0] == '~' && pair != "~0" && pair != "~1")) {
            return std::nullopt;
        } else {
            steps.back() += pair[0] != '~' ? pair[0] : pointer[++i] == '0' ? '~' : '/';
        }
    }
    return steps;
}

Result<void> set_at(Json& root, std::span<const std::string> steps, Json value, std::string pointer) {
    Json* place = &root;
    for (const std::string& step : steps) {
        const std::optional<std::size_t> index = item_at(*place, step);
        if (place->is_object() || (place->is_null() && !index)) {
            place = &(*place)[step];
        } else if ((place->is_array() || place->is_null()) && index && *index <= place->size()) {
            place = &(*place)[*index];
        } else {
            return failure(fmt::format("cannot be set: {} is {}", pointer,
                                       place->is_null() ? "not in the file; set it whole" : describe_json(*place)));
        }
        pointer += pointer_step(step);
    }
    // A parameter that is given a value keeps its range and its label.
    const bool keeps_rest = place->contains("value") && !value.is_object() && pointer.starts_with("/parameters/");
    (keeps_rest ? (*place)["value"] : *place) = std::move(value);
    return {};
}

}  // namespace mote
