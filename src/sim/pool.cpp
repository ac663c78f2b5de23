#include "sim/pool.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

namespace mote {
namespace {

constexpr std::size_t most_spare_bytes = std::size_t{32} << 20;

std::size_t bytes_of(const Block& block, std::size_t column_count) {
    return block.columns.stride * column_count * sizeof(float);
}

}  // namespace

void copy_rows(Columns from, std::size_t from_row, Columns to, std::size_t to_row, std::size_t count,
               std::size_t column_count) {
    for (std::size_t column = 0; column < column_count; ++column)
        std::memcpy(to[column] + to_row, from[column] + from_row, count * sizeof(float));
}

void BlockStore::trim() {
    for (const auto& [size, blocks] : spare_) {
        for (float* data : blocks) allocator_.give_back(data, size);
    }
    spare_.clear();
    bytes_ -= std::exchange(spare_bytes_, 0);
}

Block BlockStore::take(std::size_t rows, std::size_t column_count) {
    // A spare vector keeps long columns from being a power of two apart, where they would fight over cache sets.
    const std::size_t capacity = std::bit_ceil(std::clamp(rows, widest_vector, block_capacity));
    Block block{{nullptr, capacity + (capacity > 2 * widest_vector ? widest_vector : 0)}};
    const std::size_t size = bytes_of(block, column_count);
    const std::lock_guard lock(mutex_);
    if (std::vector<float*>& spare = spare_[size]; !spare.empty()) {
        block.columns.data = spare.back();
        spare.pop_back();
        spare_bytes_ -= size;
    } else {
        block.columns.data = static_cast<float*>(std::memset(allocator_.take(size), 0, size));
        bytes_ += size;
    }
    return block;
}

void BlockStore::give_back(const Block& block, std::size_t column_count) {
    const std::size_t size = bytes_of(block, column_count);
    const std::lock_guard lock(mutex_);
    try {
        if (spare_bytes_ < most_spare_bytes) {
            spare_[size].push_back(block.columns.data);
            spare_bytes_ += size;
            return;
        }
    } catch (const std::bad_alloc&) {
        // Destructors come here, also when memory has run out. The block is then freed and not kept.
    }
    allocator_.give_back(block.columns.data, size);
    bytes_ -= size;
}

Pool::Pool(const Pool& other) : Pool(*other.store_, other.column_count_, other.least_rows_) {
    *this = other;
}

Pool& Pool::operator=(const Pool& other) {
    if (this == &other) return *this;
    clear();
    column_count_ = other.column_count_;
    for (const Block& block : other.blocks_) {
        blocks_.push_back(store_->take(block.capacity(), column_count_));
        std::memcpy(blocks_.back().columns.data, block.columns.data, bytes_of(block, column_count_));
        blocks_.back().count = block.count;
        blocks_.back().origin = block.origin;
    }
    size_ = other.size_;
    return *this;
}

Pool& Pool::operator=(Pool&& other) noexcept {
    std::swap(store_, other.store_);
    std::swap(column_count_, other.column_count_);
    std::swap(least_rows_, other.least_rows_);
    std::swap(blocks_, other.blocks_);
    std::swap(size_, other.size_);
    return *this;
}

std::size_t Pool::bytes() const {
    std::size_t sum = 0;
    for (const Block& block : blocks_) sum += bytes_of(block, column_count_);
    return sum;
}

void Pool::rehouse(Block& block, std::size_t rows) {
    const Block moved{store_->take(rows, column_count_).columns, block.count, block.origin};
    copy_rows(block.columns, 0, moved.columns, 0, block.count, column_count_);
    store_->give_back(std::exchange(block, moved), column_count_);
}

void Pool::append(const Block& rows) {
    for (std::size_t done = 0; done < rows.count;) {
        const std::size_t wanted = rows.count - done;
        const bool starts_run = blocks_.empty() || blocks_.back().origin != rows.origin;
        if (starts_run || blocks_.back().count == block_capacity) {
            blocks_.push_back(
                store_->take(starts_run ? std::max<std::size_t>(wanted, least_rows_) : block_capacity, column_count_));
        } else if (Block& small = blocks_.back();
                   small.count + wanted > small.capacity() && small.capacity() < block_capacity) {
            rehouse(small, small.count + wanted);
        }
        Block& last = blocks_.back();
        last.origin = rows.origin;
        const std::size_t count = std::min(wanted, last.capacity() - last.count);
        copy_rows(rows.columns, done, last.columns, last.count, count, column_count_);
        last.count += count;
        done += count;
    }
    size_ += rows.count;
}

void Pool::tidy() {
    std::size_t kept = 0;
    size_ = 0;
    for (const Block& block : blocks_) {
        size_ += block.count;
        if (block.count == 0) {
            store_->give_back(block, column_count_);
        } else if (kept > 0 && blocks_[kept - 1].origin == block.origin &&
                   blocks_[kept - 1].count + block.count <= blocks_[kept - 1].capacity()) {
            Block& before = blocks_[kept - 1];
            copy_rows(block.columns, 0, before.columns, before.count, block.count, column_count_);
            before.count += block.count;
            store_->give_back(block, column_count_);
        } else {
            blocks_[kept++] = block;
        }
    }
    blocks_.resize(kept);
}

void Pool::truncate(std::size_t count) {
    for (Block& block : blocks_) count -= block.count = std::min(block.count, count);
    tidy();
}

void Pool::shrink() {
    for (Block& block : blocks_) {
        if (block.capacity() >= 2 * std::max(block.count, widest_vector)) rehouse(block, block.count);
    }
    blocks_.shrink_to_fit();
}

void Pool::clear() {
    for (const Block& block : blocks_) store_->give_back(block, column_count_);
    blocks_.clear();
    size_ = 0;
}

}  // namespace mote
