// Part of kernels.cpp: the interpreter.

/// An operand that is read a vector at a time. One that does not vary stays where it is.
struct Reader {
    const float* first;
    std::size_t row_mask;

    Reader(const Memory& memory, Operand operand)
        : first(memory.at(operand)), row_mask(operand.bank >= memory.first_varying ? SIZE_MAX : 0) {}
    [[nodiscard]] HWY_INLINE Floats at(std::size_t row) const { return load(first + (row & row_mask)); }
};

/// One that is known to vary.
struct Walking {
    const float* first;

    [[nodiscard]] HWY_INLINE Floats at(std::size_t row) const { return load(first + row); }
};

/// One that is known not to, and so stays in a register.
struct Held {
    Floats value;

    [[nodiscard]] HWY_INLINE Floats at(std::size_t /*row*/) const { return value; }
};

template <class Function>
constexpr std::size_t arity = std::is_invocable_v<Function, Floats>                   ? 1
                              : std::is_invocable_v<Function, Floats, Floats>         ? 2
                              : std::is_invocable_v<Function, Floats, Floats, Floats> ? 3
                                                                                      : 4;

/// Finds the operands one by one, and then applies the function to `group` vectors at each turn of a loop.
/// If it `specializes`, there is such a loop for each way that the operands may vary or not.
template <std::size_t group, bool specializes, class Function, class... Found>
HWY_INLINE void map_rows(const Instruction& instruction, const Memory& memory, std::size_t count,
                         const Function& function, Found... found) {
    if constexpr (sizeof...(Found) == arity<Function>) {
        float* out = memory.at(instruction.out);
        for (std::size_t row = 0; row < count; row += group * lanes) {
            // Written out, since a compiler that is saving space unrolls nothing.
            const Floats first = function(found.at(row)...);
            if constexpr (group == 4) {
                const Floats second = function(found.at(row + lanes)...);
                const Floats third = function(found.at(row + 2 * lanes)...);
                store(function(found.at(row + 3 * lanes)...), out + row + 3 * lanes);
                store(third, out + row + 2 * lanes);
                store(second, out + row + lanes);
            }
            store(first, out + row);
        }
    } else if constexpr (const Operand operand = instruction.in[sizeof...(Found)]; !specializes) {
        map_rows<group, false>(instruction, memory, count, function, found..., Reader(memory, operand));
    } else if (operand.bank >= memory.first_varying) {
        map_rows<group, true>(instruction, memory, count, function, found..., Walking{memory.at(operand)});
    } else {
        map_rows<group, true>(instruction, memory, count, function, found..., Held{load(memory.at(operand))});
    }
}

/// Applies a function of up to four vectors to every row. It is `light` if loading its operands is most of its
/// cost. A browser is spared some of the loops.
template <bool light, class Function>
HWY_INLINE void map(const Instruction& instruction, const Memory& memory, std::size_t count, const Function& function) {
    // A block of this many rows has room for whole groups. Fewer turns of the loop are easier to predict.
    constexpr bool saves_code = HWY_TARGET == HWY_WASM;
    if constexpr (lanes > 1 && (light || !saves_code)) {
        if (count > 2 * widest_vector)
            return map_rows < 4, light && !saves_code > (instruction, memory, count, function);
    }
    map_rows<1, false>(instruction, memory, count, function);
}

template <bool flat>
HWY_NOINLINE void map_curl(const Instruction& in, const Program& program, const Memory& memory, std::size_t count) {
    const Reader x(memory, in.in[0]);
    const Reader y(memory, in.in[1]);
    const Reader z(memory, in.in[2]);
    const std::array<Operand, 3>& results = program.results[in.which];
    const std::array<float*, 3> out = {memory.at(results[0]), memory.at(results[1]), memory.at(results[2])};
    for (std::size_t row = 0; row < count; row += lanes) {
        const std::array<Floats, 3> field =
            flat ? flat_curl(x.at(row), y.at(row), z.at(row)) : curl(x.at(row), y.at(row), z.at(row));
        for (std::size_t axis = 0; axis < 3; ++axis) store(field[axis], out[axis] + row);
    }
}

HWY_INLINE Bits sixteen_bits(Floats unit) {
    // Adding 2^23 leaves a whole number in the low bits.
    return bits_of(hn::Floor(within(unit, 0, 1) * all(65535) + all(0.5F)) + all(0x1p23F));
}

HWY_INLINE Floats random_unit(Floats a, Floats b) {
    return to_float(hn::ShiftRight<8>(scrambled(bits_of(a) ^ bits_of(b)))) * all(0x1p-24F);
}

MOTE_FLATTEN inline void run(std::span<const Instruction> instructions, const Program& program, const Memory& memory,
                             std::size_t count) {
    using F = Floats;
    for (const Instruction& in : instructions) {
        if (memory.ahead != nullptr) memory.ahead->fetch_some();
        const auto each = [&](const auto& function) HWY_ATTR { map<false>(in, memory, count, function); };
        const auto light = [&](const auto& function) HWY_ATTR { map<true>(in, memory, count, function); };
        switch (in.op) {
            case Op::Copy: light([](F a) HWY_ATTR { return a; }); break;
            case Op::Add: light([](F a, F b) HWY_ATTR { return a + b; }); break;
            case Op::Sub: light([](F a, F b) HWY_ATTR { return a - b; }); break;
            case Op::Mul: light([](F a, F b) HWY_ATTR { return a * b; }); break;
            case Op::Div: light([](F a, F b) HWY_ATTR { return a / b; }); break;
            case Op::MulAdd: light([](F a, F b, F c) HWY_ATTR { return a * b + c; }); break;
            case Op::Ramp: light([](F a, F b, F c) HWY_ATTR { return within(a * b + c, 0, 1); }); break;
            case Op::Min: light([](F a, F b) HWY_ATTR { return least(a, b); }); break;
            case Op::Max: light([](F a, F b) HWY_ATTR { return most(a, b); }); break;
            case Op::Abs: each([](F a) HWY_ATTR { return from_bits(bits_of(a) & all_bits(0x7fffffff)); }); break;
            case Op::Sqrt: each([](F a) HWY_ATTR { return hn::Sqrt(most(a, all(0))); }); break;
            case Op::Floor: light([](F a) HWY_ATTR { return hn::Floor(a); }); break;
            case Op::Less: light([](F a, F b) HWY_ATTR { return truth(a < b); }); break;
            case Op::LessEqual: each([](F a, F b) HWY_ATTR { return truth(a <= b); }); break;
            case Op::Equal: each([](F a, F b) HWY_ATTR { return truth(a == b); }); break;
            case Op::Select: light([](F a, F b, F c) HWY_ATTR { return hn::IfThenElse(a == all(0), c, b); }); break;
            case Op::Finite:
                each([](F a)
                         HWY_ATTR { return hn::IfThenElseZero(hn::Abs(a) >= all(1e-30F), within(a, -1e18F, 1e18F)); });
                break;
            case Op::Sine: each([](F a) HWY_ATTR { return sine(a); }); break;
            case Op::Cosine: each([](F a) HWY_ATTR { return cosine(a); }); break;
            case Op::Exp2: each([](F a) HWY_ATTR { return power_of_two(a); }); break;
            case Op::Log2: each([](F a) HWY_ATTR { return logarithm(a); }); break;
            case Op::Atan2: each([](F a, F b) HWY_ATTR { return arc_tangent(a, b); }); break;
            case Op::Since: light([](F a, F b, F c) HWY_ATTR { return to_float(bits_of(a) - bits_of(b)) + c; }); break;
            case Op::Hash:
                light([](F a, F b)
                          HWY_ATTR { return from_bits(scrambled(times(bits_of(a), golden_ratio_bits) ^ bits_of(b))); });
                break;
            case Op::Random: each([](F a, F b) HWY_ATTR { return random_unit(a, b); }); break;
            case Op::Lookup: {
                const float* table = program.graph.tables[in.which]->data();
                const auto last = static_cast<float>(program.graph.tables[in.which]->size() - 1);
                each([=](F a) HWY_ATTR {
                    return hn::GatherIndex(FloatTag(), table, hn::ConvertTo(IntTag(), within(a, 0, last)));
                });
                break;
            }
            case Op::Call:
                std::transform(memory.at(in.in[0]), memory.at(in.in[0]) + count, memory.at(in.out),
                               std::cref(program.graph.functions[in.which]));
                break;
            case Op::Noise: each([](F a, F b, F c) HWY_ATTR { return noise(a, b, c); }); break;
            case Op::Curl: map_curl<false>(in, program, memory, count); break;
            case Op::FlatCurl: map_curl<true>(in, program, memory, count); break;
            case Op::PackUnits:
                light([](F a, F b) HWY_ATTR {
                    return from_bits((sixteen_bits(a) & all_bits(0xffff)) | hn::ShiftLeft<16>(sixteen_bits(b)));
                });
                break;
            case Op::AddDiv: light([](F a, F b, F c) HWY_ATTR { return (a + b) / c; }); break;
            case Op::AddSub: light([](F a, F b, F c) HWY_ATTR { return a + b - c; }); break;
            case Op::SubMax: light([](F a, F b, F c) HWY_ATTR { return most(a - b, c); }); break;
            case Op::DivMin: light([](F a, F b, F c) HWY_ATTR { return least(a / b, c); }); break;
            case Op::MulMul: light([](F a, F b, F c) HWY_ATTR { return a * b * c; }); break;
            case Op::MulFrom: light([](F a, F b, F c) HWY_ATTR { return c - a * b; }); break;
            case Op::MulAddAdd: light([](F a, F b, F c, F d) HWY_ATTR { return a * b + c + d; }); break;
            case Op::MulAddMul: light([](F a, F b, F c, F d) HWY_ATTR { return (a * b + c) * d; }); break;
            case Op::MulAddLess: light([](F a, F b, F c, F d) HWY_ATTR { return truth(a * b + c < d); }); break;
            case Op::RandomMulAdd: each([](F a, F b, F c, F d) HWY_ATTR { return random_unit(a, b) * c + d; }); break;
            case Op::Constant:
            case Op::Source:
            case Op::Result:
            case Op::Displaced:
            case Op::Label:
            case Op::PerPixel: break;
        }
    }
}
