#pragma once

#include "effect/fields.h"

namespace mote {

struct Burst {
    double time = 0;
    Integer count = 10;
    Integer cycles = 1;
    double interval = 0.5;
    UnknownKeys unknown{};
    /// In one loop of that length.
    [[nodiscard]] double firings_within(double period) const;
    bool operator==(const Burst&) const = default;
};

struct Emission {
    Track rate = Track::single(Value::number(0));
    double per_meter = 0;
    double start = 0;
    std::optional<double> duration{};
    std::optional<double> period{};
    std::vector<Burst> bursts{};
    bool ignores_quality = false;
    UnknownKeys unknown{};
    bool operator==(const Emission&) const = default;
};

enum class EventKind { Birth, Death, Collision, Interval, Arrive };
inline constexpr std::array<std::string_view, 5> event_names = {"birth", "death", "collision", "interval", "arrive"};

/// What happens when something befalls a particle.
struct EventRule {
    EventKind on = EventKind::Death;
    std::string emit{};
    Integer count = 1;
    double probability = 1;
    double interval = 0.1;
    double inherit_velocity = 0;
    bool inherit_color = false;
    bool inherit_size = false;
    bool align = false;
    std::string play{};
    bool carry = false;
    double delay = 0;
    glm::dvec3 offset{0};
    UnknownKeys unknown{};
    bool operator==(const EventRule&) const = default;
};

Fields fields(Burst& burst);
Fields fields(Emission& emission);
Fields fields(EventRule& rule);

}  // namespace mote
