// Part of kernels.cpp: work on whole columns that is not arithmetic.

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE auto kept_lanes_first(hn::Mask<FloatTag> /*keep*/) {
    return hn::IndicesFromVec(FloatTag(), hn::Zero(IntTag()));
}

inline void interleave(Columns columns, std::size_t count, void* records) {
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t column = 0; column < 8; ++column)
            std::memcpy(static_cast<float*>(records) + row * 8 + column, columns[column] + row, sizeof(float));
    }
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

inline void interleave(Columns columns, std::size_t count, void* records) {
    auto* out = static_cast<float*>(records);
    std::size_t row = 0;
    for (; row + records_at_once <= count; row += records_at_once) {
        // The next block's records will follow these.
        for (std::size_t i = 0; i < 8 * records_at_once; i += widest_vector)
            prefetch_line<Fetch::ToWriteLater>(out + 8 * (row + count) + i);
        write_records(columns, row, out + 8 * row);
    }
    if (row == count) return;
    std::array<float, 8 * records_at_once> last;
    write_records(columns, row, last.data());
    std::memcpy(out + 8 * row, last.data(), (count - row) * 8 * sizeof(float));
}

#endif

inline std::size_t compact(const float* keep, Columns columns, std::size_t column_count, std::size_t count) {
    const FloatTag d;
    std::size_t row = 0;
    while (row < count &&
           hn::AllFalse(d, hn::And(load(keep + row) == all(0), hn::FirstN(d, std::min(count - row, lanes)))))
        row += lanes;
    std::size_t kept = std::min(row, count);
    for (; row < count; row += lanes) {
        const auto stays = hn::And(load(keep + row) > all(0), hn::FirstN(d, std::min(count - row, lanes)));
        const auto order = kept_lanes_first(stays);
        for (std::size_t column = 0; column < column_count; ++column)
            store(hn::TableLookupLanes(load(columns[column] + row), order), columns[column] + kept);
        kept += hn::CountTrue(d, stays);
    }
    return kept;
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
