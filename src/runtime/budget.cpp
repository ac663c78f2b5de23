// Instances claim room in order of weight. Those past the cap lose their newest particles, which mostly have not been
// seen yet, and emit so much less. As room comes free, their emission grows back.
#include "runtime/budget.h"
#include "effect/sorting.h"

#include <algorithm>

namespace mote {
namespace {

constexpr double seconds_to_recover = 1;
/// Nearer than this, all are equally near.
constexpr double nearest = 1;

}  // namespace

void Budget::enforce(Roster& roster, const std::optional<glm::dvec3>& eye, double seconds) {
    if (most_particles == 0 && !thins_) return;
    std::uint64_t room = most_particles == 0 ? UINT64_MAX : most_particles;
    std::uint64_t total = 0;
    claims_.clear();
    for (const Roster::Entry& entry : roster.all()) {
        Actor* actor = entry.actor;
        if (actor == nullptr) continue;
        const double distance = eye ? glm::distance(actor->instance.state().pose.wanted.position, *eye) : 0;
        claims_.push_back({actor->culled ? 0 : actor->importance / std::max(distance, nearest), actor});
        total += actor->alive();
    }
    if (total <= room && !thins_) return;
    sort_in_any_way(claims_, std::greater(),
                    [](const Claim& claim) { return std::pair(claim.weight, claim.actor->serial); });

    thins_ = false;
    for (const auto& [weight, actor] : claims_) {
        const std::uint64_t alive = actor->alive();
        if (alive > room) {
            roster.wake(*actor);
            actor->instance.keep_oldest(static_cast<std::size_t>(room));
            actor->allowed *= static_cast<float>(room) / static_cast<float>(alive);
        } else if (alive < room) {
            actor->allowed = most_particles == 0
                                 ? 1
                                 : static_cast<float>(std::min(actor->allowed + seconds / seconds_to_recover, 1.0));
        }
        room -= std::min(alive, room);
        thins_ |= actor->allowed < 1;
    }
}

}  // namespace mote
