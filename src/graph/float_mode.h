#pragma once

#include <cfenv>

#include "graph/compiler.h"

namespace mote {

/// Holds the default floating-point mode while it lives. Games often flush denormals or trap on overflow, and some
/// change the rounding: any of which would change results.
class DefaultFloatMode {
public:
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

#ifdef MOTE_X86_64
    // fesetenv would do, but takes longer than stepping a small effect.
    DefaultFloatMode() : host_(_mm_getcsr()) {
        if (differs()) _mm_setcsr(standard);
    }
    ~DefaultFloatMode() {
        if (differs()) _mm_setcsr(host_);
    }

private:
    static constexpr unsigned standard = 0x1f80;
    static constexpr unsigned status_flags = 0x3f;
    [[nodiscard]] bool differs() const {
        return (host_ & ~status_flags) != standard;
    }
    unsigned host_;
#else
    DefaultFloatMode() {
        std::fegetenv(&host_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatMode() {
        std::fesetenv(&host_);
    }

private:
    std::fenv_t host_{};
#endif
};

}  // namespace mote
