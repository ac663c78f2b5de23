// Part of kernels.cpp. Value noise: a hash at each corner of a cubic lattice, blended smoothly between them.

/// Where points lie in the lattice, along one axis.
struct Axis {
    Bits near, far;  ///< What the two corners add to the hash.
    Floats weight;   ///< Of the far corner.
    Floats slope;    ///< The weight's derivative.
};

HWY_INLINE Axis locate(Floats position, std::uint32_t prime) {
    const Floats x = within(position, -1e9F, 1e9F);
    const Floats cell = hn::Floor(x);
    const Floats u = x - cell;
    const Bits near = times(to_integer(cell), prime);
    return {near, near + all_bits(prime), u * u * (all(3) - u - u), all(6) * u * (all(1) - u)};
}

struct Cell {
    Axis x, y, z;
    // Plain arrays: g++ cannot inline NEON's vector constructor into std::array's.
    Bits corners[8];  ///< x changes fastest.
};

HWY_INLINE Cell find_cell(Floats x, Floats y, Floats z) {
    Cell cell{locate(x, 0x8da6b343U), locate(y, 0xd8163841U), locate(z, 0xcb1ab31fU), {}};
    for (std::size_t i = 0; i < 8; ++i) {
        const Bits sum = ((i & 1) != 0 ? cell.x.far : cell.x.near) + ((i & 2) != 0 ? cell.y.far : cell.y.near) +
                         ((i & 4) != 0 ? cell.z.far : cell.z.near);
        const Bits hash = times(sum ^ hn::ShiftRight<15>(sum), first_multiplier);
        cell.corners[i] = hash ^ hn::ShiftRight<16>(hash);
    }
    return cell;
}

struct Sample {
    Floats value, dx, dy, dz;  ///< In units of 2^-31.
};
constexpr float sample_unit = 0x1p-31F;

/// One hash serves three independent fields, ten bits apart.
template <int shift>
HWY_INLINE Sample sample(const Cell& cell) {
    Floats value[4];
    Floats dx[4];
    for (std::size_t i = 0; i < 4; ++i) {
        const Floats near = to_float(hn::ShiftLeft<shift>(cell.corners[2 * i]));
        dx[i] = to_float(hn::ShiftLeft<shift>(cell.corners[2 * i + 1])) - near;
        value[i] = near + dx[i] * cell.x.weight;
    }
    const Floats dy_near = value[1] - value[0];
    const Floats dy_far = value[3] - value[2];
    const Floats near = value[0] + dy_near * cell.y.weight;
    const Floats dz = value[2] + dy_far * cell.y.weight - near;
    const Floats dx_near = dx[0] + (dx[1] - dx[0]) * cell.y.weight;
    const Floats dx_far = dx[2] + (dx[3] - dx[2]) * cell.y.weight;
    return {near + dz * cell.z.weight, (dx_near + (dx_far - dx_near) * cell.z.weight) * cell.x.slope,
            (dy_near + (dy_far - dy_near) * cell.z.weight) * cell.y.slope, dz * cell.z.slope};
}

HWY_INLINE Floats noise(Floats x, Floats y, Floats z) {
    return sample<0>(find_cell(x, y, z)).value * all(sample_unit);
}

// Each derivative has a mean square of (2/3)·(6/5)·(26/35)², which sets the factors that make a curl's mean square 1.

/// The curl of a vector potential (Bridson, Hourihan and Nordenstam, 2007).
HWY_INLINE std::array<Floats, 3> curl(Floats x, Floats y, Floats z) {
    const Cell cell = find_cell(x, y, z);
    const Sample a = sample<0>(cell);
    const Sample b = sample<10>(cell);
    const Sample c = sample<20>(cell);
    const Floats scale = all(0.6144F * sample_unit);
    return {(c.dy - b.dz) * scale, (a.dz - c.dx) * scale, (b.dx - a.dy) * scale};
}

HWY_INLINE std::array<Floats, 3> flat_curl(Floats x, Floats y, Floats z) {
    const Sample potential = sample<0>(find_cell(x, y, z));
    return {potential.dy * all(1.0642F * sample_unit), potential.dx * all(-1.0642F * sample_unit), all(0)};
}
