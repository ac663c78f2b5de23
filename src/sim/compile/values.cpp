#include "sim/compile/values.h"

#include <algorithm>
#include <bit>

#include "effect/maths.h"
#include "graph/random.h"

namespace mote {
namespace {

/// The inverse of the normal distribution's cumulative function, cut at three sigma.
const Table& normal_quantiles() {
    static const Table table = [] {
        constexpr int slices = 4096;
        std::vector<double> area{0};
        for (int i = 0; i < slices; ++i) {
            const double sigmas = 6 * (i + 0.5) / slices - 3;
            area.push_back(area.back() + decay(-sigmas * sigmas / 2));
        }
        return make_table(invert(area, 1024));
    }();
    return table;
}

Num distribute(Particle& particle, std::string_view distribution, Num even) {
    if (distribution == "normal") return interpolate(particle.graph, normal_quantiles(), even);
    if (distribution == "triangular") {
        const Num from_end = sqrt(min(even, 1 - even) * 0.5);
        return select(even < 0.5, from_end, 1 - from_end);
    }
    const auto& registered = particle.recipe.registry.distributions;
    const auto found = registered.find(distribution);
    return found == registered.end() ? even : particle.graph.call(found->second, even);
}

Parts sample_with_key(Particle& particle, const Value& value, std::uint32_t purpose) {
    const std::uint32_t key = hash_seed(value.seed, purpose);
    const Parts factors = particle.scaling(value.parameter, 3);
    Parts parts;
    for (int i = 0; i < components(value.quantity); ++i) {
        Num& part = parts[static_cast<std::size_t>(i)];
        if (value.form == Value::Form::Palette) {
            std::vector<float> entries;
            for (const glm::dvec4& entry : value.palette) entries.push_back(static_cast<float>(entry[i]));
            part =
                particle.graph.lookup(make_table(entries), particle.random(key) * static_cast<double>(entries.size()));
        } else if (value.form == Value::Form::Constant) {
            part = value.min[i];
        } else {
            const Num even =
                particle.random(value.linked || i == 0 ? key : hash_pair(static_cast<std::uint32_t>(i), key));
            const Num share = distribute(particle, value.distribution, even);
            part = mix(value.min[i], value.max[i], share);
            if (value.below[i] + value.above[i] == 0) continue;
            const double least = value.lowest()[i];
            const double most = value.highest()[i];
            part = clamp(mix(least - value.below[i], most + value.above[i], share), least, most);
        }
    }
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = parts[i] * factors[i];
    return parts;
}

std::vector<Parts> sample_keys(Particle& particle, const Track& track, std::string_view purpose) {
    std::vector<Parts> values;
    for (std::uint32_t i = 0; i < track.keys.size(); ++i)
        values.push_back(sample_with_key(particle, track.keys[i].value, hash_name(purpose) + (track.linked ? 0 : i)));
    return values;
}

/// How far `t` is through the span after a key, from 0 to 1.
Num progress(Num t, double from, double to) {
    return from == 0 && to == 1 ? t : ramp(t, 1 / (to - from), -from / (to - from));
}

constexpr double shortest_span = 1e-6;

}  // namespace

Parts sample(Particle& particle, const Value& value, std::string_view purpose) {
    return sample_with_key(particle, value, hash_name(purpose));
}

Parts follow(Particle& particle, const Track& track, std::string_view purpose) {
    return follow(particle, track, purpose, track.keys.size() > 1 ? particle.t() : 0);
}

// A track is its first key plus the part of each later change that has happened, which needs no search.
Parts follow(Particle& particle, const Track& track, std::string_view purpose, Num t) {
    const std::vector<Parts> values = sample_keys(particle, track, purpose);
    Parts result = values[0];
    for (std::size_t k = 1; k < values.size(); ++k) {
        const TrackKey& key = track.keys[k - 1];
        const double end = track.keys[k].t;
        Num happened = end - shortest_span <= t;
        if (!key.steps() && end - key.t >= shortest_span) {
            const Num u = progress(t, key.t, end);
            const glm::dvec3 ease = key.polynomial();
            happened = u * (ease.x + u * (ease.y + u * ease.z));
        }
        for (std::size_t i = 0; i < 4; ++i) result[i] = result[i] + (values[k][i] - values[k - 1][i]) * happened;
    }
    return result;
}

Num accumulate(Particle& particle, const Track& track, std::string_view purpose, std::size_t part) {
    const std::vector<Parts> values = sample_keys(particle, track, purpose);
    Num changes = 0;
    for (std::size_t k = 1; k < values.size(); ++k) {
        const TrackKey& key = track.keys[k - 1];
        const double end = track.keys[k].t;
        Num area = max(particle.t() - end, 0);
        if (end - key.t >= shortest_span) {
            const Num u = progress(particle.t(), key.t, end);
            const glm::dvec3 ease = key.polynomial() * (end - key.t);
            area = area + u * u * (ease.x / 2 + u * (ease.y / 3 + u * (ease.z / 4)));
        }
        changes = changes + (values[k][part] - values[k - 1][part]) * area;
    }
    return values[0][part] * particle.age() + changes * particle.life();
}

Table make_table(std::vector<float> entries) {
    return std::make_shared<const std::vector<float>>(std::move(entries));
}

Num interpolate(Recorder& graph, const Table& table, Num share) {
    const Num place = share * static_cast<double>(table->size() - 1);
    const Num index = floor(place);
    return mix(graph.lookup(table, index), graph.lookup(table, index + 1), place - index);
}

Num search(Recorder& graph, const Table& table, Num value) {
    const auto last = static_cast<double>(table->size() - 1);
    Num index = 0;
    for (std::size_t stride = std::bit_floor(table->size() - 1); stride > 0; stride /= 2) {
        const Num further = min(index + static_cast<double>(stride), last);
        index = select(graph.lookup(table, further) <= value, further, index);
    }
    return index;
}

std::vector<float> invert(const std::vector<double>& rising, std::size_t steps) {
    std::vector<float> shares;
    std::size_t below = 0;
    for (std::size_t i = 0; i <= steps; ++i) {
        const double wanted =
            rising.front() + (rising.back() - rising.front()) * static_cast<double>(i) / static_cast<double>(steps);
        while (below + 2 < rising.size() && rising[below + 1] < wanted) ++below;
        const double part = (wanted - rising[below]) / std::max(rising[below + 1] - rising[below], 1e-300);
        shares.push_back(static_cast<float>((static_cast<double>(below) + std::min(part, 1.0)) /
                                            static_cast<double>(rising.size() - 1)));
    }
    return shares;
}

}  // namespace mote
