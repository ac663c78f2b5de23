#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "effect/json.h"
#include "sim/show/inspect.h"

namespace mote {
namespace {

// Particles are printed as they come: a million of them would take gigabytes as a JSON tree.

std::string number(float value) {
    return std::isfinite(value) ? fmt::format("{}", value + 0.0F) : "null";
}

std::string numbers(std::span<const float> values) {
    std::string text;
    for (const float value : values) text += (text.empty() ? "[" : ", ") + number(value);
    return text + "]";
}

void print_particle(const ParticleInfo& p, const Layout& layout) {
    std::string custom;
    std::span<const float> values = p.custom;
    for (const Attribute& attribute : layout.attributes()) {
        if (!attribute.custom) continue;
        custom += fmt::format("{}{}: {}", custom.empty() ? "" : ", ", format_json_line(attribute.name),
                              attribute.width == 1 ? number(values[0]) : numbers(values.first(attribute.width)));
        values = values.subspan(attribute.width);
    }
    fmt::print(
        R"({{"id": {}, "age": {}, "life": {}, "position": {}, "velocity": {}, "color": {}, "size": {}, "angle": {}, "frame": {}, "custom": {{{}}}}})",
        p.id, number(p.age), number(p.life), numbers({&p.position.x, 3}), numbers({&p.velocity.x, 3}),
        numbers({&p.color.x, 4}), numbers({&p.size.x, 2}), number(p.angle), p.frame, custom);
}

void print_emitter(const Instance& instance, std::size_t index, bool summary) {
    const EmitterPlan& plan = *instance.plan().all_emitters[index];
    const Totals info = inspect(instance, index);
    fmt::print(R"({{"name": {}, "alive": {}, "spawned": {}, "dropped": {})", format_json_line(plan.emitter->name),
               info.alive, info.spawned, info.dropped);
    Json events;
    for (std::size_t kind = 0; kind < event_names.size(); ++kind) {
        const auto is_told = [kind](const EventPlan& event) {
            return event.rule.on == static_cast<EventKind>(kind) && !event.ends_carrying;
        };
        if (std::ranges::any_of(plan.events, is_told)) events[event_names[kind]] = info.events[kind];
    }
    if (!events.empty()) fmt::print(R"(, "events": {})", format_json_line(events));
    if (!summary) {
        fmt::print(R"(, "particles": [)");
        const char* separator = "";
        inspect(instance, index, [&](const ParticleInfo& particle) {
            fmt::print("{}\n    ", std::exchange(separator, ","));
            print_particle(particle, plan.layout);
        });
        fmt::print("]");
    }
    fmt::print("}}");
}

}  // namespace

int run_sim(const std::string& file, const Changes& changes, const Engine& engine, const SimOptions& options) {
    const std::optional<LoadedPreset> loaded = load_preset(file, changes);
    if (!loaded) return exit_bad_input;
    const std::shared_ptr<const Plan>& plan = loaded->plan;
    const auto context = engine.make_context();
    Instance instance(*context, plan);
    instance.advance_to(0);
    for (std::int64_t frame = 1; instance.time() < options.time; ++frame) {
        const double time = std::min(static_cast<double>(frame) * options.dt, options.time);
        instance.move_to({glm::dvec3(options.move[0], options.move[1], options.move[2]) * time});
        instance.advance_to(time);
    }
    fmt::print(R"({{"time": {}, "hash": "{:016x}", "emitters": [)", options.time, instance.hash());
    for (std::size_t i = 0; i < plan->all_emitters.size(); ++i) {
        fmt::print("{}\n  ", i > 0 ? "," : "");
        print_emitter(instance, i, options.summary);
    }
    fmt::print("]}}\n");
    return exit_done;
}

}  // namespace mote
