#include "support.h"

namespace mote {
namespace {

TEST(InheritedVelocity, BirthsAtTimeZeroTakeTheFirstMove) {
    for (const bool looks_at_zero_first : {false, true}) {
        Playing playing(burst() + "'inherit_velocity': 0.5, 'events': [{'on': 'birth'}]");
        if (looks_at_zero_first) playing.at(0);
        playing.move(0.01, {10, 0, 0});
        EXPECT_EQ(playing.instance.events().size(), looks_at_zero_first ? 0U : 1U);
        playing.move(1, {10, 0, 0});
        EXPECT_TRUE(close(playing.first(1).position, {5, 0, 0}));
    }
    Playing on_path(
        burst() + "'inherit_velocity': 1, 'path': {'smooth': false, 'keys': [{}, {'time': 2, 'position': [0, 6, 0]}]}");
    EXPECT_TRUE(close(on_path.first(0).velocity, {0, 3, 0}));
}

TEST(InheritedVelocity, AChildThatTakesAllOfItKeepsUpWithItsParent) {
    for (const char* parent : {"'space': 'local'", "'inherit_velocity': 1"}) {
        for (const char* child : {"local", "world"}) {
            Playing playing(burst() + parent +
                            ", 'velocity': [0, 1, 0], 'events': [{'on': 'interval', 'interval': 0.6, " +
                            "'emit': 'child', 'inherit_velocity': 1}]}, {'name': 'child', 'space': '" + child + "'");
            playing.move(1, {10, 0, 0});
            EXPECT_TRUE(close(playing.first(1, 1).position, {10, 1, 0}, 1e-3)) << parent << ", " << child;
        }
    }
}

}  // namespace
}  // namespace mote
