#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    mote::Diagnostics diagnostics;
    const auto effect = mote::read_preset({reinterpret_cast<const char*>(data), size}, diagnostics);
    mote::require(effect.has_value() != diagnostics.has_errors());
    if (effect) mote::exercise(*effect);
    return 0;
}
