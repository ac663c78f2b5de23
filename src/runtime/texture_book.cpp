#include "runtime/texture_book.h"

namespace mote {

TextureBook::Entry& TextureBook::find(const DrawPlan& draw) {
    const std::pair sampling(draw.nearest, draw.repeats);
    for (Entry& entry : entries_) {
        if (entry.flipbook.lock() == draw.flipbook && entry.ramp == draw.ramp && entry.sampling == sampling)
            return entry;
    }
    forget_unused();
    return entries_.emplace_front(Entry{draw.flipbook, draw.ramp, sampling, ++last_number_});
}

const TextureBook::Page& TextureBook::page(const DrawPlan& draw) {
    Entry& entry = find(draw);
    if (entry.page) return *entry.page;
    const std::span<const Sprite> all = draw.flipbook->frames;
    const std::span<const Sprite> sprites = draw.geometry == Geometry::Strip ? all.first(1) : all;
    Page page{make_frame_grid(sprites, {2, entry.ramp})};
    for (const Sprite& sprite : sprites) {
        const glm::vec4 place = page.grid.rectangle(page.frames.size());
        const glm::vec2 pivot = sprite.pivot;
        page.frames.push_back({place.x, place.y, place.z, place.w, {pivot.x, pivot.y}});
    }
    return entry.page.emplace(std::move(page));
}

}  // namespace mote
