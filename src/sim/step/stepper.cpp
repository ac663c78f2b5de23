#include "sim/step/stepper.h"

#include <algorithm>

#include "sim/cost.h"
#include "sim/step/events.h"

namespace mote {
namespace {

/// With more, copying them costs more than sharing saves.
constexpr std::size_t most_gathered = block_capacity / 3;

}  // namespace

void Stepper::take_over(Workspace& other) {
    workspace_.events.insert(workspace_.events.end(), other.events.begin(), other.events.end());
    workspace_.settled_events = workspace_.events.size();
    workspace_.deaths.insert(workspace_.deaths.end(), other.deaths.begin(), other.deaths.end());
    for (const Remains::Entry& entry : other.remains.entries())
        workspace_.remains.add(other.remains, entry, job_.plan->layout.width());
    other.forget_news();
}

void Stepper::play(std::size_t emitter) {
    const std::shared_ptr<const Plan>& plan = members()[0].state->plan;
    workspace_.bind(plan);
    if (seating_.seats.size() < member_count_) seating_.seats.resize(member_count_);
    job_ = {job_.context, emitter, &plan->emitters[emitter]};
    gathered_ = {{workspace_.gathered_block.data(), register_stride}};
    to_lend_ = nullptr;
    seating_.giving_birth.clear();
    seating_.crowded.clear();
    workspace_.forget_news();

    for (const Member& member : members()) {
        const bool has_births = expects_births(member);
        if (has_births && await_births(member)) continue;
        const std::span<const Block> blocks = pool_of(member).blocks();
        if (blocks.size() == 1) {
            play_block(member, blocks[0], has_births);
        } else if (!blocks.empty()) {
            if (!has_births) surround(member);
            play_runs(member);
        }
    }
    flush_pools();
    for (const Member* member : seating_.giving_birth) give_birth(*member);
    flush_newborns();
    job_.crowded = true;
    for (const Member* member : seating_.crowded) {
        play_runs(*member);
        give_birth(*member);
        flush_newborns();
        workspace_.deaths.clear();
    }
}

inline bool Stepper::expects_births(const Member& member) {
    const State& state = *member.state;
    const Span& span = member.span;
    const EmitterPlan& plan = *job_.plan;
    const bool timely = span.from <= plan.last_birth + microsecond && span.to + 2 * microsecond >= plan.first_birth;
    const bool own = (!state.requests.empty() && state.steps >= 0) ||
                     (timely && (span.whole || span.length() > 0) &&
                      (plan.counts_always || plan.schedule.may_give_birth(span.from, span.to)));
    if (!own && !plan.is_child) return false;
    std::vector<const Event*>& parents = seating_.seats[member.place].lists.parents;
    parents.clear();
    if (plan.is_child) find_parents(member, parents);
    return own || !parents.empty();
}

Surroundings& Stepper::surround(const Member& member) {
    Seat& seat = seating_.seats[member.place];
    return seat.around.emplace(*member.state, *job_.plan, member.span, seat.bodies);
}

bool Stepper::await_births(const Member& member) {
    Seat& seat = seating_.seats[member.place];
    const Placement& placement = surround(member).placement();
    const std::uint64_t due =
        seat.births.emplace(*member.state, *job_.plan, member.span, placement, tally_for_births(member), seat.lists)
            .remaining();
    if (due == 0) return false;
    seat.alive_before = pool_of(member).size();
    const bool crowded = seat.alive_before + due > static_cast<std::uint64_t>(job_.plan->emitter->max_particles);
    (crowded ? seating_.crowded : seating_.giving_birth).push_back(&member);
    return crowded;
}

inline bool Stepper::has_room(const Span& span, std::uint64_t rows) const {
    if (part_count_ == 0) return true;
    const Span& first = seating_.parts[0].member->span;
    return gathered_.count + rows <= block_capacity &&
           (span.whole ? job_.updates(first) == job_.updates(span) : job_.moves_on(first) == job_.moves_on(span));
}

inline void Stepper::play_block(const Member& member, const Block& block, bool surrounded) {
    if (to_lend_ == nullptr || lending_kin_ != member.kin || job_.plan->needs_place ||
        to_lend_->placement().origin() != block.origin) {
        Surroundings& own = surrounded ? seating_.seats[member.place].own_surroundings() : surround(member);
        own.set_origin(block.origin);
        to_lend_ = &own;
        lending_kin_ = member.kin;
    }
    Part part{&member, to_lend_, 0, static_cast<std::uint32_t>(block.count)};
    if ((block.count > most_gathered || member_count_ == 1) && !needs_copy(member))
        return play_pools({job_, workspace_, block, {&part, 1}});
    if (!has_room(member.span, block.count)) flush_pools();
    part.first = static_cast<std::uint32_t>(gathered_.count);
    workspace_.runner.kernels.copy(block.columns, gathered_.columns.below(part.first), job_.plan->layout.width(),
                                   block.count);
    seating_.parts[part_count_++] = part;
    gathered_.count += block.count;
}

void Stepper::play_runs(const Member& member) {
    Surroundings& around = seating_.seats[member.place].own_surroundings();
    for_each_run(pool_of(member).blocks(), [&](std::span<const Block> blocks) {
        around.set_origin(blocks[0].origin);
        play_run({&member, &around, 0, 0, ++seating_.runs << 16 | workspace_.index}, blocks);
    });
    close_runs(member);
}

void Stepper::flush_pools() {
    if (part_count_ > 0) play_pools(gathered());
    part_count_ = gathered_.count = 0;
}

bool Stepper::flush_newborns() {
    if (part_count_ == 0) return false;
    const Cohort cohort = gathered();
    cohort.run(cohort.plan().birth);
    for (const Part& part : cohort.parts) seating_.seats[part.member->place].due_births().follow_requests(gathered_);
    raise_births(cohort);
    cohort.advance(cohort.plan().first_step);
    const Part& last = cohort.parts.back();
    const bool any_died =
        workspace_.runner.kernels.count_kept(cohort.scratch()[scratch::alive] + last.first, last.count) < last.count;
    receive_newborns(cohort);
    part_count_ = gathered_.count = 0;
    return any_died;
}

// Births are taken in order of time, and each needs room under the cap at its own moment. So the times of this span's
// deaths are kept in a heap, and those that come before the next birth are taken off the count. With no room, every
// birth up to the next death is dropped at once. Newborns gather in a block, and may add deaths of their own when that
// is played, so a full emitter whose particles can die young plays it before it drops anything.
void Stepper::give_birth(const Member& member) {
    Seat& seat = seating_.seats[member.place];
    Births& births = seat.due_births();
    if (!has_room(member.span, births.remaining())) flush_newborns();
    seat.own_surroundings().set_origin(pool_of(member).last_origin());
    std::vector<double>& deaths = workspace_.deaths;  // A heap, with the earliest on top.
    std::ranges::make_heap(deaths, std::greater());

    const auto cap = static_cast<std::size_t>(job_.plan->emitter->max_particles);
    std::size_t alive = seat.alive_before;
    // Those that die at once leave room for more, but a step must not go on for ever.
    auto allowance = static_cast<std::ptrdiff_t>(cap + spare_births);
    int origins_left = 8;  // Births that are strewn over kilometres must not each take a block.
    const auto has_waiting = [&] { return part_count_ > 0 && seating_.parts[part_count_ - 1].member == &member; };
    const auto hand_over = [&] {
        allowance -= seating_.parts[part_count_ - 1].count;
        std::size_t known = deaths.size();
        if (flush_newborns()) allowance -= 16;
        while (known < deaths.size())
            std::push_heap(deaths.begin(), deaths.begin() + static_cast<std::ptrdiff_t>(++known), std::greater());
    };
    while (births.remaining() > 0 && allowance > 0) {
        for (; !deaths.empty() && deaths.front() <= births.next_time() + microsecond; deaths.pop_back()) {
            std::ranges::pop_heap(deaths, std::greater());
            --alive;
        }
        if (alive < cap) {
            const std::size_t before = gathered_.count;
            const auto count = static_cast<std::size_t>(
                std::min<std::uint64_t>(births.remaining(), std::min(block_capacity - before, cap - alive)));
            const std::optional<glm::dvec3> wanted =
                births.take(gathered_, workspace_.runner.scratch(), count, origins_left > 0);
            if (gathered_.count > before && !has_waiting())
                seating_.parts[part_count_++] = {&member, &seat.own_surroundings(), static_cast<std::uint32_t>(before)};
            if (has_waiting())
                seating_.parts[part_count_ - 1].count += static_cast<std::uint32_t>(gathered_.count - before);
            alive += gathered_.count - before;
            if (gathered_.count == block_capacity || (wanted && has_waiting())) hand_over();
            if (!wanted) continue;
            --origins_left;
            seat.own_surroundings().set_origin(*wanted);
        } else if (has_waiting() && job_.plan->may_die_young) {
            hand_over();
        } else {
            births.drop_before(deaths.empty() ? Births::never : deaths.front() - microsecond);
        }
    }
    while (births.remaining() > 0) births.drop_before(Births::never);
}

}  // namespace mote
