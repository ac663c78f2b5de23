#include "sim/show/packer.h"

#include <algorithm>

namespace mote {
namespace {

enum : std::size_t { old, newborn };

Stretch following(const Stretch& stretch, std::size_t count, const DrawPlan& draw) {
    return {stretch.first + stretch.count, stretch.first_extra + (draw.has_extras ? stretch.count : 0),
            static_cast<std::uint32_t>(stretch.first_value + stretch.count * draw.value_texels()),
            static_cast<std::uint32_t>(count)};
}

void write_blanks(const Items& items, std::size_t count) {
    std::fill_n(items.instances, count, SpriteInstance{});
    if (items.extras != nullptr) std::fill_n(items.extras, count, SpriteExtra{});
    if (items.values != nullptr) std::fill_n(items.values, count * items.value_texels, glm::vec4(0));
}

}  // namespace

void Packer::pack(std::size_t emitter, std::span<Piece* const> pieces) {
    pieces_ = pieces;
    play(emitter);
}

void Packer::pack(std::size_t emitter, std::span<Piece* const> pieces, const Convoy& convoy, Seats seats,
                  Seats between_steps) {
    pieces_ = pieces;
    const auto receive = [this](const Cohort& cohort) { play_pools(cohort); };
    convoy.show(emitter, between_steps, !convoy.plan().emitters[emitter].pack_ahead, workspace_, std::cref(receive));
    convoy.show(emitter, seats & ~between_steps, false, workspace_, std::cref(receive));
}

const float* Packer::bring_to_time(const Cohort& cohort) {
    const EmitterPlan& plan = cohort.plan();
    const bool plays = cohort.job.moves_on(cohort.first_span());
    if (plays && plan.pack_ahead) {
        cohort.run(*plan.pack_ahead);
        cohort.note_deaths();
    } else {
        if (plays) cohort.advance(plan.step);
        cohort.run(plan.pack);
    }
    return plays ? cohort.scratch()[scratch::alive] : nullptr;
}

std::size_t Packer::write(const Cohort& cohort, const float* alive, const Items& items) {
    const Kernels& kernels = cohort.workspace.runner.kernels;
    const Columns shown = cohort.scratch();
    const std::size_t count = cohort.block.count;
    if (items.extras != nullptr) kernels.interleave(alive, shown.from(scratch::packed + 8), count, items.extras);
    for (std::size_t row = 0, kept = 0; items.values != nullptr && row < count; ++row) {
        if (alive == nullptr || alive[row] != 0)
            copy_values(shown, row, {items.values + kept++ * items.value_texels, items.value_texels});
    }
    return kernels.interleave(alive, shown.from(scratch::packed), count, items.instances);
}

inline void Packer::add_to_piece(std::size_t member, std::size_t stretch, const Stretch& added, std::size_t alive) {
    Piece& piece = *pieces_[member];
    Stretch& own = piece.stretches[stretch];
    own = own.count == 0 ? added : Stretch{own.first, own.first_extra, own.first_value, own.count + added.count};
    piece.alive += static_cast<std::uint32_t>(alive);
}

void Packer::append(const Cohort& cohort, const float* alive, std::size_t stretch) {
    const DrawPlan& draw = *cohort.plan().particle_draw;
    Stretch added = streams_.end_for(draw);
    const Stretch room = following(added, cohort.block.count, draw);
    streams_.end_with(draw, room);
    const bool all_live = write(cohort, alive, streams_.items(draw, room)) == room.count;
    for (const Part& part : cohort.parts) {
        const std::size_t count =
            all_live ? part.count : workspace_.runner.kernels.count_kept(alive + part.first, part.count);
        added = following(added, count, draw);
        add_to_piece(part.member->place, stretch, added, count);
    }
    if (!all_live) streams_.end_with(draw, added);
}

void Packer::play_pools(const Cohort& cohort) {
    append(cohort, bring_to_time(cohort), old);
}

void Packer::receive_newborns(const Cohort& cohort) {
    cohort.run(cohort.plan().pack);
    append(cohort, cohort.scratch()[scratch::alive], newborn);
}

// Each task writes where it would if none had died before it, so that tasks need not wait for one another.
void Packer::play_run(Part part, std::span<const Block> blocks) {
    const DrawPlan& draw = *job_.plan->particle_draw;
    Stretch whole = streams_.end_for(draw);
    shares_.assign(task_count(blocks.size()), {});
    for (std::size_t task = 0; task < shares_.size(); ++task) {
        shares_[task].first = whole.count;
        for (const Block& block : blocks_of_task(blocks, task)) whole.count += static_cast<std::uint32_t>(block.count);
    }
    streams_.end_with(draw, whole);
    const Items items = streams_.items(draw, whole);
    const bool changes = needs_copy(*part.member);
    spread_over(blocks, [&](std::size_t task, Workspace& workspace) {
        std::size_t count = 0;
        for (const Block& stored : blocks_of_task(blocks, task)) {
            if (&stored != &blocks.back())
                workspace.runner.ahead.now = bytes_in((&stored)[1], job_.plan->layout.width());
            const Part rows = part.with_rows(stored.count);
            const Cohort cohort{job_, workspace, changes ? copy_of(stored, workspace) : stored, {&rows, 1}};
            const float* alive = bring_to_time(cohort);
            count += write(cohort, alive, items.after(shares_[task].first + count));
        }
        shares_[task].count = static_cast<std::uint32_t>(count);
    });
    std::size_t alive = 0;
    whole.count = 0;
    for (const Stretch& share : shares_) {
        write_blanks(items.after(whole.count), share.first - whole.count);
        whole.count = share.first + share.count;
        alive += share.count;
    }
    streams_.end_with(draw, whole);
    add_to_piece(part.member->place, old, whole, alive);
}

}  // namespace mote
