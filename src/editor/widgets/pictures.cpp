#include "editor/widgets/pictures.h"

#include "editor/widgets/basics.h"

namespace mote {

GLuint Pictures::texture(const std::shared_ptr<const void>& owner, const Image& image, bool premultiplied) {
    std::erase_if(held_, [](const auto& entry) { return entry.second.first.expired(); });
    if (const auto found = held_.find(&image); found != held_.end()) return found->second.second;
    constexpr int largest = 2048;
    Image shown = image;
    if (!premultiplied) premultiply(shown);
    if (const int shrink = (std::max(image.width, image.height) - 1) / largest + 1; shrink > 1)
        shown = resized(shown, std::max(image.width / shrink, 1), std::max(image.height / shrink, 1));
    unpremultiply(shown);
    GlTexture texture = upload_image(shown, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
    return held_.emplace(&image, std::pair(owner, std::move(texture))).first->second.second;
}

void draw_fitted(GLuint texture, glm::vec2 size, glm::vec2 low, glm::vec2 high, bool bottom_first) {
    const glm::vec2 fit = (high - low) / size;
    const glm::vec2 margin = glm::floor((high - low - size * std::min(fit.x, fit.y)) / 2.0F);
    canvas().AddImage(texture_id(texture), im(low + margin), im(high - margin), {0, bottom_first ? 1.0F : 0.0F},
                      {1, bottom_first ? 0.0F : 1.0F});
}

}  // namespace mote
