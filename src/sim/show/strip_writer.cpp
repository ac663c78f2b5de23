#include "sim/show/strip_writer.h"

#include "effect/maths.h"
#include "sim/show/mitre.h"

namespace mote {
namespace {

/// A colour, times one that is `part` of the way between two others.
glm::u16vec4 tinted(const glm::vec4& color, const glm::vec4& from, const glm::vec4& to, float part) {
    glm::ivec4 levels;
    for (int i = 0; i < 4; ++i) {
        const float level = color[i] * (from[i] * (1 - part) + to[i] * part);
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and lround is a call.
        levels[i] = static_cast<int>(std::min(std::max(0.0F, level), 1.0F) * 65535.0F + 0.5F);
    }
    return levels;
}

}  // namespace

StripWriter::StripWriter(const EmitterPlan& plan, const Trail& trail, double time, bool mirrored, Streams& streams,
                         StripMemory& memory)
    : trail_(trail),
      top_side_(mirrored ? -1 : 1),
      scrolled_(static_cast<float>(glm::fract(trail.scroll * time))),
      plan_(plan),
      streams_(streams),
      value_texels_(plan.trail_draw->value_texels()),
      values_(memory.values),
      smoothed_(memory.smoothed) {
    values_.clear();
}

void StripWriter::smooth(std::span<const Knot> knots) {
    smoothed_.clear();
    for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
        const Knot& a = knots[i == 0 ? 0 : i - 1];
        const Knot& b = knots[i];
        const Knot& c = knots[i + 1];
        const Knot& d = knots[std::min(i + 2, knots.size() - 1)];
        smoothed_.push_back(b);
        for (Integer piece = 1; piece < trail_.smoothing; ++piece) {
            const float u = static_cast<float>(piece) / static_cast<float>(trail_.smoothing);
            // A blade keeps its length as it turns, which is what makes a fast swing an arc.
            const glm::vec3 across = unit_or_zero(spline(unit_or_zero(a.across), unit_or_zero(b.across),
                                                         unit_or_zero(c.across), unit_or_zero(d.across), u)) *
                                     glm::mix(glm::length(b.across), glm::length(c.across), u);
            smoothed_.push_back({spline(a.position, b.position, c.position, d.position, u), across,
                                 glm::mix(b.color, c.color, u), glm::mix(b.width, c.width, u),
                                 glm::mix(b.glow, c.glow, u), glm::mix(b.share, c.share, u),
                                 glm::mix(b.values, c.values, u)});
        }
    }
    smoothed_.push_back(knots.back());
}

std::span<glm::vec4> StripWriter::room_for_values(Knot& knot) {
    if (value_texels_ == 0) return {};
    const std::size_t place = values_.size() / value_texels_;
    knot.values = static_cast<float>(place);
    values_.resize(values_.size() + value_texels_);
    return std::span(values_).last(value_texels_);
}

void StripWriter::write_values(const Knot& knot, std::size_t vertex_count) {
    const std::size_t last = values_.size() - value_texels_;
    const std::size_t first = std::min(static_cast<std::size_t>(knot.values) * value_texels_, last);
    const std::size_t second = std::min(first + value_texels_, last);
    std::array<glm::vec4, most_draw_values / 4> own{};
    for (std::size_t i = 0; i < value_texels_; ++i)
        own[i] = glm::mix(values_[first + i], values_[second + i], glm::fract(knot.values));
    const std::vector<DrawValue>& meanings = plan_.trail_draw->values;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        if (meanings[i].kind == DrawValue::Kind::Along) own[i / 4][static_cast<int>(i % 4)] = knot.share;
    }
    for (std::size_t i = 0; i < vertex_count; ++i)
        streams_.values.insert(streams_.values.end(), own.begin(), own.begin() + value_texels_);
}

void StripWriter::write(std::span<const Knot> knots) {
    if (knots.size() >= 2) write_knots(knots);
    values_.clear();
}

void StripWriter::write_knots(std::span<const Knot> knots) {
    if (trail_.smoothing > 1) {
        smooth(knots);
        knots = smoothed_;
    }
    const bool sheet = trail_.mode == TrailMode::Span;
    const std::vector<TrailSample>& along_trail = plan_.trail_samples;
    const std::size_t samples = along_trail.size() - 1;
    Buffer<StripVertex>& vertices = streams_.vertices;
    const std::size_t start = vertices.size();
    make_room(vertices, start + 4 * knots.size() + 2);
    vertices.resize(start + 4 * knots.size() + 2);
    StripVertex* out = &vertices[start];
    float length = 0;
    glm::vec3 second(0);
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const Knot& knot = knots[i];
        const float place = std::min(std::max(0.0F, knot.share), 1.0F) * static_cast<float>(samples);
        const auto sample = std::min(static_cast<std::size_t>(static_cast<int>(place)), samples - 1);
        const float part = place - static_cast<float>(static_cast<int>(sample));
        const float width = glm::mix(along_trail[sample].width, along_trail[sample + 1].width, part);
        const glm::u16vec4 color = tinted(knot.color, along_trail[sample].color, along_trail[sample + 1].color, part);
        float u = knot.share;
        if (trail_.tile > 0) {
            const Knot& before = knots[i == 0 ? 0 : i - 1];
            length += glm::distance(knot.position + knot.across, before.position + before.across);
            u = length / static_cast<float>(trail_.tile);
        }

        const float half_width = sheet ? 0 : top_side_ * knot.width * width / 2;
        const auto write_pair = [&](const glm::vec3& direction, float room) {
            // With no half width to scale, the length of `along` is the whole of the strip's own.
            constexpr float no_width = 1e-6F;
            if (half_width == 0) room = std::max(glm::length(knot.across * width), no_width);
            // A sheet narrows toward its far edge, which is the texture's top.
            const glm::vec3 edge = knot.position + knot.across;
            const glm::vec3 along = direction * room;
            for (int copies = i == 0 ? 2 : 1; copies > 0; --copies)
                *out++ = {edge, half_width, along, knot.glow, {u - scrolled_, 0}, color};
            for (int copies = i + 1 == knots.size() ? 2 : 1; copies > 0; --copies)
                *out++ = {edge - knot.across * width, -half_width, along, knot.glow, {u - scrolled_, 1}, color};
        };
        const StripVertex* written = out;
        const glm::vec3 first = second;
        if (!sheet) second = unit_or_zero(knot.position - knots[std::min(i + 1, knots.size() - 1)].position);
        if (const std::optional<float> room = mitre_room(first, second)) {
            write_pair(sheet ? glm::vec3(1, 0, 0) : unit_or_zero(first + second), *room);
        } else {
            write_pair(first, 1);
            write_pair(second, 1);
        }
        if (value_texels_ > 0) write_values(knot, static_cast<std::size_t>(out - written));
    }
    vertices.resize(static_cast<std::size_t>(out - vertices.data()));
}

}  // namespace mote
