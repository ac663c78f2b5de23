#pragma once

#include "sim/convoy.h"

namespace mote {

/// The convoys of one plan.
class Fleet {
public:
    /// One that has a seat for the instance, which must coast. Null if too many instances unlike it have just been
    /// seated, since convoys of one each would be slower than none.
    Convoy* convoy_for(const Instance& instance);
    /// Call it when the last has alighted from one.
    void lay_up(Convoy& convoy);

    [[nodiscard]] std::size_t bytes() const { return all_.size() * sizeof(Convoy); }

private:
    std::vector<std::unique_ptr<Convoy>> all_;
    std::vector<Convoy*> open_, spare_;
};

}  // namespace mote
