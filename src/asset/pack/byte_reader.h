#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mote {

/// Says what in a pack cannot be so.
struct PackError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Takes little-endian values from the front of some bytes. Throws PackError where they run out.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    std::string_view take(std::size_t size);
    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    std::uint32_t u32();
    std::uint64_t u64();
    float f32();
    /// Finite.
    double f64();
    /// A length, and that many bytes.
    std::string_view bytes() { return take(u32()); }
    /// Of items that each take at least `item_bytes`, so that a false count can reserve no memory.
    std::size_t count(std::size_t item_bytes, std::size_t limit, std::string_view what);
    /// A length, and a zlib stream that inflates to it.
    std::string inflated(std::size_t limit);

private:
    std::string_view rest_;
};

}  // namespace mote
