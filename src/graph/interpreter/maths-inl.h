// Part of kernels.cpp. Built only from operations that IEEE 754 rounds one way, so every target agrees to the bit.

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, widest_vector>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Bits = hn::Vec<BitsTag>;
constexpr std::size_t lanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Bits all_bits(std::uint32_t value) {
    return hn::Set(BitsTag(), value);
}
HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag(), from);
}
HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value, FloatTag(), to);
}
HWY_INLINE Bits bits_of(Floats value) {
    return hn::BitCast(BitsTag(), value);
}
HWY_INLINE Floats from_bits(Bits value) {
    return hn::BitCast(FloatTag(), value);
}
HWY_INLINE Floats to_float(Bits value) {
    return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), value));
}
/// The value must fit in 32 bits with a sign.
HWY_INLINE Bits to_integer(Floats value) {
    return hn::BitCast(BitsTag(), hn::ConvertTo(IntTag(), value));
}
HWY_INLINE Floats truth(hn::Mask<FloatTag> mask) {
    return hn::IfThenElseZero(mask, all(1));
}

// With a NaN, or zeros of both signs, these give b. That is what x86 does, and other processors must be told.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
template <class Vector>
HWY_INLINE Vector least(Vector a, Vector b) {
    return hn::Min(a, b);
}
template <class Vector>
HWY_INLINE Vector most(Vector a, Vector b) {
    return hn::Max(a, b);
}
#else
template <class Vector>
HWY_INLINE Vector least(Vector a, Vector b) {
    return hn::IfThenElse(a < b, a, b);
}
template <class Vector>
HWY_INLINE Vector most(Vector a, Vector b) {
    return hn::IfThenElse(a > b, a, b);
}
#endif

/// NaN gives `low`.
HWY_INLINE Floats within(Floats x, float low, float high) {
    return least(most(x, all(low)), all(high));
}

/// The coefficients run from the constant term up.
HWY_INLINE Floats polynomial(Floats /*x*/, double constant) {
    return all(static_cast<float>(constant));
}

template <class... Higher>
HWY_INLINE Floats polynomial(Floats x, double constant, double linear, Higher... higher) {
    return polynomial(x, linear, higher...) * x + all(static_cast<float>(constant));
}

/// Taylor's series, for up to a quarter turn either way.
HWY_INLINE Floats sine_near_zero(Floats turns) {
    const Floats x = turns * all(6.2831853F);
    return x * polynomial(x * x, 1, -1 / 6.0, 1 / 120.0, -1 / 5040.0, 1 / 362880.0, -1 / 39916800.0, 1 / 6227020800.0);
}

HWY_INLINE Floats nearest_part(Floats turns) {
    return turns - hn::Floor(turns + all(0.5F));
}

HWY_INLINE Floats sine(Floats turns) {
    const Floats part = nearest_part(turns);
    return sine_near_zero(most(least(part, all(0.5F) - part), all(-0.5F) - part));
}

HWY_INLINE Floats cosine(Floats turns) {
    return sine_near_zero(all(0.25F) - hn::Abs(nearest_part(turns)));
}

HWY_INLINE Floats power_of_two(Floats exponent) {
    const Floats x = within(exponent, -127, 127);
    const Floats whole = hn::Floor(x + all(0.5F));
    const Floats rest = (x - whole) * all(0.69314718F);
    const Floats scale = from_bits(hn::ShiftLeft<23>(to_integer(whole) + all_bits(127)));
    return scale * polynomial(rest, 1, 1, 1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0, 1 / 5040.0);
}

/// Zero and below give about -126.
HWY_INLINE Floats logarithm(Floats value) {
    constexpr std::uint32_t root_half = 0x3f3504f3;
    const Bits shifted = bits_of(within(value, 1.2e-38F, 1e38F)) + all_bits(0x3f800000 - root_half);
    const Floats mantissa = from_bits((shifted & all_bits(0x007fffff)) + all_bits(root_half));
    const Floats s = (mantissa - all(1)) / (mantissa + all(1));
    return to_float(hn::ShiftRight<23>(shifted)) - all(127) +
           s * all(2.8853901F) * polynomial(s * s, 1, 1 / 3.0, 1 / 5.0, 1 / 7.0, 1 / 9.0);
}

HWY_INLINE Floats arc_tangent(Floats y, Floats x) {
    constexpr float pi = 3.14159265F;
    const Floats slope = least(hn::Abs(x), hn::Abs(y)) / most(most(hn::Abs(x), hn::Abs(y)), all(1e-37F));
    // Halving the angle brings it into reach of a short series.
    const Floats s = slope / (all(1) + hn::Sqrt(all(1) + slope * slope));
    Floats angle = (s + s) * polynomial(s * s, 1, -1 / 3.0, 1 / 5.0, -1 / 7.0, 1 / 9.0, -1 / 11.0, 1 / 13.0, -1 / 15.0);
    angle = hn::IfThenElse(hn::Abs(x) < hn::Abs(y), all(pi / 2) - angle, angle);
    angle = hn::IfThenElse(x < all(0), all(pi) - angle, angle);
    return hn::IfThenElse(y < all(0), all(0) - angle, angle);
}

HWY_INLINE Bits times(Bits a, std::uint32_t b) {
#if HWY_TARGET == HWY_SCALAR
    return Bits(a.raw * b);
#else
    return a * all_bits(b);
#endif
}

HWY_INLINE Bits scrambled(Bits x) {
    x = times(x ^ hn::ShiftRight<16>(x), first_multiplier);
    x = times(x ^ hn::ShiftRight<15>(x), second_multiplier);
    return x ^ hn::ShiftRight<15>(x);
}
