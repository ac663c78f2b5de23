// Part of kernels.cpp: work on whole columns that is not arithmetic.

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE auto kept_lanes_first(hn::Mask<FloatTag> /*keep*/) {
    return hn::IndicesFromVec(FloatTag(), hn::Zero(IntTag()));
}

inline std::size_t interleave(const float* keep, Columns columns, std::size_t count, void* records) {
    std::size_t kept = 0;
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t column = 0; column < 8; ++column)
            std::memcpy(static_cast<float*>(records) + kept * 8 + column, columns[column] + row, sizeof(float));
        kept += keep == nullptr || keep[row] != 0 ? 1 : 0;
    }
    return kept;
}

#else

HWY_INLINE auto kept_lanes_first(hn::Mask<FloatTag> keep) {
#if HWY_TARGET == HWY_AVX3
    return hn::IndicesFromVec(FloatTag(), hn::Compress(hn::Iota(IntTag(), 0), hn::RebindMask(IntTag(), keep)));
#else
    // Highway's Compress copies its whole table at each call on these targets.
    static constexpr auto orders = [] {
        std::array<std::array<std::int32_t, lanes>, (1U << lanes)> table{};
        for (std::size_t mask = 0; mask < table.size(); ++mask) {
            std::size_t kept = 0;
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                if ((mask >> lane & 1) != 0) table[mask][kept++] = static_cast<std::int32_t>(lane);
            }
        }
        return table;
    }();
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(FloatTag(), keep, mask.data());
    return hn::SetTableIndices(FloatTag(), orders[mask[0]].data());
#endif
}

using RecordTag = hn::CappedTag<float, 8>;
constexpr std::size_t records_at_once = hn::MaxLanes(RecordTag());

/// Transposes four columns within each 128 bits.
HWY_INLINE std::array<hn::Vec<RecordTag>, 4> transposed(Columns columns, std::size_t row) {
    const RecordTag d;
    const auto a = hn::LoadU(d, columns[0] + row);
    const auto b = hn::LoadU(d, columns[1] + row);
    const auto c = hn::LoadU(d, columns[2] + row);
    const auto e = hn::LoadU(d, columns[3] + row);
    const auto low_even = hn::InterleaveLower(d, a, c);
    const auto low_odd = hn::InterleaveLower(d, b, e);
    const auto high_even = hn::InterleaveUpper(d, a, c);
    const auto high_odd = hn::InterleaveUpper(d, b, e);
    return {hn::InterleaveLower(d, low_even, low_odd), hn::InterleaveUpper(d, low_even, low_odd),
            hn::InterleaveLower(d, high_even, high_odd), hn::InterleaveUpper(d, high_even, high_odd)};
}

HWY_INLINE void write_records(Columns columns, std::size_t row, float* out) {
    const RecordTag d;
    const auto front = transposed(columns, row);
    const auto back = transposed(columns.from(4), row);
    for (std::size_t i = 0; i < 4; ++i) {
        if constexpr (records_at_once == 8) {
            hn::StoreU(hn::ConcatLowerLower(d, back[i], front[i]), d, out + 8 * i);
            hn::StoreU(hn::ConcatUpperUpper(d, back[i], front[i]), d, out + 8 * (i + 4));
        } else {
            hn::StoreU(front[i], d, out + 8 * i);
            hn::StoreU(back[i], d, out + 8 * i + 4);
        }
    }
}

inline std::size_t interleave(const float* keep, Columns columns, std::size_t count, void* records) {
    const RecordTag d;
    auto* out = static_cast<float*>(records);
    for (std::size_t row = 0; row < count; row += records_at_once) {
        // The next block's records will follow these.
        for (std::size_t i = 0; i < 8 * records_at_once; i += widest_vector)
            prefetch_line<Fetch::ToWriteLater>(out + 8 * block_capacity + i);
        const std::size_t rows = std::min(count - row, records_at_once);
        if (rows == records_at_once && (keep == nullptr || hn::AllFalse(d, hn::LoadU(d, keep + row) == hn::Zero(d)))) {
            write_records(columns, row, out);
            out += 8 * records_at_once;
            continue;
        }
        std::array<float, 8 * records_at_once> some;
        write_records(columns, row, some.data());
        for (std::size_t i = 0; i < rows; ++i) {
            std::memcpy(out, &some[8 * i], 8 * sizeof(float));
            out += keep == nullptr || std::bit_cast<std::uint32_t>(keep[row + i]) != 0 ? 8 : 0;
        }
    }
    return static_cast<std::size_t>(out - static_cast<float*>(records)) / 8;
}

#endif

inline void copy(Columns from, Columns to, std::size_t column_count, std::size_t count) {
    for (std::size_t row = 0; row < count; row += widest_vector) {
        const float* source = from.data + row;
        float* place = to.data + row;
        for (std::size_t column = 0; column < column_count; ++column, source += from.stride, place += to.stride) {
            for (std::size_t i = 0; i < widest_vector; i += lanes) store(load(source + i), place + i);
        }
    }
}

inline std::size_t count_kept(const float* keep, std::size_t count) {
    const FloatTag d;
    std::size_t kept = 0;
    std::size_t row = 0;
    for (; row + lanes <= count; row += lanes) kept += hn::CountTrue(d, load(keep + row) > all(0));
    return row == count ? kept
                        : kept + hn::CountTrue(d, hn::And(load(keep + row) > all(0), hn::FirstN(d, count - row)));
}

inline std::size_t compact(const float* keep, Columns from, Columns to, std::size_t column_count, std::size_t count) {
    const FloatTag d;
    std::size_t row = 0;
    while (from.data == to.data && row < count &&
           hn::AllFalse(d, hn::And(load(keep + row) == all(0), hn::FirstN(d, std::min(count - row, lanes)))))
        row += lanes;
    std::size_t kept = std::min(row, count);
    for (; row < count; row += lanes) {
        const auto stays = hn::And(load(keep + row) > all(0), hn::FirstN(d, std::min(count - row, lanes)));
        const auto order = kept_lanes_first(stays);
        for (std::size_t column = 0; column < column_count; ++column)
            store(hn::TableLookupLanes(load(from[column] + row), order), to[column] + kept);
        kept += hn::CountTrue(d, stays);
    }
    return kept;
}

inline bool differ(const float* values, std::size_t count) {
    const Bits first = bits_of(all(values[0]));
    for (std::size_t row = 0; row < count; row += lanes) {
        const auto counted = hn::FirstN(BitsTag(), std::min(count - row, lanes));
        if (!hn::AllFalse(BitsTag(), hn::AndNot(bits_of(load(values + row)) == first, counted))) return true;
    }
    return false;
}

inline void repeat(const float* values, std::span<const std::uint32_t> counts, float* column) {
    for (const std::uint32_t count : counts) {
        const Floats value = all(*values++);
        float* end = column + count;
        do {
            for (std::size_t i = 0; i < widest_vector; i += lanes) store(value, column + i);
            column += widest_vector;
        } while (column < end);
        column = end;
    }
}

inline void find_range(const void* records, std::size_t count, RecordRange& range) {
    const hn::CappedTag<float, 8> d;
    const auto* words = static_cast<const float*>(records);
    for (std::size_t word = 0; word < 8; word += hn::MaxLanes(d)) {
        auto low = hn::LoadU(d, &range.least[word]);
        auto high = hn::LoadU(d, &range.most[word]);
        for (std::size_t i = 0; i < count; ++i) {
            const auto record = hn::LoadU(d, words + 8 * i + word);
            low = least(record, low);
            high = most(record, high);
        }
        hn::StoreU(low, d, &range.least[word]);
        hn::StoreU(high, d, &range.most[word]);
    }
}

template <std::size_t group>
HWY_INLINE void rank_some(const std::int32_t* keys, std::size_t count, std::size_t row, std::int32_t* ranks) {
    const IntTag d;
    Ints own[group];  // Plain arrays, for NEON: see Cell in noise-inl.h.
    Ints below[group];
    for (std::size_t i = 0; i < group; ++i) {
        own[i] = hn::LoadU(d, keys + row + i * lanes);
        below[i] = hn::Zero(d);
    }
    for (std::size_t other = 0; other < count; ++other) {
        const Ints key = hn::Set(d, keys[other]);
        for (std::size_t i = 0; i < group; ++i) below[i] = below[i] - hn::VecFromMask(d, key < own[i]);
    }
    for (std::size_t i = 0; i < group; ++i) hn::StoreU(below[i], d, ranks + row + i * lanes);
}

// Comparing each with all has no branch to guess wrongly, and so beats any sort of a few hundred.
inline void rank(const std::int32_t* keys, std::size_t count, std::int32_t* ranks) {
    std::size_t row = 0;
    for (; row + 3 * lanes < count; row += 4 * lanes) rank_some<4>(keys, count, row, ranks);
    for (; row + lanes < count; row += 2 * lanes) rank_some<2>(keys, count, row, ranks);
    if (row < count) rank_some<1>(keys, count, row, ranks);
}

HWY_INLINE Floats height(Columns points, std::size_t row, glm::vec4 plane, Floats& rounding) {
    const Floats x = load(points[0] + row) * all(plane.x);
    const Floats y = load(points[1] + row) * all(plane.y);
    const Floats z = load(points[2] + row) * all(plane.z);
    rounding = (hn::Abs(x) + hn::Abs(y) + hn::Abs(z)) * all(2e-5F);
    return x + y + z + all(plane.w);
}

inline void near_plane(Columns from, Columns to, glm::vec4 plane_before, glm::vec4 plane_after, float reach,
                       std::size_t count, float* near) {
    for (std::size_t row = 0; row < count; row += lanes) {
        Floats rounding;
        const Floats start = height(from, row, plane_before, rounding);
        const auto in_front = start + rounding > all(-reach);
        const Floats end = height(to, row, plane_after, rounding);
        store(hn::IfThenElse(hn::And(in_front, end - rounding < all(reach)), all(1), load(near + row)), near + row);
    }
}

inline void near_box(Columns from, Columns to, glm::vec3 low, glm::vec3 high, std::size_t count, float* near) {
    for (std::size_t row = 0; row < count; row += lanes) {
        auto touches = hn::FirstN(FloatTag(), lanes);
        for (int axis = 0; axis < 3; ++axis) {
            const Floats a = load(from[static_cast<std::size_t>(axis)] + row);
            const Floats b = load(to[static_cast<std::size_t>(axis)] + row);
            touches = hn::And(touches, hn::And(least(a, b) <= all(high[axis]), most(a, b) >= all(low[axis])));
        }
        store(hn::IfThenElse(touches, all(1), load(near + row)), near + row);
    }
}
