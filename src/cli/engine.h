#pragma once

#include "platform/threads.h"

namespace mote {

/// --threads and --simd.
struct Engine {
    int threads = 0;
    std::string simd{};

    [[nodiscard]] std::unique_ptr<Context> make_context() const {
        return std::make_unique<Context>(make_threads(threads),
                                         simd.empty() ? *available_kernels().front() : *find_kernels(simd));
    }
};

}  // namespace mote
