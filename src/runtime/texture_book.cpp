#include "runtime/texture_book.h"
#include <algorithm>

namespace mote {

bool TextureBook::Entry::serves(const DrawPlan& draw) const {
    return !flipbook.owner_before(draw.flipbook) && !draw.flipbook.owner_before(flipbook) && ramp == draw.ramp &&
           grade == draw.texture_grade && sampling == std::pair(draw.nearest, draw.repeats);
}

TextureBook::Entry& TextureBook::find(const DrawPlan& draw) {
    for (Entry& entry : entries_) {
        if (entry.serves(draw)) return entry;
    }
    return entries_.emplace_front(
        Entry{draw.flipbook, draw.ramp, draw.texture_grade, {draw.nearest, draw.repeats}, ++last_number_});
}

bool TextureBook::has(std::uint64_t number) const {
    return std::ranges::find(entries_, number, &Entry::number) != entries_.end();
}

void TextureBook::keep_only(std::span<const DrawPlan* const> draws) {
    entries_.remove_if([&](const Entry& entry) {
        return std::ranges::none_of(draws, [&](const DrawPlan* draw) { return entry.serves(*draw); });
    });
}

const TextureBook::Page& TextureBook::page(const DrawPlan& draw) {
    Entry& entry = find(draw);
    if (entry.page) return *entry.page;
    const std::span<const Sprite> all = draw.flipbook->frames;
    const std::span<const Sprite> sprites = draw.geometry == Geometry::Strip ? all.first(1) : all;
    Page page{make_frame_grid(sprites, {.border = 2, .ramp = entry.ramp, .grade = entry.grade})};
    for (const Sprite& sprite : sprites) {
        const glm::vec4 place = page.grid.rectangle(page.frames.size());
        const glm::vec2 pivot = sprite.pivot;
        page.frames.push_back({place.x, place.y, place.z, place.w, {pivot.x, pivot.y}});
    }
    return entry.page.emplace(std::move(page));
}

}  // namespace mote
