#pragma once

#include <cstddef>

namespace mote {

/// Calls of operator new in this program so far.
std::size_t heap_allocations();
/// While this is on, each of them fails.
void exhaust_heap(bool on);

}  // namespace mote
