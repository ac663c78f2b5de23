#include <fmt/core.h>
#include <plist/plist.h>

#include <memory>

#include "artwork/artwork.h"
#include "asset/pack/byte_reader.h"

namespace mote {
namespace {

constexpr std::uint64_t largest_plist_text = std::uint64_t{32} << 20;
constexpr int deepest_plist = 64;

/// Objects are shared by reference, and the library copies each for every use. So a small file can stand for a vast
/// one, and this adds up its size first.
class PlistMeasure {
public:
    explicit PlistMeasure(std::string_view bytes) : bytes_(bytes), trailer_(bytes.size() - 32) {}

    [[nodiscard]] bool is_within_limits() { return add(number(trailer_ + 16, 8), 0); }

private:
    [[nodiscard]] std::uint64_t number(std::uint64_t at, std::uint64_t size) const {
        if (at > bytes_.size() || size > 8) throw PackError("");
        std::uint64_t value = 0;
        ByteReader reader(bytes_.substr(at));
        for (const char byte : reader.take(size)) value = value << 8 | static_cast<unsigned char>(byte);
        return value;
    }

    bool add(std::uint64_t object, int depth) {
        constexpr std::uint64_t first_sized = 4;
        constexpr std::uint64_t array = 0xa;
        constexpr std::uint64_t dictionary = 0xd;
        constexpr std::uint64_t tags = 16;
        const std::uint64_t offset_size = number(trailer_ + 6, 1);
        const std::uint64_t reference_size = number(trailer_ + 7, 1);
        std::uint64_t at = number(number(trailer_ + 24, 8) + object * offset_size, offset_size);
        const std::uint64_t kind = number(at, 1) >> 4;
        std::uint64_t count = kind >= first_sized ? number(at, 1) & 15 : 0;
        if (++at; count == 15) {
            const std::uint64_t size = std::uint64_t{1} << (number(at, 1) & 15);
            count = number(at + 1, size);
            at += 1 + size;
        }
        if (count > largest_plist_text || (size_ += tags + count) > largest_plist_text || depth > deepest_plist)
            return false;
        for (std::uint64_t i = 0; kind >= array && i < count * (kind == dictionary ? 2 : 1); ++i) {
            if (!add(number(at + i * reference_size, reference_size), depth + 1)) return false;
        }
        return true;
    }

    std::string_view bytes_;
    std::uint64_t trailer_;
    std::uint64_t size_ = 0;
};

}  // namespace

Result<std::string> xml_of_binary_plist(std::string_view bytes) try {
    if (bytes.size() < 40) throw PackError("");
    if (!PlistMeasure(bytes).is_within_limits())
        return failure(
            fmt::format("the binary property list holds more than the limit of {} MB, or is nested more than {} deep",
                        largest_plist_text >> 20, deepest_plist));
    plist_t root = nullptr;
    plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &root);
    const std::unique_ptr<void, void (*)(plist_t)> owner(root, plist_free);
    char* xml = nullptr;
    std::uint32_t size = 0;
    if (root != nullptr) plist_to_xml(root, &xml, &size);
    const std::unique_ptr<char, void (*)(void*)> text(xml, std::free);
    if (!text) throw PackError("");
    return std::string(xml, size);
} catch (const PackError&) {
    return failure("the binary property list is truncated or damaged");
}

}  // namespace mote
