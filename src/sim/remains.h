#pragma once

#include "sim/pool.h"

namespace mote {

/// Particles that have died and whose trails linger, each as it was at its death.
class Remains {
public:
    struct Entry {
        double died = 0;
        glm::dvec3 origin{0};
        std::uint32_t id = 0;
        std::uint32_t member = 0;  ///< Whose it is, while a troop is being played.
        std::size_t first = 0;     ///< Where its numbers begin.
    };

    /// Takes one row of `width` columns.
    void add(Entry entry, Columns row, std::size_t width);
    void add(const Remains& other, const Entry& entry, std::size_t width) { add(entry, other.row_of(entry), width); }
    /// Into an order that threads cannot change.
    void sort();
    void forget_before(double time, std::size_t width);
    void move(const glm::dvec3& by);
    void clear();

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] Columns row_of(const Entry& entry) const { return {const_cast<float*>(&numbers_[entry.first]), 1}; }
    [[nodiscard]] std::size_t bytes() const {
        return entries_.size() * sizeof(Entry) + numbers_.size() * sizeof(float);
    }

private:
    std::vector<Entry> entries_;
    std::vector<float> numbers_;
};

}  // namespace mote
