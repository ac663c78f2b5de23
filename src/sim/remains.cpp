#include "sim/remains.h"
#include "effect/sorting.h"

#include <algorithm>

namespace mote {

void Remains::add(Entry entry, Columns row, std::size_t width) {
    entry.first = numbers_.size();
    for (std::size_t column = 0; column < width; ++column) numbers_.push_back(*row[column]);
    entries_.push_back(entry);
}

void Remains::sort() {
    sort_in_any_way(entries_, {}, &Entry::id);
}

void Remains::forget_before(double time, std::size_t width) {
    std::size_t kept = 0;
    for (Entry entry : entries_) {
        if (entry.died < time) continue;
        if (entry.first != kept * width) std::copy_n(&numbers_[entry.first], width, &numbers_[kept * width]);
        entry.first = kept * width;
        entries_[kept++] = entry;
    }
    entries_.resize(kept);
    numbers_.resize(kept * width);
}

void Remains::move(const glm::dvec3& by) {
    for (Entry& entry : entries_) entry.origin += by;
}

void Remains::clear() {
    entries_.clear();
    numbers_.clear();
}

}  // namespace mote
