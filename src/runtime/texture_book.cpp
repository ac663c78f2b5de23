#include "runtime/texture_book.h"

namespace mote {

TextureBook::Entry& TextureBook::find(const Batch& batch) {
    const Emitter& emitter = *batch.source().emitter;
    const std::pair sampling(batch.strip ? Filter::Linear : emitter.texture.filter, batch.repeats());
    for (Entry& entry : entries_) {
        if (entry.flipbook.lock() == batch.flipbook() && entry.ramp == emitter.material.ramp &&
            entry.sampling == sampling)
            return entry;
    }
    forget_unused();
    return entries_.emplace_front(Entry{batch.flipbook(), emitter.material.ramp, sampling, ++last_number_});
}

const TextureBook::Page& TextureBook::page(const Batch& batch) {
    Entry& entry = find(batch);
    if (entry.page) return *entry.page;
    const std::span<const Sprite> all = batch.flipbook()->frames;
    const std::span<const Sprite> sprites = batch.strip ? all.first(1) : all;
    Page page{make_frame_grid(sprites, {2, entry.ramp})};
    for (const Sprite& sprite : sprites) {
        const glm::vec4 place = page.grid.rectangle(page.frames.size());
        const glm::vec2 pivot = sprite.pivot;
        page.frames.push_back({place.x, place.y, place.z, place.w, {pivot.x, pivot.y}});
    }
    return entry.page.emplace(std::move(page));
}

}  // namespace mote
