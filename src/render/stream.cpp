#include "render/stream.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace mote {
namespace {

constexpr std::size_t texel_bytes = 16;

}  // namespace

Stream::Stream(GLenum format)
    : format_(format),
      largest_ring_(std::min<std::size_t>(static_cast<std::size_t>(gl_limit(GL_MAX_TEXTURE_BUFFER_SIZE)), 1 << 23) *
                    texel_bytes) {}

Stream::~Stream() {
    for (const auto& [sync, written] : fences_) glDeleteSync(sync);
}

void Stream::fence() {
    if (written_ > (fences_.empty() ? read_ : fences_.back().second))
        fences_.emplace_back(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), written_);
}

void Stream::grow(std::size_t capacity) {
    for (const auto& [sync, written] : std::exchange(fences_, {})) glDeleteSync(sync);
    written_ = read_ = capacity_ = 0;
    store_.buffer = GlBuffer();  // The driver keeps the old one for as long as draws need it.
    constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBindBuffer(GL_TEXTURE_BUFFER, store_.buffer);
    glBufferStorage(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, flags);
    ring_ = static_cast<char*>(glMapBufferRange(GL_TEXTURE_BUFFER, 0, static_cast<GLsizeiptr>(capacity), flags));
    if (ring_ == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
    glTexBuffer(GL_TEXTURE_BUFFER, format_, store_.buffer);
}

void Stream::make_room(std::size_t bytes) {
    const std::size_t larger = std::min(std::max({4 * bytes, 2 * capacity_, std::size_t{1} << 18}), largest_ring_);
    if (2 * bytes > capacity_) return grow(larger);
    const std::uint64_t left_in_lap = capacity_ - written_ % capacity_;
    const std::uint64_t start = written_ + (bytes > left_in_lap ? left_in_lap : 0);
    while (start + bytes - read_ > capacity_) {
        if (fences_.empty()) fence();
        const bool may_grow = larger > capacity_;
        constexpr GLuint64 second = 1'000'000'000;
        if (glClientWaitSync(fences_.front().first, GL_SYNC_FLUSH_COMMANDS_BIT, may_grow ? 0 : second) ==
            GL_TIMEOUT_EXPIRED) {
            if (may_grow) return grow(larger);
            continue;
        }
        glDeleteSync(fences_.front().first);
        read_ = fences_.front().second;
        fences_.pop_front();
    }
    written_ = start;
}

int Stream::write(const void* data, std::size_t bytes) {
    glBindTexture(GL_TEXTURE_BUFFER, store_.texture);
    if (GLAD_GL_ARB_buffer_storage == 0) return store_.upload(format_, data, bytes), 0;
    make_room(bytes);
    const auto offset = static_cast<std::size_t>(written_ % capacity_);
    std::memcpy(ring_ + offset, data, bytes);
    written_ += bytes;
    return static_cast<int>(offset / texel_bytes);
}

}  // namespace mote
