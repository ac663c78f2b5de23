#pragma once

#include <bit>
#include <map>
#include <mutex>

#include "graph/interpreter/kernels.h"
#include "sim/allocator.h"

namespace mote {

/// Up to `block_capacity` particles, as one array for each attribute.
struct Block {
    Columns columns;
    std::size_t count = 0;
    /// What its positions are measured from, in the particles' own space, so that floats keep their digits far out.
    glm::dvec3 origin{0};

    [[nodiscard]] std::size_t capacity() const { return std::bit_floor(columns.stride); }
};

/// Calls `visit` with each run of neighbouring blocks that have one origin.
template <class AnyBlock, class Visit>
void for_each_run(std::span<AnyBlock> blocks, const Visit& visit) {
    while (!blocks.empty()) {
        std::size_t length = 1;
        while (length < blocks.size() && blocks[length].origin == blocks[0].origin) ++length;
        visit(blocks.first(length));
        blocks = blocks.subspan(length);
    }
}

inline ByteRange bytes_in(const Block& block, std::size_t column_count) {
    return {reinterpret_cast<const char*>(block.columns.data),
            reinterpret_cast<const char*>(block.columns[column_count])};
}

/// Copies `count` rows of each column.
void copy_rows(Columns from, std::size_t from_row, Columns to, std::size_t to_row, std::size_t count,
               std::size_t column_count);

/// The free list that all of a context's pools share. Any thread may use it.
class BlockStore {
public:
    explicit BlockStore(const Allocator& allocator = {}) : allocator_(allocator) {}
    BlockStore(const BlockStore&) = delete;
    BlockStore& operator=(const BlockStore&) = delete;
    ~BlockStore() { trim(); }

    /// An empty block with room for at least `rows`.
    Block take(std::size_t rows, std::size_t column_count);
    void give_back(const Block& block, std::size_t column_count);

    /// Frees the spare blocks.
    void trim();

    /// In use and spare.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    Allocator allocator_;
    std::mutex mutex_;
    std::map<std::size_t, std::vector<float*>> spare_;  ///< By size in bytes.
    std::size_t bytes_ = 0;
    std::size_t spare_bytes_ = 0;
};

/// One emitter's living particles, in order of birth.
class Pool {
public:
    /// Its blocks have room for at least `least_rows`.
    Pool(BlockStore& store, std::size_t column_count, std::size_t least_rows = 0)
        : store_(&store),
          column_count_(static_cast<std::uint32_t>(column_count)),
          least_rows_(static_cast<std::uint32_t>(least_rows)) {}
    Pool(const Pool& other);
    Pool(Pool&& other) noexcept = default;
    Pool& operator=(const Pool& other);
    Pool& operator=(Pool&& other) noexcept;
    ~Pool() { clear(); }

    [[nodiscard]] std::span<Block> blocks() { return blocks_; }
    [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t column_count() const { return column_count_; }
    [[nodiscard]] std::size_t bytes() const;

    /// That of the newest particles.
    [[nodiscard]] glm::dvec3 last_origin() const { return blocks_.empty() ? glm::dvec3(0) : blocks_.back().origin; }

    void append(const Block& rows);
    /// After blocks have lost rows: joins neighbours that now fit in one, and counts again.
    void tidy();
    /// Removes the newest, until `count` are left.
    void truncate(std::size_t count);
    /// Moves particles out of blocks that are far too large for them.
    void shrink();
    void clear();

private:
    /// Into one with room for `rows`.
    void rehouse(Block& block, std::size_t rows);

    BlockStore* store_;
    std::uint32_t column_count_;
    std::uint32_t least_rows_;
    std::vector<Block> blocks_;
    std::size_t size_ = 0;
};

}  // namespace mote
