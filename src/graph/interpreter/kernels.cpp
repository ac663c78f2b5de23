// Highway compiles this file once for each instruction set.

#include "graph/interpreter/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "graph/random.h"

#ifndef HWY_DISABLED_TARGETS
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1  // So that the fallback is one lane wide with every compiler.
// Named by what is kept, since each release of Highway adds targets.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_SCALAR))
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graph/interpreter/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

// In this order: each part uses those before it.
// clang-format off
#include "graph/interpreter/maths-inl.h"
#include "graph/interpreter/noise-inl.h"
#include "graph/interpreter/run-inl.h"
#include "graph/interpreter/columns-inl.h"
// clang-format on

const Kernels* kernels() {
    constexpr std::string_view name = HWY_TARGET == HWY_AVX3   ? "avx512"
                                      : HWY_TARGET == HWY_AVX2 ? "avx2"
                                      : HWY_TARGET == HWY_SSE4 ? "sse4"
                                      : HWY_TARGET == HWY_NEON ? "neon"
                                      : HWY_TARGET == HWY_WASM ? "wasm"
                                                               : "scalar";
    static constexpr Kernels table{name,   run,        copy,       count_kept, compact,    differ,
                                   repeat, interleave, find_range, rank,       near_plane, near_box};
    return &table;
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

std::span<const Kernels* const> available_kernels() {
    static const std::vector<const Kernels*> available = [] {
        using Getter = const Kernels* (*)();
        const std::array<std::pair<std::int64_t, Getter>, 5> built = {{{HWY_AVX3, HWY_CHOOSE_AVX3(kernels)},
                                                                       {HWY_AVX2, HWY_CHOOSE_AVX2(kernels)},
                                                                       {HWY_SSE4, HWY_CHOOSE_SSE4(kernels)},
                                                                       {HWY_NEON, HWY_CHOOSE_NEON(kernels)},
                                                                       {HWY_WASM, HWY_CHOOSE_WASM(kernels)}}};
        std::vector<const Kernels*> found;
        for (const auto& [target, get] : built) {
            if (get != nullptr && (hwy::SupportedTargets() & target) != 0) found.push_back(get());
        }
        // A browser that lacks vectors cannot load the module at all, and it is smaller without these.
        if ((HWY_TARGETS & HWY_WASM) == 0) found.push_back(&scalar_kernels());
        return found;
    }();
    return available;
}

const Kernels& scalar_kernels() {
    return *N_SCALAR::kernels();
}

const Kernels* find_kernels(std::string_view name) {
    const auto found = std::ranges::find(available_kernels(), name, &Kernels::name);
    return found == available_kernels().end() ? nullptr : *found;
}

}  // namespace mote
#endif
