#include "picture/canvas.h"

#include <algorithm>

namespace mote {

void Canvas::fill_screen() const {
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Canvas::paint_backdrop(Renderer& renderer, const Shot& shot, bool linear) const {
    const Backdrop& backdrop = shot.backdrop;
    const Shader& shader = renderer.shaders.use("screen.vert", "backdrop.frag", {{"LINEAR", linear}});
    const double wider = shot.aspect() / backdrop.picture_aspect;
    shader.set("color", backdrop.color);
    shader.set("checker", backdrop.checker);
    shader.set("picture_scale",
               backdrop.picture == 0 ? glm::vec2(0) : glm::vec2(std::max(wider, 1.0), std::max(1 / wider, 1.0)));
    shader.bind("picture", 0, backdrop.picture);
    fill_screen();
}

void Canvas::spread_bloom(Renderer& renderer, double threshold) {
    // It reaches the same share of a small picture as of a large one.
    const auto bloom_levels = static_cast<std::size_t>(
        std::clamp(std::round(std::log2(working_.size().y)) - 3, 2.0, 1.0 * most_bloom_levels));
    const Shader& shader = renderer.shaders.use("screen.vert", "bloom.frag");
    const auto blur = [&](const Target& from, std::size_t level, double above, double gain) {
        bloom_[level].bind(glm::max(working_.size() >> static_cast<int>(level + 1), 1), GL_RGBA16F);
        shader.bind("source", 0, from.texture());
        shader.set("threshold", above);
        shader.set("gain", gain);
        fill_screen();
    };
    blur(working_, 0, threshold, 1 / static_cast<double>(bloom_levels));
    for (std::size_t level = 1; level < bloom_levels; ++level) blur(bloom_[level - 1], level, 0, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t level = bloom_levels - 1; level-- > 0;) blur(bloom_[level + 1], level, 0, 1);
    glDisable(GL_BLEND);
}

Result<void> Canvas::paint(Renderer& renderer, const Effect& effect, std::span<const Batch> batches, const Shot& shot) {
    const bool linear = shot.blends_linearly || effect.color_space == ColorSpace::Linear;
    const bool filmic = effect.tone_mapping == ToneMapping::Filmic;
    // Eight bits would lose faint sprites altogether, and band where many overlap.
    working_.bind(shot.size, linear || filmic || effect.bloom ? GL_RGBA16F : GL_RGBA16, true);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const bool staged = !shot.overdraw && !shot.props.empty();
    if (!shot.overdraw) paint_backdrop(renderer, shot, linear);
    if (staged) draw_props(renderer, shot.props, shot.view(), linear, shot.glows);
    const bool has_solids =
        std::ranges::any_of(batches, [](const Batch& batch) { return batch.draw()->blend == Blend::Opaque; });
    const auto when = [](bool holds, std::uint32_t flag) { return holds ? flag : 0; };
    Result<void> drawn = renderer.draw(
        batches, shot.view(),
        MOTE_TARGET_KEEP_LOOK | when(linear, MOTE_TARGET_LINEAR) | when(staged || has_solids, MOTE_TARGET_SCENE_DEPTH) |
            when(shot.overdraw, MOTE_TARGET_OVERDRAW) | when(shot.backdrop.color.a < 1, MOTE_TARGET_TRANSPARENT),
        shot.lights);

    glDisable(GL_BLEND);
    if (effect.bloom) spread_bloom(renderer, effect.bloom->threshold);
    finished_.bind(shot.size, GL_RGBA8);
    const Shader& shader = renderer.shaders.use("screen.vert", "finish.frag",
                                                {{"LINEAR", linear},
                                                 {"FILMIC", filmic},
                                                 {"BLOOM", effect.bloom.has_value()},
                                                 {"OVERDRAW", shot.overdraw},
                                                 {"STRAIGHT", shot.backdrop.color.a < 1}});
    shader.set("bloom_intensity", effect.bloom ? effect.bloom->intensity : 0);
    shader.set("bloom_edge", shot.bloom_ends_within ? 0.15 : 1e-6);
    shader.bind("bloom", 1, bloom_[0].texture());
    shader.bind("source", 0, working_.texture());
    fill_screen();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return drawn;
}

Image Canvas::read() {
    Image image = Image::filled(finished_.size().x, finished_.size().y);
    finished_.bind(finished_.size(), GL_RGBA8);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (int y = 0; y < image.height / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
    return image;
}

}  // namespace mote
