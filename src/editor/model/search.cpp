#include "editor/model/search.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "effect/text.h"

namespace mote {
namespace {

/// By key or by type.
std::string_view other_words_for(std::string_view name) {
    static const std::map<std::string_view, std::string_view> words = {
        {"acceleration", "force over lifetime, linear accel"},
        {"alpha", "opacity, transparency"},
        {"angle", "start rotation, spread"},
        {"attractor", "force field, magnet, external forces"},
        {"blend", "additive, blending"},
        {"bloom", "glow, post processing, hdr"},
        {"bounce", "restitution, elasticity"},
        {"bursts", "explosiveness, one shot"},
        {"color", "colour over lifetime, tint, modulate, color ramp, gradient"},
        {"columns", "texture sheet animation, tiles, h frames, flipbook"},
        {"dissolve", "erode, burn, alpha clip, cutoff"},
        {"drag", "damping, dampen, air resistance"},
        {"erosion", "dissolve, alpha clip, cutoff"},
        {"events", "sub emitters, subemitters, triggers"},
        {"facing", "render mode, render alignment, billboard, align y"},
        {"fade_in", "opacity"},
        {"fade_out", "opacity"},
        {"gravity", "gravity modifier"},
        {"intensity", "emissive, emission energy, hdr"},
        {"life", "start lifetime, lifespan"},
        {"loop", "looping, one shot"},
        {"max_particles", "amount, capacity"},
        {"orbit", "orbital, orbit velocity"},
        {"per_meter", "rate over distance"},
        {"prewarm", "preprocess, warm up"},
        {"radial", "radial accel, tangential accel"},
        {"rate", "rate over time, amount, spawn"},
        {"rows", "texture sheet animation, tiles, v frames, flipbook"},
        {"shape", "emission shape"},
        {"size", "start size over lifetime, scale amount"},
        {"soft", "soft particles, proximity fade, depth fade"},
        {"space", "simulation space, local coords"},
        {"speed", "start speed, initial velocity"},
        {"speed_limit", "limit velocity"},
        {"spin", "rotation over lifetime, angular velocity"},
        {"step_rate", "fixed fps"},
        {"stretch", "stretched billboard, speed scale"},
        {"trail", "trails, ribbon"},
        {"turbulence", "noise, curl"},
        {"velocity", "direction"},
        {"vortex", "swirl, tornado"},
        {"wind", "wind zone, external forces, gusts"}};
    const auto found = words.find(name);
    return found != words.end() ? found->second : "";
}

bool word_matches(std::string_view name, std::string_view label, std::string_view search) {
    return matches_search(fmt::format("{} {} {}", label, name, other_words_for(name)), search);
}

}  // namespace

bool name_matches(const Field& field, std::string_view search) {
    return search.empty() || word_matches(field.key, label_of(field), search);
}

bool type_matches(const Record& record, std::string_view search) {
    return record.type && word_matches(type_name(record), in_words(type_name(record)), search);
}

bool any_matches(const Record& record, std::string_view search) {
    return type_matches(record, search) ||
           std::ranges::any_of(record.fields(), [&](const Field& field) { return matches(field, search); });
}

std::vector<std::pair<std::size_t, std::string_view>> types_to_offer(const Field& list, std::string_view search) {
    const List& items = std::get<List>(list.value);
    if (search.empty() || list.role == Role::CodeOnly || items.size() >= longest_list) return {};
    // An item is made to learn its types, and taken back.
    const std::optional<Choice> type = items.append().type;
    items.erase(items.size() - 1);
    std::vector<std::pair<std::size_t, std::string_view>> offered;
    for (std::size_t i = 0; type && i < type->names.size(); ++i) {
        if (word_matches(type->names[i], in_words(type->names[i]), search)) offered.emplace_back(i, type->names[i]);
    }
    for (std::size_t i = 0; i < items.size(); ++i)
        std::erase_if(offered, [&](const auto& one) { return one.second == type_name(items.at(i)); });
    return offered;
}

bool matches(const Field& field, std::string_view search) {
    if (!field.relevant) return false;
    if (name_matches(field, search)) return true;
    if (const auto* record = std::get_if<Record>(&field.value)) return any_matches(*record, search);
    if (const auto* optional = std::get_if<OptionalRecord>(&field.value))
        return optional->present() && any_matches(optional->record(), search);
    const auto* list = std::get_if<List>(&field.value);
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
        if (any_matches(list->at(i), search)) return true;
    }
    return list != nullptr && !types_to_offer(field, search).empty();
}

}  // namespace mote
