#include "sim/show/strip_writer.h"

#include "effect/maths.h"
#include "sim/show/mitre.h"

namespace mote {

StripWriter::StripWriter(const Trail& trail, double time, bool mirrored, Batch& batch)
    : trail_(trail),
      top_side_(mirrored ? -1 : 1),
      scrolled_(static_cast<float>(glm::fract(trail.scroll * time))),
      batch_(batch),
      vertices_(batch.vertices),
      value_texels_(batch.draw()->value_texels()) {
    for (std::size_t i = 0; i <= samples; ++i) {
        colors_[i] = trail.color.at(static_cast<double>(i) / samples);
        widths_[i] = static_cast<float>(trail.width.at(static_cast<double>(i) / samples).x);
    }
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

void StripWriter::write_values(const Knot& knot) {
    const std::size_t last = values_.size() - value_texels_;
    const std::size_t first = std::min(static_cast<std::size_t>(knot.values) * value_texels_, last);
    const std::size_t second = std::min(first + value_texels_, last);
    std::array<glm::vec4, most_draw_values / 4> own{};
    for (std::size_t i = 0; i < value_texels_; ++i)
        own[i] = glm::mix(values_[first + i], values_[second + i], glm::fract(knot.values));
    const std::vector<DrawValue>& meanings = batch_.draw()->values;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        if (meanings[i].kind == DrawValue::Kind::Along) own[i / 4][static_cast<int>(i % 4)] = knot.share;
    }
    while (batch_.values.size() < vertices_.size() * value_texels_)
        batch_.values.insert(batch_.values.end(), own.begin(), own.begin() + value_texels_);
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
    float length = 0;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const Knot& knot = knots[i];
        const Knot& before = knots[i == 0 ? 0 : i - 1];
        length += glm::distance(knot.position + knot.across, before.position + before.across);
        const float place = std::min(std::max(0.0F, knot.share), 1.0F) * samples;
        const std::size_t sample = std::min(static_cast<std::size_t>(place), samples - 1);
        const float part = place - static_cast<float>(sample);
        const float width = glm::mix(widths_[sample], widths_[sample + 1], part);
        const glm::vec4 color =
            glm::clamp(knot.color * glm::mix(colors_[sample], colors_[sample + 1], part), 0.0F, 1.0F);
        const float u = (trail_.tile > 0 ? length / static_cast<float>(trail_.tile) : knot.share) - scrolled_;

        const float half_width = sheet ? 0 : top_side_ * knot.width * width / 2;
        const auto write_pair = [&](const glm::vec3& along, float room) {
            // With no half width to scale, the length of `along` is the whole of the strip's own.
            constexpr float no_width = 1e-6F;
            if (half_width == 0) room = std::max(glm::length(knot.across * width), no_width);
            // A sheet narrows toward its far edge, which is the texture's top.
            StripVertex vertex{knot.position + knot.across,
                               half_width,
                               unit_or_zero(sheet ? glm::vec3(1, 0, 0) : along) * room,
                               knot.glow,
                               {u, 0},
                               color * 65535.0F + 0.5F};
            vertices_.insert(vertices_.end(), i == 0 ? 2 : 1, vertex);
            vertex.position -= knot.across * width;
            vertex.half_width = -vertex.half_width;
            vertex.uv.y = 1;
            vertices_.insert(vertices_.end(), i + 1 == knots.size() ? 2 : 1, vertex);
        };
        const glm::vec3 first = before.position - knot.position;
        const glm::vec3 second = knot.position - knots[std::min(i + 1, knots.size() - 1)].position;
        if (const std::optional<float> room = sheet ? 1 : mitre_room(first, second)) {
            write_pair(unit_or_zero(first) + unit_or_zero(second), *room);
        } else {
            write_pair(first, 1);
            write_pair(second, 1);
        }
        if (value_texels_ > 0) write_values(knot);
    }
}

}  // namespace mote
