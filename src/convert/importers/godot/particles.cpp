#include "convert/importers/godot/particles.h"

#include <algorithm>

namespace mote {

GodotParticles::GodotParticles(const GodotNode& from, GodotProject& owner, Import& into)
    : node(from),
      project(owner),
      import(into),
      is_2d(from.is_2d()),
      is_cpu(from.object.type.starts_with("CPU")),
      is_old(from.object.is_godot3()),
      is_local(from.object["local_coords"].flag(is_old)),
      rules(is_cpu ? from.object : resource(from.object, "process_material")),
      stance(from.transform),
      unit(is_2d ? pixel : 1),
      pace(from.object["speed_scale"].number(1)),
      lifetime(std::clamp(from.object["lifetime"].number(1), 0.01, 1e4)) {
    if (pace < 1e-3) note("speed_scale", "it is saved standing still, and is imported playing");
    pace = pace < 1e-3 ? 1 : std::min(pace, 64.0);
    if (!is_cpu && !rules.type.starts_with("Particle")) {
        note("process_material", rules.type == "ShaderMaterial"
                                     ? "its custom shader is lost, so the particles move as a new material's do"
                                     : "there is none, so the particles move as a new material's do");
        rules = {};
    }
    const glm::dvec3 usual(0, -9.8, 0);
    gravity = rules["gravity"].vector(is_cpu && is_2d ? glm::dvec3(0, is_old ? 98 : 980, 0) : usual);
    is_flat = flag("disable_z") || (is_cpu && is_2d);
    // A 2D node takes a material that is still all 3D for a new one, and changes it.
    if (is_2d && !is_flat && gravity == usual) {
        gravity = {0, 98, 0};
        is_flat = true;
    }
    if (is_flat) gravity.z = 0;
}

GodotObject GodotParticles::resource(const GodotObject& owner, std::string_view key) const {
    GodotObject found = owner.object(key);
    if (found.fault.empty()) return found;
    note(key, fmt::format("{} is left out: {}", text_of(found.file.filename()), found.fault));
    return {};
}

std::optional<Curve> GodotParticles::curve(std::string_view key) const {
    const GodotObject found = resource(rules, key);
    // A texture's missing curves are 0, until the material is given it for one of these and fills them with 1.
    constexpr auto filling = std::to_array<std::string_view>(
        {"angle_curve", "angular_velocity_curve", "orbit_velocity_curve", "linear_accel_curve", "radial_accel_curve",
         "tangential_accel_curve", "damping_curve", "scale_curve", "scale_over_velocity_curve", "hue_variation_curve",
         "anim_speed_curve", "turbulence_influence_over_life"});
    const auto shares_it = [&, &own = rules[key]](std::string_view other) {
        return rules[other].text == own.text && rules[other].at(0).text == own.at(0).text;
    };
    std::optional<Curve> read = godot_curve(found, found && std::ranges::any_of(filling, shares_it) ? 1 : 0);
    if (found && !read) note(key, fmt::format("a {} is no curve or gradient, and is left out", found.type));
    return read;
}

void GodotParticles::note_unread(const GodotObject& object, std::span<const std::string_view> harmless) const {
    constexpr auto bookkeeping =
        std::to_array<std::string_view>({"resource_", "metadata/", "__meta__", "script", "render_priority"});
    constexpr std::size_t most_notes = 32;
    std::size_t count = 0;
    for (const std::string& key : object.unread()) {
        const auto starts = [&](std::string_view start) { return key.starts_with(start); };
        if (std::ranges::none_of(harmless, starts) && std::ranges::none_of(bookkeeping, starts) &&
            ++count <= most_notes)
            note(key.substr(0, 60), "Mote has no match for this, and leaves it out");
    }
}

Curve GodotParticles::amount(const std::string& name, double otherwise, double least_share) const {
    // Godot 4 still takes the old name, for both ends.
    const double plain = rules[name].number(otherwise);
    if (is_old) return Curve(plain) * Curve::range(glm::mix(1.0, least_share, rules[name + "_random"].number()), 1);
    // Setting either end past the other moves that too.
    const Tree& low = rules[name + "_min"];
    const double most = rules[name + "_max"].number(std::max(low.number(plain), plain));
    return Curve::range(std::min(low.number(plain), most), most);
}

Curve GodotParticles::setting(const std::string& name, double least_share) const {
    const std::optional<Curve> over_life = curve(name + "_curve");
    if (!is_old) return amount(name) * over_life.value_or(1);
    return (over_life.value_or(0) + rules[name].number()) *
           Curve::range(glm::mix(1.0, least_share, rules[name + "_random"].number()), 1);
}

bool GodotParticles::flag(std::string_view name) const {
    return rules[fmt::format("{}flag_{}", is_old ? "" : "particle_", name)].flag();
}

}  // namespace mote
