#pragma once

#include <deque>

#include "render/gl.h"

namespace mote {

/// Data that is new in each frame, for a shader to read by index, in texels of 16 bytes. Where the driver allows, it
/// goes into a ring that stays mapped, so that uploading never waits for a draw. Otherwise each write replaces the
/// store.
class Stream {
public:
    explicit Stream(GLenum format);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    /// The most that one write may hold.
    [[nodiscard]] std::size_t largest_write() const { return largest_ring_ / 2; }
    /// Binds the texture to the active unit, and returns the first texel of the data.
    int write(const void* data, std::size_t bytes);
    /// Call after the draws that read what has been written.
    void fence();

private:
    void make_room(std::size_t bytes);
    void grow(std::size_t capacity);

    GLenum format_;
    std::size_t largest_ring_;
    BufferTexture store_;
    char* ring_ = nullptr;
    std::size_t capacity_ = 0;
    // These count on past the ring's end.
    std::uint64_t written_ = 0, read_ = 0;
    std::deque<std::pair<GLsync, std::uint64_t>> fences_;  ///< With how much had been written.
};

}  // namespace mote
