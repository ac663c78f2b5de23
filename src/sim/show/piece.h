#pragma once

// What each emitter of each instance shows, before it is gathered into batches.

#include "draw/draw_plan.h"
#include "draw/streams.h"
#include "sim/allocator.h"

namespace mote {

/// Neighbouring sprites or strip vertices in some streams.
struct Stretch {
    std::uint32_t first = 0;
    std::uint32_t first_extra = 0;
    std::uint32_t first_value = 0;
    std::uint32_t count = 0;

    [[nodiscard]] bool follows(const Stretch& before, std::size_t value_texels) const {
        return first == before.first + before.count && first_value == before.first_value + before.count * value_texels;
    }
};

/// The items of one draw. What it does not use is null.
struct Items {
    SpriteInstance* instances = nullptr;
    SpriteExtra* extras = nullptr;
    StripVertex* vertices = nullptr;
    glm::vec4* values = nullptr;
    std::size_t value_texels = 0;  ///< For each item.

    [[nodiscard]] Items after(std::size_t count) const;
    void copy_to(const Items& to, std::size_t count) const;
};

/// Where the items of many draws lie, one after another.
struct Streams {
    explicit Streams(const Allocator& allocator = {})
        : instances(allocator), extras(allocator), vertices(allocator), values(allocator) {}

    void clear();
    /// An empty stretch at the end.
    [[nodiscard]] Stretch end_for(const DrawPlan& draw) const;
    /// Makes the streams end where that stretch does. New items are unset, and old ones may move.
    void end_with(const DrawPlan& draw, const Stretch& stretch);
    [[nodiscard]] Items items(const DrawPlan& draw, const Stretch& stretch);
    [[nodiscard]] std::size_t bytes() const;

    Buffer<SpriteInstance> instances;
    Buffer<SpriteExtra> extras;
    Buffer<StripVertex> vertices;
    Buffer<glm::vec4> values;
};

/// Makes room for `size` items, with some to spare.
template <class Item>
void make_room(Buffer<Item>& buffer, std::size_t size) {
    // Doubling would cost a million-particle effect tens of megabytes that it never uses.
    if (size > buffer.capacity()) buffer.reserve(size + std::max(size / 64, std::min<std::size_t>(size, 8192) + 64));
}

/// One instance's share of a draw.
struct Piece {
    const DrawPlan* draw = nullptr;
    Streams* streams = nullptr;
    /// Those that lived at the last whole step, which may hold some of no size, and those born since.
    std::array<Stretch, 2> stretches{};
    std::uint32_t alive = 0;
    float reach = 0;  ///< How far from its position a particle of size 1 can be drawn.

    [[nodiscard]] std::size_t count() const { return stretches[0].count + stretches[1].count; }
    /// From the one at `index` to the end of its stretch.
    [[nodiscard]] Items items_from(std::size_t index) const {
        const bool old = index < stretches[0].count;
        return streams->items(*draw, stretches[old ? 0 : 1]).after(old ? index : index - stretches[0].count);
    }
};

inline Items Items::after(std::size_t count) const {
    const auto on = [](auto* items, std::size_t by) { return items != nullptr ? items + by : nullptr; };
    return {on(instances, count), on(extras, count), on(vertices, count), on(values, count * value_texels),
            value_texels};
}

inline Items Streams::items(const DrawPlan& draw, const Stretch& stretch) {
    const bool strip = draw.geometry == Geometry::Strip;
    return {strip ? nullptr : instances.data() + stretch.first,
            strip || !draw.has_extras ? nullptr : extras.data() + stretch.first_extra,
            strip ? vertices.data() + stretch.first : nullptr,
            draw.value_texels() == 0 ? nullptr : values.data() + stretch.first_value, draw.value_texels()};
}

}  // namespace mote
