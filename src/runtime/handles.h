#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace mote {

/// Objects by checked handle: a generation in the high half, and a kind and a slot in the low.
template <class Item, std::uint32_t kind>
class Handles {
public:
    std::uint64_t add(std::unique_ptr<Item> item) {
        if (free_.empty()) {
            free_.reserve(slots_.capacity() + 1);  // So that removing never allocates.
            slots_.push_back({std::uint64_t{kind} << 31 | slots_.size()});
            free_.push_back(slots_.size() - 1);
        }
        Slot& slot = slots_[free_.back()];
        free_.pop_back();
        slot.item = std::move(item);
        return slot.handle += std::uint64_t{1} << 32;
    }

    /// Null if the handle is stale, or never was one of these.
    [[nodiscard]] Item* find(std::uint64_t handle) const {
        return index(handle) < slots_.size() && slots_[index(handle)].handle == handle
                   ? slots_[index(handle)].item.get()
                   : nullptr;
    }

    /// The handle must be valid.
    std::unique_ptr<Item> remove(std::uint64_t handle) {
        if (handle >> 32 != 0xffffffff) free_.push_back(index(handle));
        return std::move(slots_[index(handle)].item);
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Slot& slot : slots_) {
            if (slot.item) visit(*slot.item);
        }
    }

private:
    struct Slot {
        std::uint64_t handle;
        std::unique_ptr<Item> item{};
    };
    static std::size_t index(std::uint64_t handle) { return static_cast<std::size_t>(handle & 0x7fffffff); }

    std::vector<Slot> slots_;
    std::vector<std::size_t> free_;
};

}  // namespace mote
