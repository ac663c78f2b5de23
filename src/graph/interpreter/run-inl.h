// Part of kernels.cpp: the interpreter.

/// An operand that is read a vector at a time. One that does not vary stays where it is.
struct Reader {
    const float* at;
    std::size_t step;

    Reader(const Memory& memory, Operand operand) : at(memory.at(operand)), step(varies(operand.bank) ? lanes : 0) {}
    HWY_INLINE Floats next() {
        const Floats value = load(at);
        at += step;
        return value;
    }
};

/// One that is known not to vary, and so stays in a register.
struct Held {
    Floats value;

    [[nodiscard]] HWY_INLINE Floats next() const { return value; }
};

template <class Function, class A, class B, class C>
HWY_INLINE void map_rows(float* out, std::size_t count, const Function& function, A a, B b, C c) {
    const float* end = out + count;
    const auto next = [&]() HWY_ATTR {
        if constexpr (std::is_invocable_v<Function, Floats>) {
            return function(a.next());
        } else if constexpr (std::is_invocable_v<Function, Floats, Floats>) {
            return function(a.next(), b.next());
        } else {
            return function(a.next(), b.next(), c.next());
        }
    };
    // A block of this many rows has room for whole groups. Fewer turns of the loop are easier to predict.
    if (lanes > 1 && count > 2 * widest_vector) {
        for (; out < end; out += 4 * lanes) {
            const std::array<Floats, 4> results = {next(), next(), next(), next()};
            for (std::size_t i = 0; i < 4; ++i) store(results[i], out + i * lanes);
        }
        return;
    }
    for (; out < end; out += lanes) store(next(), out);
}

/// Applies a function of one, two or three vectors to every row.
template <class Function>
HWY_INLINE void map(const Instruction& instruction, const Memory& memory, std::size_t count, const Function& function) {
    const auto& [a, b, c] = instruction.in;
    map_rows(memory.at(instruction.out), count, function, Reader(memory, a), Reader(memory, b), Reader(memory, c));
}

/// The same, for arithmetic so light that loading its operands is most of its cost.
template <class Function>
HWY_INLINE void map_light(const Instruction& instruction, const Memory& memory, std::size_t count,
                          const Function& function) {
    float* out = memory.at(instruction.out);
    const Reader a(memory, instruction.in[0]);
    const Reader b(memory, instruction.in[1]);
    const Reader c(memory, instruction.in[2]);
    if (lanes == 1 || count <= 2 * widest_vector) return map_rows(out, count, function, a, b, c);
    if (b.step == 0 && c.step == 0) return map_rows(out, count, function, a, Held{load(b.at)}, Held{load(c.at)});
    if (a.step == 0 && c.step == 0) return map_rows(out, count, function, Held{load(a.at)}, b, Held{load(c.at)});
    if (b.step == 0) return map_rows(out, count, function, a, Held{load(b.at)}, c);
    map_rows(out, count, function, a, b, c);
}

template <bool flat>
HWY_NOINLINE void map_curl(const Instruction& in, const Program& program, const Memory& memory, std::size_t count) {
    Reader x(memory, in.in[0]);
    Reader y(memory, in.in[1]);
    Reader z(memory, in.in[2]);
    const std::array<Operand, 3>& results = program.results[in.which];
    const std::array<float*, 3> out = {memory.at(results[0]), memory.at(results[1]), memory.at(results[2])};
    for (std::size_t row = 0; row < count; row += lanes) {
        const std::array<Floats, 3> field =
            flat ? flat_curl(x.next(), y.next(), z.next()) : curl(x.next(), y.next(), z.next());
        for (std::size_t axis = 0; axis < 3; ++axis) store(field[axis], out[axis] + row);
    }
}

HWY_INLINE Bits sixteen_bits(Floats unit) {
    // Adding 2^23 leaves a whole number in the low bits.
    return bits_of(hn::Floor(within(unit, 0, 1) * all(65535) + all(0.5F)) + all(0x1p23F));
}

MOTE_FLATTEN inline void run(std::span<const Instruction> instructions, const Program& program, const Memory& memory,
                             std::size_t count) {
    using F = Floats;
    for (const Instruction& in : instructions) {
        if (memory.ahead != nullptr) memory.ahead->fetch_some();
        const auto each = [&](const auto& function) HWY_ATTR { map(in, memory, count, function); };
        const auto light = [&](const auto& function) HWY_ATTR { map_light(in, memory, count, function); };
        switch (in.op) {
            case Op::Copy: light([](F a) HWY_ATTR { return a; }); break;
            case Op::Add: light([](F a, F b) HWY_ATTR { return a + b; }); break;
            case Op::Sub: light([](F a, F b) HWY_ATTR { return a - b; }); break;
            case Op::Mul: light([](F a, F b) HWY_ATTR { return a * b; }); break;
            case Op::Div: each([](F a, F b) HWY_ATTR { return a / b; }); break;
            case Op::MulAdd: light([](F a, F b, F c) HWY_ATTR { return a * b + c; }); break;
            case Op::Ramp: light([](F a, F b, F c) HWY_ATTR { return within(a * b + c, 0, 1); }); break;
            case Op::Min: light([](F a, F b) HWY_ATTR { return least(a, b); }); break;
            case Op::Max: light([](F a, F b) HWY_ATTR { return most(a, b); }); break;
            case Op::Abs: each([](F a) HWY_ATTR { return from_bits(bits_of(a) & all_bits(0x7fffffff)); }); break;
            case Op::Sqrt: each([](F a) HWY_ATTR { return hn::Sqrt(most(a, all(0))); }); break;
            case Op::Floor: each([](F a) HWY_ATTR { return hn::Floor(a); }); break;
            case Op::Less: each([](F a, F b) HWY_ATTR { return truth(a < b); }); break;
            case Op::LessEqual: each([](F a, F b) HWY_ATTR { return truth(a <= b); }); break;
            case Op::Equal: each([](F a, F b) HWY_ATTR { return truth(a == b); }); break;
            case Op::Select: each([](F a, F b, F c) HWY_ATTR { return hn::IfThenElse(a == all(0), c, b); }); break;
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
                each([](F a, F b)
                         HWY_ATTR { return from_bits(scrambled(times(bits_of(a), golden_ratio_bits) ^ bits_of(b))); });
                break;
            case Op::Random:
                each([](F a, F b) HWY_ATTR {
                    return to_float(hn::ShiftRight<8>(scrambled(bits_of(a) ^ bits_of(b)))) * all(0x1p-24F);
                });
                break;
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
                each([](F a, F b) HWY_ATTR {
                    return from_bits((sixteen_bits(a) & all_bits(0xffff)) | hn::ShiftLeft<16>(sixteen_bits(b)));
                });
                break;
            case Op::Constant:
            case Op::Source:
            case Op::Result:
            case Op::Displaced:
            case Op::Label:
            case Op::PerPixel: break;
        }
    }
}
