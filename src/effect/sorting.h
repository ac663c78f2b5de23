#pragma once

#include <algorithm>
#include <functional>

namespace mote {

/// For items whose order among equals does not matter. A browser gets a heap sort, which is a fifth of the code.
template <class Items, class Less = std::ranges::less, class Key = std::identity>
void sort_in_any_way(Items&& items, Less less = {}, Key key = {}) {
#if defined(__EMSCRIPTEN__)
    std::ranges::make_heap(items, less, key);
    std::ranges::sort_heap(items, less, key);
#else
    std::ranges::sort(std::forward<Items>(items), less, key);
#endif
}

}  // namespace mote
