#include "sim/show/lights.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/color_space.hpp>

#include "sim/show/viewer.h"

namespace mote {
namespace {

std::uint32_t reversed_bits(std::uint32_t number) {
    std::uint32_t reversed = 0;
    for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (number >> bit & 1);
    return reversed;
}

// The particles whose ids are least with their bits reversed are evenly spread over any run of births. Each birth and
// death changes at most one of them, so the light does not hop about.
void add_emitter_lights(const Instance& instance, std::size_t emitter, std::size_t most, Lights& lights) {
    std::array<std::uint32_t, longest_list> ranks{};
    const std::size_t first = lights.size();
    std::size_t worst = 0;
    const auto receive = [&](const Slice& slice, const Tally& /*tally*/) {
        const Block& block = slice.block;
        const Columns shown = slice.scratch;
        for (std::size_t row = 0; row < block.count; ++row) {
            const std::uint32_t rank = reversed_bits(std::bit_cast<std::uint32_t>(block.columns[column::id][row]));
            const std::size_t count = lights.size() - first;
            if (count == most && rank >= ranks[worst]) continue;
            if (count < most) lights.emplace_back();
            const std::size_t place = count < most ? count : worst;
            ranks[place] = rank;
            lights[first + place] = {Light::Kind::Point,
                                     glm::clamp(shown.from(scratch::shown_color).vector(row), 0.0F, 1.0F),
                                     shown[scratch::shown_light_intensity][row] *
                                         glm::clamp(shown[scratch::shown_color + 3][row], 0.0F, 1.0F),
                                     shown.from(scratch::shown_position).vector(row),
                                     shown[scratch::shown_light_radius][row],
                                     true};
            worst = static_cast<std::size_t>(std::ranges::max_element(std::span(ranks).first(most)) -
                                             std::span(ranks).first(most).begin());
        }
    };
    look_through(instance, emitter, instance.context().workspace(), std::cref(receive));
    const Grade& own = instance.plan().emitters[emitter].emitter->grade;
    const glm::dvec3& given = instance.state().inputs.grade;
    const Grade grade = own.then({given.x * 360, given.y, given.z});
    for (Light& light : std::span(lights).subspan(first)) light.color = grade.apply(light.color);
    const auto is_dark = [](const Light& light) {
        return !(light.intensity > 0 && light.radius > 0 &&
                 light.intensity + light.radius + glm::length(light.vector) < 1e18F);
    };
    lights.erase(std::remove_if(lights.begin() + static_cast<std::ptrdiff_t>(first), lights.end(), is_dark),
                 lights.end());
}

}  // namespace

glm::vec3 radiance(const Light& light, ColorSpace space) {
    const glm::vec3 color(light.color);
    return (space == ColorSpace::Linear ? glm::convertSRGBToLinear(color) : color) *
           static_cast<float>(light.intensity);
}

std::span<const Light> default_lights() {
    static const std::array pair = {Light{Light::Kind::Ambient, glm::vec3(1), 0.35F},
                                    Light{Light::Kind::Directional, glm::vec3(1), 0.9F, DirectionalLight().direction}};
    return pair;
}

void add_preset_lights(const Instance& instance, Lights& lights) {
    const std::vector<PresetLight>& own = instance.plan().effect->world.lights;
    if (own.empty()) lights.insert(lights.end(), default_lights().begin(), default_lights().end());
    const Inputs& inputs = instance.state().inputs;
    for (const PresetLight& preset : own) {
        Light light;
        std::visit(
            [&](const auto& held) {
                light = {{}, glm::dvec3(held.color), static_cast<float>(held.intensity)};
            },
            preset);
        light.kind = static_cast<Light::Kind>(preset.index());
        if (const auto* sun = std::get_if<DirectionalLight>(&preset)) light.vector = sun->direction;
        if (const auto* lamp = std::get_if<PointLight>(&preset)) {
            light.vector = instance.state().pose.at_frame.affine() * (lamp->position * inputs.mirror * inputs.scale);
            light.radius = static_cast<float>(lamp->radius * inputs.scale);
        }
        lights.push_back(light);
    }
}

void add_particle_lights(const Instance& instance, Lights& lights) {
    if (!instance.plan().gives_light) return;
    const DefaultFloatMode mode;
    for (std::size_t i = 0; i < instance.plan().emitters.size(); ++i) {
        const std::optional<ParticleLight>& light = instance.plan().emitters[i].emitter->light;
        if (light && light->max > 0) add_emitter_lights(instance, i, static_cast<std::size_t>(light->max), lights);
    }
    instance.for_each_playing([&lights](const Instance& playing) { add_particle_lights(playing, lights); });
}

std::span<const glm::vec4> LightPacker::pack(std::span<const Light> own, const std::optional<Lights>& given,
                                             const Bounds& bounds, ColorSpace space) {
    texels_.assign(1, glm::vec4(0));
    ranked_.clear();
    const auto consider = [&](const Light& light) {
        const glm::vec3 color = radiance(light, space);
        float strength = std::max({color.r, color.g, color.b});
        if (light.kind == Light::Kind::Point) {
            const float distance =
                glm::distance(light.vector, glm::min(glm::max(light.vector, bounds.low), bounds.high));
            const float share = distance < light.radius ? 1 - distance / light.radius : 0;
            strength *= share * share;
        }
        if (light.kind == Light::Kind::Ambient) {
            texels_[0] += glm::vec4(color, 0);
        } else if (strength > 0) {
            ranked_.emplace_back(light.kind == Light::Kind::Directional ? strength * 1e9F : strength, &light);
        }
    };
    if (given) std::ranges::for_each(*given, consider);
    for (const Light& light : own) {
        if (light.is_a_particle || !given) consider(light);
    }
    if (ranked_.size() > most_draw_lights) {
        std::ranges::partial_sort(ranked_, ranked_.begin() + most_draw_lights, std::greater(),
                                  &std::pair<float, const Light*>::first);
        ranked_.resize(most_draw_lights);
    }
    for (const auto& [strength, light] : ranked_) {
        const bool is_point = light->kind == Light::Kind::Point;
        texels_.emplace_back(is_point ? light->vector : glm::vec3(-glm::normalize(glm::dvec3(light->vector))),
                             is_point ? light->radius : 0);
        texels_.emplace_back(radiance(*light, space), 0);
    }
    return texels_;
}

}  // namespace mote
