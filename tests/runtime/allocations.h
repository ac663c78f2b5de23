#pragma once

#include <cstddef>

namespace mote {

/// Calls of operator new in this program so far.
std::size_t heap_allocations();

}  // namespace mote
