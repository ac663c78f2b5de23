// All that the simulation asks of a particular compiler or processor.
#pragma once

#include <cstddef>

#if defined(__x86_64__) || defined(_M_X64)
#define MOTE_X86_64
#include <xmmintrin.h>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define MOTE_FLATTEN [[msvc::flatten]]
#else
#define MOTE_FLATTEN [[gnu::flatten]]
#endif

namespace mote {

enum class Fetch { ToRead, ToReadLater, ToWriteLater };

/// Asks for the cache line at an address, which need not be valid. What is for later goes to the second-level cache.
template <Fetch why = Fetch::ToRead>
inline void prefetch_line([[maybe_unused]] const void* address) {
#if !defined(_MSC_VER) || defined(__clang__)
    __builtin_prefetch(address, why == Fetch::ToWriteLater ? 1 : 0, why == Fetch::ToRead ? 3 : 2);
#elif defined(MOTE_X86_64)
    _mm_prefetch(static_cast<const char*>(address), why == Fetch::ToRead ? _MM_HINT_T0 : _MM_HINT_T1);
#endif
}

template <Fetch why = Fetch::ToRead, class Item>
inline void prefetch_items(const Item* items, std::size_t count) {
    const auto* first = reinterpret_cast<const char*>(items);
    for (std::size_t at = 0; items != nullptr && at < count * sizeof(Item); at += 64) prefetch_line<why>(first + at);
}

}  // namespace mote
