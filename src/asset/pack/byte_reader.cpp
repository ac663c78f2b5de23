#include "asset/pack/byte_reader.h"

#include <fmt/core.h>
#include <zlib.h>

#include <bit>
#include <cmath>

namespace mote {

std::string_view ByteReader::take(std::size_t size) {
    if (size > rest_.size()) throw PackError("a part runs past its end");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

std::uint32_t ByteReader::u32() {
    const std::string_view four = take(4);
    std::uint32_t value = 0;
    for (std::size_t i = 4; i-- > 0;) value = value << 8 | static_cast<std::uint8_t>(four[i]);
    return value;
}

std::uint64_t ByteReader::u64() {
    const std::uint64_t low = u32();
    return std::uint64_t{u32()} << 32 | low;
}

float ByteReader::f32() {
    return std::bit_cast<float>(u32());
}

double ByteReader::f64() {
    const auto value = std::bit_cast<double>(u64());
    if (!std::isfinite(value)) throw PackError("a number is not finite");
    return value;
}

std::size_t ByteReader::count(std::size_t item_bytes, std::size_t limit, std::string_view what) {
    const std::size_t items = u32();
    if (items > limit) throw PackError(fmt::format("more than the limit of {} {}", limit, what));
    if (items > rest_.size() / item_bytes) throw PackError(fmt::format("it has fewer {} than it states", what));
    return items;
}

std::string ByteReader::inflated(std::size_t limit) {
    constexpr std::size_t best_ratio_of_deflate = 1032;
    const std::size_t size = u32();
    const std::string_view stream = bytes();
    if (size > limit) throw PackError(fmt::format("a part is larger than the limit of {} MB", limit >> 20));
    if (size / best_ratio_of_deflate > stream.size()) throw PackError("a part is shorter than it states");
    std::string whole(size, '\0');
    auto made = static_cast<uLongf>(size);
    if (uncompress(reinterpret_cast<Bytef*>(whole.data()), &made, reinterpret_cast<const Bytef*>(stream.data()),
                   static_cast<uLong>(stream.size())) != Z_OK ||
        made != size)
        throw PackError("a part does not inflate");
    return whole;
}

}  // namespace mote
