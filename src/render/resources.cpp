#include "render/resources.h"

#include <mote.h>

#include <memory>

namespace mote {
namespace {

auto open_resource(std::uint64_t number, int largest_side) {
    return std::unique_ptr<const mote_resource, void (*)(const mote_resource*)>(
        mote_open_resource(number, largest_side), mote_close_resource);
}

}  // namespace

bool Resources::bind_texture(std::uint64_t number) {
    if (const auto found = textures_.find(number); found != textures_.end()) {
        glBindTexture(GL_TEXTURE_2D, found->second);
        return true;
    }
    const auto resource = open_resource(number, largest_side_);
    if (!resource || resource->height > largest_side_) return false;
    define_texture(textures_[number], {resource->width, resource->height},
                   resource->kind == MOTE_PIXELS ? GL_RGBA8 : GL_RGBA32UI,
                   (resource->sampling & MOTE_SAMPLE_NEAREST) != 0 ? GL_NEAREST : GL_LINEAR, resource->content);
    if ((resource->sampling & MOTE_SAMPLE_REPEAT) != 0) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    }
    if ((resource->sampling & MOTE_SAMPLE_MIPMAPS) != 0) {
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return true;
}

bool Resources::bind_indices(std::uint64_t number) {
    if (const auto found = indices_.find(number); found != indices_.end()) {
        glBindVertexArray(found->second.array);
        return true;
    }
    const auto resource = open_resource(number, largest_side_);
    if (!resource) return false;
    const Indices& indices = indices_[number];
    glBindVertexArray(indices.array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr{resource->width} * 4, resource->content, GL_STATIC_DRAW);
    return true;
}

void Resources::forget_dead() {
    const auto is_dead = [](const auto& entry) { return mote_resource_exists(entry.first) == 0; };
    std::erase_if(textures_, is_dead);
    std::erase_if(indices_, is_dead);
}

}  // namespace mote
