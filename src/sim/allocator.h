#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <vector>

namespace mote {

/// Where the memory for particles and their batches comes from.
struct Allocator {
    static constexpr std::size_t alignment = 64;

    void* (*allocate)(void* user, std::size_t bytes, std::size_t alignment) = nullptr;  ///< Null for the C++ heap.
    void (*release)(void* user, void* memory, std::size_t bytes) = nullptr;
    void* user = nullptr;

    [[nodiscard]] void* take(std::size_t bytes) const {
        if (allocate == nullptr) return ::operator new (bytes, std::align_val_t{alignment});
        void* memory = allocate(user, bytes, alignment);
        if (memory == nullptr) throw std::bad_alloc();
        return memory;
    }
    void give_back(void* memory, std::size_t bytes) const {
        allocate == nullptr ? ::operator delete (memory, std::align_val_t{alignment}) : release(user, memory, bytes);
    }
    bool operator==(const Allocator&) const = default;
};

/// For a vector that leaves new items unset: they are about to be written, and clearing them would take as long again.
template <class Item>
struct Unset {
    using value_type = Item;
    using propagate_on_container_swap = std::true_type;
    using propagate_on_container_move_assignment = std::true_type;

    Unset(const Allocator& from = {}) : source(from) {}  // NOLINT(google-explicit-constructor)
    template <class Other>
    explicit Unset(const Unset<Other>& other) : source(other.source) {}

    Item* allocate(std::size_t count) { return static_cast<Item*>(source.take(count * sizeof(Item))); }
    void deallocate(Item* items, std::size_t count) { source.give_back(items, count * sizeof(Item)); }
    void construct(Item* /*place*/) {}
    bool operator==(const Unset&) const = default;

    Allocator source;
};

template <class Item>
using Buffer = std::vector<Item, Unset<Item>>;

}  // namespace mote
